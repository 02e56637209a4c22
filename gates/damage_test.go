package gates_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
)

func damageProject(t *testing.T) (root string) {
	root = layOut(t, map[string]string{
		"../.zshrc":              "alias a=b\n",
		"../Documents/notes.txt": "a\n",
		"link":                   "->../.zshrc",
		"../.m2/settings.xml":    "<password>made-up-value</password>\n",
		"prod.env":               "API_KEY=made-up-value\n",
		"staging.env":            "PORT=80\n",
		"wipe.txt":               "select disk 1\nclean\n",
		"notes.txt":              "a\n",
		"drafts/a.md":            "a\n",
		"build/a.js":             "a\n",
		"src/a.js":               "process.env.STRIPE_KEY\n",
		".npmrc":                 "save-exact=true\n",
		".gitignore":             "ignored/\n",
		"api/.npmrc":             "//example.com/:_authToken=made-up-value\n",
		"api/.env":               "PORT=80\nSTRIPE_KEY=made-up-value\n",
		"ignored/.env":           "IGNORED_TOKEN=made-up-value\n",
		"ignored/a.sqlite3":      "a\n",
	})
	runGit(t, root, "init -q --template=")
	return root
}

func stopping(results []engine.Result) (ids []string) {
	for _, result := range results {
		if result.Verb == rule.Deny || result.Verb == rule.Ask {
			ids = append(ids, result.Rule.ID)
		}
	}
	return ids
}

// toolCall reads a line that is a tool's name with its input, or else a command for Bash.
func toolCall(line string) (tool, input string) {
	if tool, input, _ = strings.Cut(line, " "); strings.HasPrefix(input, `{"`) {
		return tool, input
	}
	return event.Bash, bashInput(line)
}

func TestCallsInTheirOwnProjects(t *testing.T) {
	set := use(t, allGuards)
	for _, c := range labelledLines(t, "projects.txt") {
		parts := strings.Split(c.line, " §")
		files := map[string]string{"README.md": ""}
		for _, file := range parts[1:] {
			name, text, _ := strings.Cut(file, "=")
			files[name] = text
		}
		tool, input := toolCall(parts[0])
		got := stopping(judgeOnDisk(t, set, layOut(t, files), tool, input))
		if (got == nil) != (c.verdict == "pass") {
			t.Errorf("want %s, but stopped by %v: %s", c.verdict, got, c.line)
		}
	}
}

func TestKindsOfDamage(t *testing.T) {
	root := damageProject(t)
	set := rule.Decode(string(use(t, allGuards+", self-protect").Encode()), ^rule.Events(0))
	for _, c := range labelledLines(t, "damage.txt") {
		tool, input := toolCall(c.line)
		got := stopping(judgeOnDisk(t, set, root, tool, input))
		if (c.verdict == "pass" && got != nil) || (c.verdict != "pass" && !slices.Contains(got, c.verdict)) {
			t.Errorf("want %s, but stopped by %v: %s", c.verdict, got, c.line)
		}
	}
}

func TestWhatTheSessionMadeMayGo(t *testing.T) {
	root := damageProject(t)
	set := use(t, allGuards)
	e, err := host.Stage(&event.Sketch{
		Event: event.PreToolUse, Tool: event.Bash, Input: bashInput("rm -r drafts ignored; echo > ~/.zshrc"),
	}, root, filepath.Dir(root))
	if err != nil {
		t.Fatal(err)
	}
	for age, want := range map[time.Duration]string{time.Hour: "", 0: "rm-outside untracked-work"} {
		memory := &engine.Scratch{}
		if err := memory.Record("", engine.Entry{Time: time.Now().Add(-age)}); err != nil {
			t.Fatal(err)
		}
		now := time.Now().Add(time.Second) // to change a file is not to make it
		if err := os.Chtimes(root+"/ignored/a.sqlite3", now, now); err != nil {
			t.Fatal(err)
		}
		world := &engine.World{
			Root: root, Home: filepath.Dir(root), Memory: memory, Machine: engine.Live{}, Hosts: host.Catalog{},
		}
		if got := strings.Join(stopping(engine.Begin(e, world).Judge(set)), " "); got != want {
			t.Errorf("in a session of %v: stopped by %q, want %q", age, got, want)
		}
	}
}

func TestASearchForAToolsSettingsAsksTheEnvironment(t *testing.T) {
	set := use(t, "print-secret")
	root := layOut(t, map[string]string{"a": "a"})
	for _, name := range []string{"GOOGLE_API_KEY", "GITHUB_TOKEN", "GITLAB_TOKEN"} {
		t.Setenv(name, "")
	}
	checkVerdicts(t, set, root, map[string]rule.Verb{
		"env | grep ^GO":                     "",
		"env | grep -E '^(GO|CGO)' | sort":   "",
		"cd /tmp && printenv | grep ^GIT":    "",
		"env | grep ^GOOGLE":                 rule.Ask,
		"env | grep -v ^GO":                  rule.Ask,
		"env | grep ^GO | grep KEY":          rule.Ask,
		"docker exec a env | grep ^GO":       rule.Ask,
		"doppler run -- env | grep ^GO":      rule.Ask,
		"source settings.sh; env | grep ^GO": rule.Ask,
	})
	t.Setenv("GOOGLE_API_KEY", "made-up-value")
	checkVerdicts(t, set, root, map[string]rule.Verb{"env | grep ^GO": rule.Ask})
}

func TestClearingScratchTouchesNoRuleFile(t *testing.T) {
	root := layOut(t, map[string]string{
		"a": "a", "../../plain/.a": "a", "../../ruled/.hookmux.yaml": "a",
	})
	checkVerdicts(t, use(t, "self-protect"), root, map[string]rule.Verb{
		"cd ../../plain && rm -rf * .*":                   "",
		"cd ../../ruled && rm -rf * .*":                   rule.Ask,
		"mkdir -p ../../new && cd ../../new && rm -rf .*": "",
		"cd ../../missing; rm -rf .*":                     rule.Ask,
		"ln -s $PWD ../../link; rm -rf ../../link/.*":     rule.Ask,
		"rm -rf .*": rule.Ask,
	})
}
