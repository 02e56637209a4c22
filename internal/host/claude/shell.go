package claude

import (
	"os/exec"
	"strings"

	"hookmux/internal/sys/child"
)

// keepRefusal is what the client adds to a line for PowerShell, which would turn any
// status of a program into 1.
const keepRefusal = "\n; if (-not $?) { if ($LASTEXITCODE -eq 2) { exit 2 } }"

// A rule's commands start in the same Git Bash as the client's hooks.
func init() { child.BashVariable = "CLAUDE_CODE_GIT_BASH_PATH" }

// shell is a program to which the client gives a hook's line.
type shell struct {
	program      string
	isPowerShell bool
}

// hookShell returns /bin/sh or, on Windows, Git Bash, and without that PowerShell.
func hookShell() shell {
	if sh, exists := child.Sh(); exists {
		return shell{program: sh}
	}
	if _, err := exec.LookPath("pwsh"); err == nil {
		return shell{"pwsh", true}
	}
	return shell{"powershell", true}
}

// argv returns the arguments that run a line.
func (s shell) argv(line string) []string {
	if !s.isPowerShell {
		return []string{s.program, "-c", line}
	}
	line = strings.ReplaceAll(line, "${"+projectVariable+"}", "${env:"+projectVariable+"}")
	return []string{
		s.program, "-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass",
		"-Command", line + keepRefusal,
	}
}
