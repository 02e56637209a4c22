package install

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"hookmux/config"
	"hookmux/config/register"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/yamledit"
	"hookmux/internal/state/backup"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

// shapes are rule files as people write them. Each comment must outlive an edit.
var shapes = []struct {
	text    string
	spliced bool // every byte outlives it
}{
	{"# one\nuse: [force-push]   # two\n", true},
	{"# one\r\nuse: force-push\r\n", true},
	{"\uFEFF# one\nversion: 1\n", true},
	{"# one\n", true},
	{"---\n  use: force-push # one\n...\n", true},
	{"scripts:\n- id: old # one\n  command: |\n    a\n    # two\n\n# three\nuse: force-push\n", true},
	{"scripts:\n    - {id: old, command: a}\n    # one\n", true},
	{"use: force-push # one", false},
	{"scripts: [] # one\n\nuse: force-push\n", false},
	{"scripts:\n# one\nuse: force-push\n", false},
	{"# one\nscripts: [{id: old, command: a}] # two\n", false},
	{"scripts:\n  id: old # one\n  command: a\n", false},
	{"# one\n{use: force-push}\n", false},
	{"scripts:\n  -\n    id: old # one\n    command: a\n", false},
}

func TestAnyCommandGoesIntoAnyRuleFileAndOutAgain(t *testing.T) {
	awkward := rapid.SampledFrom([]string{
		"a", " ", "\n", "\t", "\r", "#", ": ", "'", `"`, `\`, "- ", "{file}", "$X",
		"true", "1", "~", "*", "&", "|", "é", "🚀", "\u2028", "\x1b", "\uFEFF",
	})
	word := rapid.Map(rapid.SliceOfN(awkward, 1, 6), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) {
		shape := rapid.SampledFrom(shapes).Draw(t, "shape")
		h := settings.Handler{Event: "PreToolUse", Matcher: "Edit|Write", Type: "command"}
		h.Direct = rapid.Bool().Draw(t, "direct")
		h.Command = word.Filter(func(s string) bool { return strings.TrimSpace(s) != "" }).Draw(t, "command")
		if h.Direct {
			h.Args = rapid.SliceOfN(word, 0, 2).Draw(t, "args")
		}
		r := ruleFile{host: host.Default(), name: "f", before: backup.Text(shape.text)}
		with, _, err := r.with(movedHook{"new", h})
		if err != nil {
			t.Fatal(err)
		}
		without, err := yamledit.Remove(with, "scripts", map[string]bool{"new": true})
		if err != nil || (shape.spliced && without != shape.text) {
			t.Fatalf("%v; got %q from %q", err, without, with)
		}
		left, err := r.scripts(without)
		if err != nil || len(left) != strings.Count(shape.text, "id: old") {
			t.Fatalf("%v; %d scripts are left in %q", err, len(left), without)
		}
		for _, comment := range []string{"# one", "# two", "# three"} {
			if strings.Contains(shape.text, comment) && !strings.Contains(without, comment) {
				t.Fatalf("%q is lost from %q", comment, without)
			}
		}
	})
}

func TestIDsAreReadableAndUnique(t *testing.T) {
	set, err := config.Compile(config.File{Name: "f", Text: "gates: [{id: guard, deny: no}]"})
	if err != nil {
		t.Fatal(err)
	}
	names := newIDs(set, false)
	for _, c := range [][2]string{
		{`python3 "$CLAUDE_PROJECT_DIR"/.claude/hooks/Check_Env.py --strict`, "check-env"},
		{`"$CLAUDE_PROJECT_DIR/my hooks/lintStaged.sh"`, "lint-staged"},
		{"cd web && ./scripts/01-format.sh", "format"},
		{"uv run ruff format --quiet", "ruff-format"},
		{"# Protect main\n[ a = b ] || exit 2", "protect-main"},
		{"./force-push.sh", "force-push-script"},
		{"./guard.sh", "guard-pre-tool-use"},
		{"./guard.py", "guard-2"},
		{`ruff check --fix "$(jq -r .a)" 2>/dev/null; true`, "ruff-check"},
		{`cd "$CLAUDE_PROJECT_DIR" && python3 -m pytest -q`, "pytest-script"},
		{"jq . | grep x", "pre-tool-use"},
		{"jq . | grep y", "pre-tool-use-2"},
	} {
		if got := names.next(settings.Handler{Event: "PreToolUse", Command: c[0]}); got != c[1] {
			t.Errorf("%s: got %s, want %s", c[0], got, c[1])
		}
	}
}

const twoHooks = `{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "./a.sh"}]}],
 "Stop": [{"hooks": [{"type": "command", "command": "./b.sh", "timeout": 5}]}]}}`

func shared(sc scope.Scope) settings.Place { return host.Default().Settings().Place(sc, false) }

func project(t *testing.T) scope.Scope {
	for _, name := range []string{"HOME", "CLAUDE_CONFIG_DIR", "HOOKMUX_STATE_DIR", "CLAUDE_PROJECT_DIR", "PATH"} {
		t.Setenv(name, t.TempDir())
	}
	sc := host.Client(host.Default()).Find(false, ".")
	if err := disk.Replace(shared(sc).Path, []byte(twoHooks), 0o644); err != nil {
		t.Fatal(err)
	}
	return sc
}

// run makes at most the first steps of a verb's changes, and reports whether that was all of them.
func run(t *testing.T, sc scope.Scope, plan Planner, steps int) (finished bool) {
	t.Helper()
	p, err := plan(sc, Options{})
	if err == nil {
		finished = steps >= len(p.Changes)
		p.probe = nil
		p.Changes = p.Changes[:min(steps, len(p.Changes))]
		err = p.apply(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return finished
}

// runs counts how often the host would start each of the two hooks, by itself or through hookmux.
func runs(t *testing.T, sc scope.Scope) (counts [2]int) {
	t.Helper()
	f, errFile := host.Default().Settings().Read(sc, shared(sc))
	set, errRules := readRules(sc)
	if errFile != nil || errRules != nil {
		t.Fatal(errFile, errRules)
	}
	active := foreign(f)
	for _, r := range register.Enforced(set) {
		if register.Read(host.Default(), sc).Missing(set)&r.On == 0 {
			active = append(active, register.Script(host.Default(), r)...)
		}
	}
	for _, h := range active {
		counts[slices.Index([]string{"./a.sh", "./b.sh"}, h.Command)]++
	}
	return counts
}

func TestAnInterruptionLosesNoHookAndTheNextRunMendsIt(t *testing.T) {
	const all = 99
	for name, verbs := range map[string][]Planner{
		"migrate":                 {Migrate},
		"migrate after install":   {Install, Migrate},
		"uninstall after migrate": {Install, Migrate, Uninstall},
	} {
		for _, next := range []Planner{Migrate, Uninstall} {
			for steps, finished := 0, false; !finished; steps++ {
				sc := project(t)
				for _, earlier := range verbs[:len(verbs)-1] {
					run(t, sc, earlier, all)
				}
				finished = run(t, sc, verbs[len(verbs)-1], steps)
				if got := runs(t, sc); slices.Contains(got[:], 0) {
					t.Errorf("%s, cut after %d changes: the hooks run %v times", name, steps, got)
				}
				if run(t, sc, next, all); runs(t, sc) != [2]int{1, 1} {
					t.Errorf("%s, cut after %d changes and mended: the hooks run %v times", name, steps, runs(t, sc))
				}
			}
		}
	}
}

func TestUninstallBesideAMigrationLosesNoHook(t *testing.T) {
	sc := project(t)
	uninstalled := make(chan error)
	// The migration stops after its first change, at which the hooks are in both files.
	halting := func(sc scope.Scope, opts Options) (*Plan, error) {
		run(t, sc, Migrate, 1)
		planned := make(chan bool)
		go func() {
			_, err := Run(t.Context(), func(sc scope.Scope, opts Options) (*Plan, error) {
				defer close(planned)
				return Uninstall(sc, opts)
			}, sc, opts)
			uninstalled <- err
		}()
		select {
		case <-planned:
			t.Error("uninstall made its plan while the migration was at work")
		case <-time.After(100 * time.Millisecond):
		}
		p, err := Migrate(sc, opts)
		p.probe = nil
		return p, err
	}
	_, err := Run(t.Context(), halting, sc, Options{})
	if err = errors.Join(err, <-uninstalled); err != nil || runs(t, sc) != [2]int{1, 1} {
		t.Errorf("%v; the hooks run %v times", err, runs(t, sc))
	}
}

func TestAFileChangedMeanwhileIsNotOverwritten(t *testing.T) {
	sc := project(t)
	p, err := Migrate(sc, Options{})
	if err != nil {
		t.Fatal(err)
	}
	path := shared(sc).Path
	_ = os.WriteFile(path, []byte(twoHooks+"\n"), 0o644)
	p.probe = nil
	err = p.apply(t.Context())
	if now, _ := backup.Read(path); err == nil || now.Text != twoHooks+"\n" {
		t.Errorf("%v; the file is now %q", err, now.Text)
	}
}

func TestBeforeRemembersRetiredScripts(t *testing.T) {
	sc := project(t)
	run(t, sc, Migrate, 99)
	handlers, err := register.Before(host.Default(), sc, nil)
	if err != nil || len(handlers) != 2 || handlers[0].Command != "./a.sh" || handlers[0].Matcher != "Bash" {
		t.Errorf("got %+v, %v", handlers, err)
	}
}

func TestALinkIsRegisteredRatherThanTheVersionBehindIt(t *testing.T) {
	self, _ := os.Executable()
	link := filepath.Join(t.TempDir(), settings.Name)
	if err := os.Symlink(self, link); err != nil {
		t.Fatal(err)
	}
	defer func(typed string) { os.Args[0] = typed }(os.Args[0])
	os.Args[0] = link
	for path, want := range map[string]string{t.TempDir(): link, filepath.Dir(link): settings.Name} {
		t.Setenv("PATH", path)
		if got, err := program(scope.Scope{User: true}); got != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestTheRulesThatAreShownCompile(t *testing.T) {
	_, shown, _ := strings.Cut(skill, "```yaml\n")
	shown, _, _ = strings.Cut(shown, "   ```")
	for _, text := range []string{shown, strings.ReplaceAll(starterExample, "# ", "")} {
		if set, err := config.Compile(config.File{Name: "f", Text: text}); err != nil || len(set.Rules) != 1 {
			t.Errorf("%v in:\n%s", err, text)
		}
	}
}

func TestEveryUsageHasItsDrainEntry(t *testing.T) {
	for _, u := range usages() {
		set, err := config.Compile(config.File{Name: "f", Text: "use: [" + u.entry + "]"})
		if err != nil || len(set.Drains) != 1 || set.Drains[0].ID != u.entry {
			t.Errorf("%s is no ready-made drain entry: %v", u.entry, err)
		}
	}
}

func TestScriptsAreSeenAfterAnyLineEnd(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		if !hasScripts("# Ours."+end+"scripts:"+end) || hasScripts("use: []"+end+"# scripts:"+end) {
			t.Errorf("lines that end in %q are misread", end)
		}
	}
}

// Were they overlooked, uninstall would not put them back.
func TestScriptsAreSeenInUTF16(t *testing.T) {
	saved := "\xff\xfe" + strings.Join(strings.Split("scripts: []", ""), "\x00") + "\x00"
	if !hasScripts(saved) {
		t.Errorf("%q is taken to have no scripts", saved)
	}
}
