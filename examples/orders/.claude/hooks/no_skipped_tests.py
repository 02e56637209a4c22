"""Refuse an edit that switches a test off."""
import json
import re
import sys

SKIP = re.compile(r"pytest\.mark\.(skip|xfail)")

edit = json.load(sys.stdin)["tool_input"]
new = edit.get("new_string", edit.get("content", ""))
if "/tests/" in edit["file_path"] and SKIP.search(new) and not SKIP.search(edit.get("old_string", "")):
    print("Fix the test or the code. Do not skip it.", file=sys.stderr)
    sys.exit(2)
