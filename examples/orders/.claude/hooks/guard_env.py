"""Keep the agent from changing .env files. The template is fair game."""
import json
import os
import sys

name = os.path.basename(json.load(sys.stdin)["tool_input"]["file_path"])
if (name == ".env" or name.startswith(".env.")) and name != ".env.example":
    print(json.dumps({"decision": "block", "reason": f"{name} holds secrets. Change .env.example instead."}))
