"""Hold a commit's subject to the house style, and say what is wrong with it."""
import json
import re
import shlex
import sys

command = json.load(sys.stdin)["tool_input"]["command"]
try:
    words = shlex.split(command)
except ValueError:
    sys.exit(0)
if "git" not in words or "commit" not in words or "-m" not in words[:-1]:
    sys.exit(0)

subject = words[words.index("-m") + 1].partition("\n")[0]
if subject.startswith("$("):
    sys.exit(0)  # the message comes from a command
faults = []
if len(subject) > 60:
    faults.append(f"it is {len(subject) - 60} characters too long")
if subject.endswith("."):
    faults.append("it ends with a full stop")
if re.match(r"\w{3,}(ed|ing)\b", subject):
    faults.append(f"'{subject.split()[0]}' is not an imperative")
if faults:
    print("Reword the commit's subject: " + "; ".join(faults) + ".", file=sys.stderr)
    sys.exit(2)
