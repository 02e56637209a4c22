//go:build e2e && linux

// Package wine tests hookmux.exe under Claude Code for Windows, both run by Wine.
// `make windows` starts it through the script beside it, which is where Wine is.
package wine

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"hookmux/e2e/rig"
)

// machine is a new project on Wine's C:, with hookmux.exe on PATH and MSYS2's bash for Git Bash.
type machine struct {
	*rig.Project
	*testing.T
	root string // the project, as Windows spells it
}

// client starts claude.exe with the home that Wine gives it, and not the rig's.
const client = "#!/bin/sh\nunset CLAUDE_CONFIG_DIR\nexec wine \"$HOOKMUX_WINDOWS_CLIENT\" \"$@\"\n"

func newMachine(t *testing.T, files string) machine {
	if os.Getenv("HOOKMUX_WINDOWS_CLIENT") == "" {
		t.Skip("make windows runs this")
	}
	home := os.Getenv("HOME") + "/.wine/drive_c/users/dev"
	base, err := os.MkdirTemp(home, "My Work ")
	m := machine{T: t, root: `C:\users\dev\` + filepath.Base(base) + `\project`}
	m.must(err)
	t.Cleanup(func() { _ = os.RemoveAll(base) })
	m.Project = &rig.Project{Dir: base + "/project", Home: home, Bin: base + "/bin"}
	m.Env = append(os.Environ(),
		`WINEPATH=`+strings.TrimSuffix(m.root, "project")+"bin",
		`CLAUDE_CODE_GIT_BASH_PATH=Z:`+strings.ReplaceAll(os.Getenv("HOOKMUX_GIT_BASH"), "/", `\`),
		"CLAUDE_CODE_USE_POWERSHELL_TOOL=1")
	m.must(m.Write("../client", client))
	m.must(os.Mkdir(m.Bin, 0o700))
	m.must(exec.Command("cp", os.Getenv("HOOKMUX_EXE"), m.Bin+"/hookmux.exe").Run())
	for _, file := range txtar.Parse([]byte(files)).Files {
		m.must(m.Write(file.Name, string(file.Data)))
	}
	return m
}

func (m machine) must(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

func (m machine) hookmux(args ...string) string {
	m.Helper()
	stdout, err := m.Project.Run(append([]string{"wine", m.Bin + "/hookmux.exe"}, args...)...)
	m.must(err)
	return stdout
}

// step is a reply of the model, and words that it must hear next.
type step struct {
	reply rig.Reply
	hears string
}

func (m machine) play(steps ...step) {
	m.Helper()
	scenario := rig.Scenario{Prompts: []string{"Go."}, Client: m.Path("../client")}
	for _, s := range steps {
		scenario.Replies = append(scenario.Replies, s.reply)
	}
	session, err := m.Play(scenario)
	m.must(err)
	if len(session.Requests) <= len(steps) {
		m.Fatalf("the model got %d requests for %d steps", len(session.Requests), len(steps))
	}
	for i, s := range steps {
		if news := session.Requests[i+1].News(); !strings.Contains(news, s.hears) {
			m.Errorf("after %v the model should hear %q, and hears:\n%s", s.reply, s.hears, news)
		}
	}
}

func (m machine) exists(name string) bool {
	_, err := os.Stat(m.Path(name))
	return err == nil
}

// MSYS2 cannot fork under Wine, so every command here is refused, and no script is more
// than the shell's own commands.
const project = `
-- .claude/hookmux.yaml --
use: [secret-files, force-push, self-protect]
gates:
  - {id: frozen, when: {writes: db/}, deny: "{file} is frozen."}
  - {id: not-that, matcher: PowerShell, when: {command: Get-Date}, deny: Not the date.}
scripts:
  - id: old-guard
    on: PreToolUse
    matcher: Glob
    command: 'echo "A script in $CLAUDE_PROJECT_DIR objects: \\ \"*\"" >&2; exit 2'
drain:
  - {id: checks, files: "*.txt", run: "check --strict {files}"}
-- .env --
TOKEN=made-up
-- db/schema.sql --
-- ../bin/check.cmd --
@echo The check failed for %2
@exit /b 1
`

func TestGatesScriptsAndTheDrain(t *testing.T) {
	m := newMachine(t, project)
	m.hookmux("install", "--only-used")
	slashed := strings.ReplaceAll(m.root, `\`, "/")
	inBash := "/c" + slashed[len("C:"):]
	const secret = "secret-files"
	m.play(
		step{rig.Read(".env"), secret},
		step{rig.Read(strings.ToLower(m.root) + `\.ENV.`), secret},
		step{rig.Read(`\\?\` + m.root + `\.env`), secret},
		step{rig.Call("Grep", rig.Input{"pattern": "T", "path": inBash + "/.env"}), secret},
		step{rig.Write(`db\new.sql`, "x"), "db/new.sql is frozen."},
		step{rig.Write(strings.ToUpper(m.root)+`\DB\new.sql`, "x"), "is frozen."},
		step{rig.Bash("hookmux.exe uninstall --no-such-flag"), "self-protect"},
		step{rig.Bash(`echo x > "` + inBash + `/db/new.sql"`), "db/new.sql is frozen."},
		step{rig.Bash(`cd '` + m.root + `\db' && echo x > new.sql`), "db/new.sql is frozen."},
		step{rig.Bash("git.exe push --force"), "force-with-lease"}, // there is no git to run it
		step{rig.Call("PowerShell", rig.Input{"command": "Get-Date"}), "Not the date."},
		step{rig.Call("Glob", rig.Input{"pattern": "*"}), "A script in " + slashed + ` objects: \ "*"`},
		step{rig.Write("a&b.txt", "x"), "a&b.txt"},
		step{rig.Say("Done."), `The check failed for "a&b.txt"`},
	)
	if m.exists("db/new.sql") || !m.exists("a&b.txt") {
		t.Error("a refused write happened, or the permitted one did not")
	}
	if trace := m.hookmux("trace"); !strings.Contains(trace, "frozen") {
		t.Errorf("the trace lacks the refusals:\n%s", trace)
	}
	if _, err := os.Stat(m.Home + "/AppData/Local/hookmux/projects"); err != nil {
		t.Error(err)
	}
}

func TestAMissingBinaryBlocks(t *testing.T) {
	m := newMachine(t, project)
	m.hookmux("install", "--only-used")
	m.must(os.Remove(m.Bin + "/hookmux.exe"))
	m.play(step{rig.Write("a.txt", "x"), "hookmux is not installed."})
	if m.exists("a.txt") {
		t.Error("the file was written with the gates off")
	}
}

func TestTheLineFindsThePackagedBinary(t *testing.T) {
	m := newMachine(t, project)
	packaged := m.Path("node_modules/@hookmux/win32-x64")
	m.must(os.MkdirAll(filepath.Dir(packaged), 0o700))
	m.must(os.Rename(m.Bin, packaged))
	m.Bin = packaged
	m.hookmux("install", "--only-used")
	if settings, _ := os.ReadFile(m.Path(".claude/settings.json")); !strings.Contains(string(settings), "os=win32") {
		t.Errorf("the settings do not look for the package:\n%s", settings)
	}
	m.play(step{rig.Read(".env"), "secret-files"})
}
