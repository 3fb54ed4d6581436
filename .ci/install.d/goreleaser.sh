#!/usr/bin/env bash
# Installs GoReleaser into $TOOLS, for `make dist`.
set -euo pipefail
[ -x "$TOOLS/goreleaser/bin/goreleaser" ] || micromamba create -q -y -p "$TOOLS/goreleaser" -c conda-forge goreleaser=2.11.2
