//go:build unix

package claude

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
)

// standIn takes hookmux's place. It shows what it was given, and refuses.
const standIn = "#!/bin/sh\necho \"$* $(cat)\"; exit 2\n"

// machine is a folder with a project in it, and a shell that runs its hooks.
type machine struct {
	shell
	*testing.T
	dir string
	env []string
}

// eachMachine runs a test for Linux or macOS, for Git Bash, and for the PowerShell that
// HOOKMUX_POWERSHELL names.
func eachMachine(t *testing.T, test func(machine)) {
	t.Parallel()
	for name, m := range map[string]machine{
		"sh":         {shell: shell{program: "/bin/sh"}},
		"Git Bash":   {shell: shell{program: "/bin/bash"}, env: []string{"OSTYPE=msys"}},
		"PowerShell": {shell: shell{os.Getenv("HOOKMUX_POWERSHELL"), true}},
	} {
		t.Run(name, func(t *testing.T) {
			if m.program == "" {
				t.Skip("HOOKMUX_POWERSHELL is not set; make windows sets it")
			}
			m.T = t
			m.dir = filepath.Join(t.TempDir(), "it's [é] $here")
			test(m)
		})
	}
}

func (m machine) put(name string) {
	path := filepath.Join(m.dir, name)
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err := errors.Join(err, os.WriteFile(path, []byte(standIn), 0o700)); err != nil {
		m.Fatal(err)
	}
}

// putPackage installs the stand-in as npm would on the machine's system.
func (m machine) putPackage() {
	switch {
	case m.isPowerShell:
		m.put("node_modules/@hookmux/win32-x64/hookmux.exe")
	case m.env != nil:
		m.put("node_modules/.pnpm/node_modules/@hookmux/win32-x64/hookmux")
	default:
		m.put("node_modules/@hookmux/" + runtime.GOOS + "-x64/hookmux")
	}
}

// want runs a hook, and checks its status, its whole output and the start of its complaint.
func (m machine) want(h settings.Handler, status int, stdout, complaint string) {
	m.Helper()
	argv := m.argv(h.Command)
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env = append(m.env, "PATH="+m.dir+"/bin:/usr/bin:/bin", "HOME="+m.TempDir(),
		"CLAUDE_PROJECT_DIR="+m.dir+"/project", "CLAUDE_PLUGIN_ROOT="+m.dir,
		"PROCESSOR_ARCHITECTURE=AMD64", "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off")
	cmd.Stdin = strings.NewReader(`{"é"}`)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, _ := cmd.Output()
	complains := strings.HasPrefix(stderr.String(), complaint) && (complaint != "" || stderr.Len() == 0)
	if cmd.ProcessState.ExitCode() != status || string(out) != stdout || !complains {
		m.Errorf("%s\ngave %v, %q and %q", h.Command, cmd.ProcessState, out, &stderr)
	}
}

func entry(call settings.Call, name string) settings.Handler {
	e, _ := layout.Event(name)
	return Host{}.Entry(call, e, e.Guards())
}

const (
	called    = "hook PreToolUse {\"é\"}\n"
	complaint = "hookmux is not installed."
)

func TestOneLineServesEveryShell(t *testing.T) {
	eachMachine(t, func(m machine) {
		for program, install := range map[string]func(){
			settings.Name:         func() { m.put("bin/hookmux") },
			m.dir + "/my/hookmux": func() { m.put("my/hookmux") },
			settings.Packaged:     m.putPackage,
		} {
			h := entry(settings.Call{Program: program}, event.PreToolUse)
			m.want(h, 2, "", complaint)
			install()
			m.want(h, 2, called, "")
			if call, own := h.Own(); !own || call != (settings.Call{Program: program}) {
				m.Errorf("%s is read as %+v", h.Command, call)
			}
		}
	})
}

func TestAMissingBinaryBlocksNoStopInAnyShell(t *testing.T) {
	eachMachine(t, func(m machine) {
		m.want(entry(settings.Call{Program: settings.Name}, event.Stop), 1, "", complaint)
	})
}

func TestFallbacksServeEveryShell(t *testing.T) {
	eachMachine(t, func(m machine) {
		for program, install := range map[string]func(){
			settings.Name: func() { m.put("bin/hookmux") }, settings.Packaged: m.putPackage,
		} {
			call := settings.Call{Program: program, Fallback: true}
			hook := layout.Fallback(call, layout.Handler(event.PreToolUse, `echo "ran$1$dir"; exit 2`))
			m.want(entry(call, event.PreToolUse), 0, "", "")
			m.want(hook, 2, "ran\n", "")
			install()
			m.want(hook, 0, "", "")
		}
	})
}

func TestThePluginsLineServesPowerShell(t *testing.T) {
	eachMachine(t, func(m machine) {
		e, _ := layout.Event(event.PreToolUse)
		m.want(pluginEntry(e), 2, "", complaint)
		if m.isPowerShell {
			m.put("libexec/windows-AMD64/hookmux.exe")
			m.want(pluginEntry(e), 2, "hook --plugin PreToolUse {\"é\"}\n", "")
		}
	})
}

func TestAFallbackOfAnEarlierReleaseIsTheSameHook(t *testing.T) {
	const released = "command -v hookmux >/dev/null && exit 0 # hookmux runs this from its rule file\n"
	now := layout.Fallback(settings.Call{Program: settings.Name}, layout.Handler(event.Stop, "./a.sh"))
	for hook, want := range map[string]bool{"./a.sh": true, "./b.sh": false} {
		if got := now.StandsInAs(layout.Handler(event.Stop, released+hook)); got != want {
			t.Errorf("%s: got %t", hook, got)
		}
	}
}
