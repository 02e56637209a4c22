#!/usr/bin/env bash
# Ask before anything is aimed at production.
source "${BASH_SOURCE%/*}/lib.bash"

if field command | grep -Eq -- '--env[= ]prod|ORDERS_ENV=prod'; then
	echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask", "permissionDecisionReason": "This touches production."}}'
fi
