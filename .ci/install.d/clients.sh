#!/bin/sh
# Installs the real agent clients that the end-to-end tests drive.
set -eu

packages="@anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.4 @google/gemini-cli@0.72.0 @github/copilot@1.0.102"
dir="$TOOLS/clients"

# The tests bring up loopback in their own network, and type into a terminal.
command -v ip >/dev/null && command -v tmux >/dev/null || { apt-get update -qq && apt-get install -qqy iproute2 tmux; }

[ "$(cat "$dir/installed" 2>/dev/null)" = "$packages" ] && exit 0
mkdir -p "$dir"
# shellcheck disable=SC2086 # one word for each package
npm install --prefix "$dir" --ignore-scripts --no-audit --no-fund --loglevel=error $packages
echo "$packages" >"$dir/installed"
