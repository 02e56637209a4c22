#!/bin/sh
# Plays the host's part for one turn, in a temporary project with a home of its own.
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

step() { printf '\n== %s\n' "$1"; }

# send EVENT FIELDS [TEXT] runs the hook and shows its answer, which must have TEXT, or else be empty.
send() {
	answer=$(printf '{"hook_event_name":"%s","session_id":"demo","prompt_id":"turn-%s","cwd":"%s",%s}\n' \
		"$1" "$turn" "$PWD" "$2" | hookmux hook)
	printf '%-17s%s\n' "$1" "${answer:-(silent)}"
	case ${3:+text}:$answer in
	: | text:*"${3-}"*) ;;
	*) echo "demo: expected ${3:-silence}" >&2 && exit 1 ;;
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
step 'The rules, in .claude/hookmux.yaml'
cat .claude/hookmux.yaml

step 'The user asks for a change, and the agent looks around'
prompt 'Rewrite double as a product.'
propose 'git log --grep=\"git push --force\"'

step 'It tries a forced push, in a wrapper: refused'
propose 'cd src && timeout 60 git push -uf origin main' deny

step 'It edits twice: the edits are queued, and no test runs'
edit src/double.sh 'echo $(($1 * 2'
edit src/double.sh 'echo $(($1 * $1))'

step 'It stops: the tests run once, fail, and send it back'
reply 'Done.' FAIL

step 'It mends the code and hedges: the tests pass, and the feedback is queued'
edit src/double.sh 'echo $(($1 * 2))'
reply 'That should probably work.'

step 'The feedback arrives with the next prompt, at no extra model request'
prompt 'Thanks.' hedged

step 'hookmux trace'
hookmux trace

step 'Before and after: a project with twelve script hooks, taken over'
for program in bash python3; do
	"$program" -c '' 2>/dev/null || { echo "Skipped: its hooks need $program." && exit; }
done
sh "$examples/walk.sh" --runs 10
