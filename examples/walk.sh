#!/bin/sh
# Takes a copy of the orders project from twelve scripts to two, and prints what
# that saves. docs/migration.md explains each step. It needs git, bash and
# python3, and hookmux on PATH. Any arguments go to hookmux bench.
set -eu

examples=$(cd "$(dirname "$0")" && pwd)
temp=$(mktemp -d)
trap 'rm -rf "$temp"' EXIT
cp -R "$examples/orders" "$temp"
cd "$temp/orders"
git init -q
unset CLAUDE_PROJECT_DIR
export CLAUDE_CONFIG_DIR="$temp/claude" HOOKMUX_STATE_DIR="$temp/state"

# quietly shows a command's output only if it fails.
quietly() { "$@" >"$temp/log" 2>&1 || { cat "$temp/log" >&2 && exit 1; }; }

quietly hookmux migrate
cat "$examples/rules.yaml" >>.claude/hookmux.yaml
quietly hookmux test
echo '$ hookmux verify'
hookmux verify

sed '/mode: shadow/d; /replaces:/d' "$examples/rules.yaml" | cat - "$examples/kept.yaml" >.claude/hookmux.yaml
quietly hookmux verify
printf '\n$ hookmux bench\n'
hookmux bench "$@"
