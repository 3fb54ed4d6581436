#!/bin/sh
# A done gate for those who keep their own hook scripts. Name it as the client's Stop hook.
payload=$(cat)

# Your own steps go here. They must print nothing on stdout, which carries the reply.

command -v verify >/dev/null 2>&1 || exit 0
printf '%s' "$payload" | verify hook
