"""Refuse a commit while main is checked out."""
import json
import re
import subprocess
import sys

event = json.load(sys.stdin)
if re.search(r"\bgit\s+commit\b", event["tool_input"]["command"]):
    branch = subprocess.run(["git", "branch", "--show-current"], capture_output=True, text=True)
    if branch.stdout.strip() == "main":
        print("Nothing is committed on main. Start a branch first.", file=sys.stderr)
        sys.exit(2)
