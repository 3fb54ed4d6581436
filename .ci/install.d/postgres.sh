#!/usr/bin/env bash
# Installs Debian's PostgreSQL. The ledger's tests start a server of their own.
set -euo pipefail
compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null && command -v pgrep >/dev/null && exit
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends postgresql procps
