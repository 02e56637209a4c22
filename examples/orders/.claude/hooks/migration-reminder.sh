#!/usr/bin/env bash
# A change to the models usually needs a migration.
source "${BASH_SOURCE%/*}/lib.bash"

if [[ $(field file_path) == */src/orders/models.py ]]; then
	echo '{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "If a stored field changed, add a file to migrations/."}}'
fi
