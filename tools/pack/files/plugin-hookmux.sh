#!/bin/sh
# The hookmux of the agent's own commands: Claude Code puts this folder on their PATH.
libexec=$(dirname "$0")/../libexec
. "$libexec/start.sh"
echo "hookmux: the plugin has no binary for $(uname -sm)" >&2
exit 1
