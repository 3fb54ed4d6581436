- id: verify
  name: verify
  description: Run the commit checks of the pinned .verify.yaml on what is staged.
  entry: verify gate --staged
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
  verbose: true # or the warning that the policy is not trusted would be hidden behind "Passed"
