"""Ask before a recursive, forced delete."""
import json
import re
import sys

command = json.load(sys.stdin)["tool_input"]["command"]
for part in re.split(r"[;&|\n]+", command):
    words = part.split()
    if words[:1] == ["sudo"]:
        del words[0]
    flags = "".join(word[1:] for word in words if re.fullmatch(r"-[A-Za-z]+", word))
    if words[:1] == ["rm"] and "f" in flags and "r" in flags.lower():
        print(json.dumps({"hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "ask",
            "permissionDecisionReason": "This deletes a whole tree.",
        }}))
        break
