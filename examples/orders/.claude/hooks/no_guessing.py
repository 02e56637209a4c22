"""Send the agent back when it ends on a guess."""
import json
import re
import sys

event = json.load(sys.stdin)
if event["stop_hook_active"]:
    sys.exit(0)
if re.search(r"should (now )?(work|pass)", event.get("last_assistant_message", ""), re.IGNORECASE):
    print(json.dumps({"decision": "block", "reason": "Run it, then say what you saw."}))
