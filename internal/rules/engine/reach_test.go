package engine_test

import (
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
)

func TestAddedSeesWhatALineWrites(t *testing.T) {
	set := compile(t, `gates: [{id: g, when: {added: 'it\.skip', path: "*.ts"},
  unless: {path: old.ts}, deny: "{name}"}]`)
	for line, want := range map[string]string{
		"cat > b.ts <<'EOF'\nit.skip()\nEOF":               "b.ts",
		"echo 'it.skip()' >> a.ts":                         "a.ts",
		"{ echo a; printf '%s' it.skip; } > a.ts":          "a.ts",
		"echo it.skip | sudo tee -a a.ts":                  "a.ts",
		"echo it.skip > old.ts; echo it.skip > a.ts":       "a.ts",
		"sed -i 's/it(/it.skip(/' a.ts":                    "a.ts",
		"sed -i -e '3a it.skip()' a.ts":                    "a.ts",
		"perl -pi -e 's/it/it.skip/g' a.ts":                "a.ts",
		"apply_patch <<E\n*** Add File: a.ts\n+it.skip\nE": "a.ts",

		"sed -i 's/it.skip/it/; /it.skip/d' a.ts": "",
		"echo it.skip > a.md; echo x > a.ts":      "",
		"echo it.skip > old.ts":                   "",
		"grep it.skip b.ts > a.ts":                "",
		"echo it.skip 2> a.ts":                    "",
	} {
		if got := play(t, set, world(engine.Live{}), bash(event.PreToolUse, line))[0]; got.Text != want {
			t.Errorf("%q: %s %q, want %q", line, verdict(got), got.Text, want)
		}
	}
}

func TestOnlyARefusalOfBashHoldsInPowerShell(t *testing.T) {
	for action, holds := range map[string]bool{
		"deny: x": true, "ask: x": true, "allow: true": false, "rewrite: {command: x}": false,
	} {
		set := compile(t, "gates: [{id: g, matcher: Bash, when: {command: a}, "+action+"}]")
		call := event.Sketch{Event: event.PreToolUse, Tool: "PowerShell", Command: "a"}
		if got := play(t, set, world(nil), call); (len(got) == 1 && got[0].Outcome.Hit()) != holds {
			t.Errorf("%s: %v", action, got)
		}
	}
}
