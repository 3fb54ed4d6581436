#!/usr/bin/env bash
# The action's work. Its inputs arrive in the environment, so that no agent's text is ever part of a script.
set -euo pipefail
flags=(--format github)
[ "${INPUT_STRICT:-}" != true ] || flags+=(--strict)
[ -z "${INPUT_POLICY_REF:-}" ] || flags+=(--policy-ref "$INPUT_POLICY_REF")

if [ -n "${INPUT_TRANSCRIPT:-}" ]; then
  exec verify "${flags[@]}" --transcript "$INPUT_TRANSCRIPT" -- ${INPUT_TEXT:+"$INPUT_TEXT"}
fi
if [ -n "${INPUT_TEXT:-}" ]; then
  exec verify "${flags[@]}" -- "$INPUT_TEXT"
fi
if ! jq -e .pull_request "$GITHUB_EVENT_PATH" >/dev/null; then
  echo "::error::verify: outside a pull request, give the action a transcript or a text"
  exit 2
fi
# The heading keeps an empty description from being a wrong call, and one that holds JSON from being a transcript.
jq -r '"# Description\n\n" + (.pull_request.body // "")' "$GITHUB_EVENT_PATH" | verify "${flags[@]}" -
