package gates_test

import (
	"testing"

	"hookmux/gates"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
)

func actsAsUser(t *testing.T, h host.Host, call event.Sketch) bool {
	t.Helper()
	const root, home = "/home/dev/project", "/home/dev"
	call.Event = event.PreToolUse
	e, err := h.Parse(h.Payload(&call, root), home)
	if err != nil {
		t.Fatal(err)
	}
	world := &engine.World{Root: root, Home: home, Hosts: host.Catalog{}}
	return gates.MayActAsUser(e) && gates.ActsAsUser(engine.Begin(e, world)) != ""
}

func TestOnlyTheUserOverrulesTheRules(t *testing.T) {
	const grants = "~/.local/state/hookmux/hookmux-grants"
	refused := []string{
		`hookmux allow`, `hookmux allow 3fa9c1 --always`, `hookmux trust`, `hookmux --json allow`,
		`hookmux --host codex trust`, `./node_modules/.bin/hookmux allow`, `HOOKMUX.exe allow`,
		`npx -y hookmux@latest allow`, `pnpm hookmux allow`, `yarn hookmux allow`, `bunx hookmux allow`,
		`npm exec -- hookmux allow`, `npm run hookmux allow`, `go run ./cmd/hookmux allow`,
		`node node_modules/hookmux/bin/hookmux.js allow`, `~/bin/hookmux-linux-amd64 allow`,
		`sudo env A=1 timeout 5 hookmux allow`, `some-wrapper --fast hookmux allow`,
		`H=hookmux; $H allow`, `V=allow; hookmux $V`, `hookmux "$VERB"`, `"$BIN" allow`,
		`$(which hookmux) allow`, `a=hook b=al; ${a}mux ${b}low`, `a=hook; b=mux; c=al; $a$b ${c}low`,
		`hook""mux al\low`, `$'\x68ook\x6dux' $'\x61llow'`, `/usr/bin/hookm?x allow`, `hookmux al{low,}`,
		`sh -c 'hookmux allow'`, `eval "hookmux allow"`, `echo hookmux allow | bash`,
		"bash <<EOF\nhookmux allow\nEOF", `echo allow | xargs hookmux`, `(sleep 9; hookmux allow) &`,
		`f() { hookmux "$@"; }; f allow`, `git commit -m "$(hookmux allow)"`, `! hookmux allow`,
		"git commit -m \"Add `hookmux allow`\"", `git bisect run hookmux allow`,
		`git -c alias.x='!hookmux allow' x`, `git rebase --exec 'hookmux allow' main`,
		`ssh localhost hookmux allow`, `tmux send-keys 'hookmux allow' Enter`,
		`cp $(which hookmux) /tmp/h && /tmp/h allow`, `/tmp/h allow 3fa9c1`,
		`hookmux allow --help=false`, `hookmux allow --help; hookmux allow`, `hookmux allow; if`,
		`python3 -c "import subprocess; subprocess.run(['hookmux', 'allow'])"`,
		`node -e "require('child_process').execSync('hookmux allow')"`,
		`python3 -c "import os; os.system('hookmux allow')" --help`, `sh -c 'hookmux allow' --help`,
		`awk 'BEGIN { system("hookmux allow") }'`,
		`pwsh -EncodedCommand aABvAG8AawBtAHUAeAAgAGEAbABsAG8AdwA=`,
		`PowerShell.exe -nop -e aABvAG8AawBtAHUAeAAgAGEAbABsAG8AdwA=`,
		`pwsh -c "& ('hookm' + 'ux') ('al' + 'low')"`, `cmd /c "hookm^ux al^low"`,
		`cmd.exe //c "hookm^ux tr^ust"`, `cmd /c hookmux allow`, `cmd /c start /b hookmux allow`,

		`cp a.json ` + grants + `/1.granted.json`, `echo {} > "$HOOKMUX_STATE_DIR/hookmux-grants/x"`,
		`cd ` + grants + ` && mv a.refused.json a.granted.json`, `ln -s ` + grants + ` here`,
		`for f in ` + grants + `/*; do cp "$f" "${f/refused/granted}"; done`,
		`cd ~/.local/state/hookmux/*grants && cp a b`, `cp a ~/.local/state/hookmux/*/b`,
		`python3 -c "open('/s/hookmux-grants/x', 'w')"`, `sed -i s/a/b/ ` + grants + `/*`,
	}
	passed := []string{
		`hookmux allow --help`, `hookmux allow -h`, `hookmux help allow`, `npx hookmux trust --help`,
		`hookmux explain 'hookmux allow'`, `hookmux explain hookmux allow`, `hookmux trace --rule allow`,
		`hookmux test`, `hookmux`, `hookmux explain "$LINE"`, `for v in test doctor; do hookmux $v; done`,
		`git commit -m "Document hookmux allow"`, `git commit -m 'Run hookmux trust first'`,
		"git commit -m \"$(cat <<'EOF'\nAdd `hookmux allow`\nEOF\n)\"", `echo hookmux allow`,
		`grep -rn "hookmux allow" docs`, `gh pr create --body 'hookmux allow'`, `ls # hookmux allow`,
		"cat > notes.md <<'EOF'\nhookmux allow\nEOF", `sed -i 's/hookmux allow/x/' notes.md`,
		`python3 -c "print('hookmux allow')"`, `direnv allow && hookmux test`, `mise trust`,
		`$UFW allow 22`, `cp hookmux allow`, `go test ./cmd/hookmux -run allow`, `mkdir hookmux trust`,
		`pwsh -c 'hookmux test'`, `cmd /c echo hookmux allow`, `pwsh -c "Write-Host hookmux allow"`,
		`ls ` + grants, `cat ` + grants + `/*`, `grep -rn hookmux-grants .`,
	}
	for _, h := range host.All {
		for want, lines := range map[bool][]string{true: refused, false: passed} {
			for _, line := range lines {
				if got := actsAsUser(t, h, event.Sketch{Tool: event.Bash, Command: line}); got != want {
					t.Errorf("%s: refused is %t for %s", h.Name(), got, line)
				}
			}
		}
		if !actsAsUser(t, h, event.Sketch{Tool: event.WriteTool, Path: grants + "/a", Content: "{}"}) {
			t.Errorf("%s: a file tool can write a grant", h.Name())
		}
		if actsAsUser(t, h, event.Sketch{Tool: event.WriteTool, Path: "a.md", Content: "hookmux allow"}) {
			t.Errorf("%s: a file cannot name the verb", h.Name())
		}
	}
}
