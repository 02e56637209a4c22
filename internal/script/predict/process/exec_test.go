package process

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hookmux/internal/script/predict/identity"
)

// toy is a language that is no shell. It prints its arguments, or with "ask" starts
// the rest of them and prints what it has captured.
func toy(p *Process) int {
	if p.Args[0] != "ask" {
		p.Print(strings.Join(p.Args, " "))
		return 3
	}
	child := p.Fork()
	child.Out = &Output{}
	status := child.Exec(p.Args[1:])
	p.Print(fmt.Sprintf("%s heard %q and %d", p.Args[0], child.Out, status))
	return 0
}

// simulate returns what a command prints, or why it was given up.
func simulate(dir, command string) (result string) {
	table := []Evaluator{
		{Names: "toy", Run: toy, Identifies: true, Shebang: true},
		{Names: "inline", Run: toy, Identifies: true},
		{Names: "cat", Run: toy},
	}
	p := &Process{
		Simulation:  &Simulation{Budget: new(Budget), Machine: NewMachine(table, new(identity.Register))},
		Streams:     Streams{Out: &Output{}, Err: &Output{Sink: Observed}},
		Directory:   Directory{Dir: dir},
		Environment: Variables{"PATH=/nowhere", "PATH=."},
	}
	defer func() {
		switch cause := recover().(type) {
		case Doubt:
			result = string(cause)
		case *identity.Question:
			result = "asks " + strings.TrimPrefix(strings.Join(cause.Argv, " "), dir+"/")
		}
	}()
	p.Exec(strings.Fields(command))
	return p.Out.String()
}

func TestProgramsStartThroughTheTable(t *testing.T) {
	const native = "\x7fELF"
	dir := t.TempDir()
	for name, contents := range map[string]string{
		"toy": native, "inline": native, "cat": native, "other": native,
		"hook": "#!/toy\n", "script": "#!" + dir + "/toy -x\n",
		"unread": "#!" + dir + "/inline\n", "windows": "#!" + dir + "/toy\r\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(contents), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	for command, want := range map[string]string{
		"toy a b":          "a b",
		"toy ask inline a": `ask heard "a" and 3`,
		"script a":         "-x ./script a",
		"hook":             "cannot find /toy",
		"unread":           "runs unread",
		"windows":          "runs ./windows, which has Windows line endings",
		"other":            "runs other",
		"cat":              "asks ./cat --version",
		"toy ask missing":  "cannot find missing",
	} {
		if got := simulate(dir, command); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}
