#!/usr/bin/env bash
# Installs Verdaccio, a real private npm registry, which the package probe is tested against.
set -euo pipefail
[ -x "$TOOLS/verdaccio/node_modules/.bin/verdaccio" ] && exit
mkdir -p "$TOOLS/verdaccio"
npm install --prefix "$TOOLS/verdaccio" --ignore-scripts --no-audit --no-fund --loglevel=error verdaccio@6.1.6
