"""Refuse a forced push. --force-with-lease is fine."""
import json
import re
import sys

command = json.load(sys.stdin)["tool_input"]["command"]
if re.search(r"\bgit\s+push\b[^;&|]*\s(--force|-f)(\s|$)", command):
    print(json.dumps({"hookSpecificOutput": {
        "hookEventName": "PreToolUse",
        "permissionDecision": "deny",
        "permissionDecisionReason": "A forced push can destroy others' work. Use --force-with-lease.",
    }}))
