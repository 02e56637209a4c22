#!/bin/sh
# Plays the host's part for one turn, in a temporary project with a home of its own, and
# prints one table. A row is printed only once the hook has really answered so.
# Usage: run.sh HOOKMUX
set -eu

examples=$(cd "$(dirname "$0")/../examples" && pwd)
work=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' INT TERM
mkdir "$work/bin" "$work/home"
cp "$1" "$work/bin/hookmux"
cp -R "$(dirname "$0")/project" "$work/project"
# A version manager's shim needs the real home, and would make the scripts look slower than they are.
python=$(python3 -c 'import sys; print(sys.executable)' 2>/dev/null) && ln -s "$python" "$work/bin/python3"
unset CLAUDE_CONFIG_DIR CLAUDE_PROJECT_DIR HOOKMUX_STATE_DIR XDG_STATE_HOME
export HOME="$work/home" PATH="$work/bin:$PATH"

# row SITUATION RESULT prints one row of the table.
row() { printf '%-58s  %s\n' "$1" "$2"; }

# send EVENT FIELDS [TEXT] runs the hook, whose answer must have TEXT, or else be empty.
send() {
	answer=$(printf '{"hook_event_name":"%s","session_id":"demo","prompt_id":"turn-%s","cwd":"%s",%s}\n' \
		"$1" "$turn" "$PWD" "$2" | hookmux hook)
	case ${3:+text}:$answer in
	: | text:*"${3-}"*) ;;
	*) echo "demo: expected ${3:-silence} on $1, and got: $answer" >&2 && exit 1 ;;
	esac
}

prompt() {
	turn=$((${turn:-0} + 1))
	send UserPromptSubmit "\"prompt\":\"$1\"" "${2-}"
}
propose() { send PreToolUse "\"tool_name\":\"Bash\",\"tool_input\":{\"command\":\"$1\"}" "${2-}"; }
reply() { send Stop "\"last_assistant_message\":\"$1\"" "${2-}"; }
edit() {
	echo "$2" >"$1"
	send PostToolUse "\"tool_name\":\"Write\",\"tool_input\":{\"file_path\":\"$PWD/$1\"},\"tool_response\":{}"
}

cd "$work/project"
git init --quiet
row 'WHAT HAPPENS' 'WHAT HOOKMUX DOES'
prompt 'Rewrite double as a product.'
propose 'git log --grep=\"git push --force\"'
row 'git log --grep="git push --force"' 'passes it: those words are only text'

push='cd src && timeout 60 git push -uf origin main'
propose "$push" deny
row "$push" 'refuses it: a forced push, in a wrapper'
propose 'npx hookmux allow' deny
row 'The agent tries `npx hookmux allow`' 'refuses that too'
hookmux allow >/dev/null
propose "$push"
propose "$push" deny
row 'You type `! hookmux allow`' 'lets the push through, once'

edit src/double.sh 'echo $(($1 * 2'
edit src/double.sh 'echo $(($1 * $1))'
reply 'Done.' FAIL
row 'The agent edits twice, breaks a test, and says "Done."' 'runs the tests once, and sends it back'
edit src/double.sh 'echo $(($1 * 2))'
reply 'That should probably work.'
prompt 'Thanks.' hedged
row 'It mends the code, and says "That should probably work."' 'lets it stop, and tells it with the next prompt'

# The rest is measured, in a project whose twelve hooks need bash and python3.
for program in bash python3; do
	"$program" -c '' 2>/dev/null || exit 0
done
cp -R "$examples/orders" "$work"
cd "$work/orders"
git init --quiet
hookmux migrate >"$work/log" 2>&1 || { cat "$work/log" >&2 && exit 1; }
sed '/mode: shadow/d; /replaces:/d' "$examples/rules.yaml" | cat - "$examples/kept.yaml" >.claude/hookmux.yaml
hookmux bench --runs 10 --json 2>"$work/log" >"$work/bench.json" || { cat "$work/log" >&2 && exit 1; }
for tool in Bash Edit; do
	times=$(python3 -c '
import json, sys
call = next(c for c in json.load(sys.stdin)["calls"] if c["name"] == "PreToolUse " + sys.argv[1])
print("takes %.1f ms, where they took %.1f ms" % (call["now"]["median_us"] / 1e3, call["before"]["median_us"] / 1e3))
' "$tool" <"$work/bench.json")
	row "Each $tool call, once rules replace ten of twelve scripts" "$times"
done
