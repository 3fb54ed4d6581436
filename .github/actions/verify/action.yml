name: verify
description: Fail the job if an agent's transcript, or a pull request's description, claims something false.
inputs:
  transcript:
    description: Path of the agent's transcript. Without it or `text`, the pull request's description is checked.
    required: false
  text:
    description: The message to check.
    required: false
  strict:
    description: Set to true to fail unless every claim is verified.
    default: "false"
  policy-ref:
    description: The ref whose .verify.yaml is in force, such as origin/main. Without it no policy applies.
    required: false
  token:
    description: The token with which GitHub is asked.
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/../../../go.mod
        cache: false
    - shell: bash
      run: go build -C "$GITHUB_ACTION_PATH/../../.." -buildvcs=false -o "$RUNNER_TEMP/verify-action/" ./cmd/verify
    - shell: bash
      run: PATH="$RUNNER_TEMP/verify-action:$PATH" bash "$GITHUB_ACTION_PATH/run.sh"
      env:
        INPUT_TRANSCRIPT: ${{ inputs.transcript }}
        INPUT_TEXT: ${{ inputs.text }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_POLICY_REF: ${{ inputs.policy-ref }}
        GITHUB_TOKEN: ${{ inputs.token }}
        GITHUB_ENTERPRISE_TOKEN: ${{ inputs.token }}
