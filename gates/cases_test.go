package gates_test

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/paths"
)

// caseFiles lists the labelled calls in testdata, with the rules that judge them.
var caseFiles = []struct{ name, rules string }{
	{name: "commands", rules: sixGuards},
	{name: "six", rules: sixGuards},
	{name: "families", rules: guards},
	{name: "powershell", rules: guards},
	{name: "traffic", rules: allGuards},
	{name: "incidents", rules: allGuards},
}

// TestLabelledCalls judges each call on a disk that holds only its files, in a repository
// with no commit.
func TestLabelledCalls(t *testing.T) {
	empty := caseProject(t, gjson.Result{})
	for _, file := range caseFiles {
		set := use(t, file.rules)
		for _, line := range readLines(t, "../testdata/"+file.name+".jsonl") {
			c := gjson.Parse(line)
			if c.Get("os").Str == "windows" {
				continue
			}
			root := empty
			if c.Get("files").Exists() {
				root = caseProject(t, c.Get("files"))
			}
			input := strings.ReplaceAll(c.Get("input").Raw, home, filepath.Dir(root))
			wantLabel(t, c, judgeOnDisk(t, set, root, c.Get("tool").Str, input))
		}
	}
}

// TestLabelledCallsOfWindows judges the calls that need drives. They need no files.
func TestLabelledCallsOfWindows(t *testing.T) {
	if runtime.GOOS != "windows" {
		t.Skip("make windows runs this")
	}
	set := use(t, guards)
	judged := 0
	for _, line := range readLines(t, "../testdata/powershell.jsonl") {
		if c := gjson.Parse(line); c.Get("os").Str == "windows" {
			wantLabel(t, c, judgeOnDisk(t, set, "C:/Users/dev/project", c.Get("tool").Str, c.Get("input").Raw))
			judged++
		}
	}
	if judged == 0 {
		t.Error("no call is for Windows")
	}
}

func wantLabel(t *testing.T, c gjson.Result, results []engine.Result) {
	t.Helper()
	got := stopping(results)
	right := got == nil
	if c.Get("expect").Str == "stop" {
		right = slices.Contains(got, c.Get("rule").Str)
	}
	if !right {
		t.Errorf("stopped by %v: %s", got, c.Raw)
	}
}

// caseProject lays out a case's files. Their names start at the project, or at the home.
func caseProject(t *testing.T, files gjson.Result) (root string) {
	texts := map[string]string{}
	for name, text := range files.Map() {
		texts[strings.NewReplacer("~/", "../", home+"/", "../").Replace(name)] = text.Str
	}
	root = layOut(t, texts)
	if err := os.MkdirAll(root, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range texts {
		if !strings.HasPrefix(text, "#!") {
			continue
		}
		if err := os.Chmod(filepath.Join(root, name), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	runGit(t, root, "init -q --template=")
	return root
}

// judgeOnDisk judges a call in the project at root, whose parent is the home.
func judgeOnDisk(t *testing.T, set *rule.Set, root, tool, input string) []engine.Result {
	t.Helper()
	e, err := host.Stage(&event.Sketch{Event: event.PreToolUse, Tool: tool, Input: input}, root, paths.Dir(root))
	if err != nil {
		t.Fatal(err)
	}
	world := &engine.World{
		Root: root, Home: paths.Dir(root),
		Memory: &engine.Scratch{}, Machine: engine.Live{}, Hosts: host.Catalog{},
	}
	return engine.Begin(e, world).Judge(set)
}
