#!/bin/sh
# Installs the npm registry that the gate's end-to-end test publishes to.
set -eu

version=6.1.6
dir="$TOOLS/verdaccio"

[ "$(cat "$dir/installed" 2>/dev/null)" = "$version" ] && exit 0
mkdir -p "$dir"
npm install --prefix "$dir" --ignore-scripts --no-audit --no-fund --loglevel=error "verdaccio@$version"
echo "$version" >"$dir/installed"
