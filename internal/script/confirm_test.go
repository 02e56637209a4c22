package script

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script/predict"
	"hookmux/internal/state/trace"
)

// confirmLab is a project with one script, whose ledger is settled without real runs.
type confirmLab struct {
	*testing.T
	dir, line string
	predictor predict.Predictor
}

func newConfirmLab(t *testing.T, line string) *confirmLab {
	t.Setenv(ConfirmVariable, "changes")
	return &confirmLab{T: t, dir: t.TempDir(), line: line}
}

func (c *confirmLab) write(name, text string) {
	if err := os.WriteFile(filepath.Join(c.dir, name), []byte(text), 0o644); err != nil {
		c.Fatal(err)
	}
}

// call says what becomes of the script, whose real run would have some outcome.
func (c *confirmLab) call(really event.Outcome) string {
	h, _ := host.Named("claude")
	const payload = `{"hook_event_name":"PreToolUse","tool_name":"x","tool_input":{"f":"edited"}}`
	e, err := h.Parse(payload, "")
	if err != nil {
		c.Fatal(err)
	}
	l := &ledger{dir: c.dir}
	_, proof := Client{Project: c.dir}.prove(&c.predictor, l, &rule.Invocation{Command: c.line}, e)
	switch {
	case proof == nil:
		return "started"
	case l.accepts(proof):
		return trace.Predicted
	}
	entry := trace.Rule{Outcome: really}
	l.settle(proof, &entry)
	return entry.At
}

func (c *confirmLab) expect(when, want string) {
	c.Helper()
	if got := c.call(event.Silent); got != want {
		c.Errorf("%s: the script is %s, want %s", when, got, want)
	}
}

func TestChangedDataIsConfirmedUntilItProvesToBeState(t *testing.T) {
	c := newConfirmLab(t, "read -r a <words; read -r b <edited; exit 0")
	for i := range maxDataStates {
		c.write("words", strconv.Itoa(i))
		c.write("edited", "before")
		c.expect("after a change to data", trace.Confirmed)
		c.write("edited", "after")
		c.expect("after a change to the call's own file", trace.Predicted)
	}
	c.write("words", "once more")
	c.expect("after a change to state", trace.Predicted)
}

func TestAPartOfANameInTheCallDoesNotMakeAFileInput(t *testing.T) {
	c := newConfirmLab(t, "read -r a <edit; exit 0")
	for _, text := range []string{"before", "after"} {
		c.write("edit", text)
		c.expect(text, trace.Confirmed)
	}
}

func TestOnlyChangedCodeEndsARefutation(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("needs node")
	}
	c := newConfirmLab(t, "node guard.js")
	c.write("guard.js", "require('./words.json')")
	c.write("words.json", "[]")
	c.write("package.json", `{"version":"1"}`)
	if got := c.call(event.Fired); got != trace.Mispredicted {
		t.Fatalf("the script is %s", got)
	}
	c.write("package.json", `{"version":"2"}`)
	c.expect("after a change to package.json", "started")
	c.write("words.json", "[1]")
	c.expect("after a change to data", "started")
	c.write("guard.js", "")
	c.expect("after a change to its code", trace.Confirmed)
}
