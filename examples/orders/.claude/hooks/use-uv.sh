#!/usr/bin/env bash
# Dependencies go through uv, so that the lock file stays true.
source "${BASH_SOURCE%/*}/lib.bash"

installs='(^|[;&|] *)pip3? +install'
if [[ $(field command) =~ $installs ]]; then
	echo "This project uses uv. Run uv add instead." >&2
	exit 2
fi
