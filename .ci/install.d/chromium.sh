#!/usr/bin/env bash
# Installs Debian's Chromium, in which the HTML page is tested.
set -euo pipefail
command -v chromium >/dev/null && exit
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends chromium
