package codex

import (
	"cmp"
	"context"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"hookmux/internal/sys/child"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

var login struct {
	once  sync.Once
	shell string
}

// loginShell returns the shell in which Codex runs a hook's line. That is the account's,
// from the user database, whatever SHELL says.
func loginShell() string {
	login.once.Do(func() {
		const maxAccounts = 16 << 20
		uid := strconv.Itoa(os.Getuid())
		accounts, _ := disk.Read("/etc/passwd", maxAccounts)
		shell := shellOf(accounts, uid)
		if shell == "" {
			shell = shellOf(askDirectory(uid), uid)
		}
		login.shell = usable(cmp.Or(shell, os.Getenv("SHELL")))
	})
	return login.shell
}

// askDirectory returns the entry of an account that a directory service keeps.
func askDirectory(uid string) string {
	argv := []string{"getent", "passwd", uid}
	if runtime.GOOS == "darwin" {
		argv = []string{"/usr/bin/id", "-P"}
	}
	var entry strings.Builder
	child.Run(context.Background(), child.Spec{Argv: argv, Stdout: &entry, Timeout: 5 * time.Second})
	return entry.String()
}

// shellOf finds an account's shell in lines of passwd(5), or of the BSDs' longer form.
func shellOf(accounts, uid string) string {
	const uidField, fewestFields = 2, 7
	for line := range strings.Lines(accounts) {
		fields := strings.Split(strings.TrimSpace(line), ":")
		if len(fields) >= fewestFields && fields[uidField] == uid {
			return cmp.Or(fields[len(fields)-1], "/bin/sh")
		}
	}
	return ""
}

// usable returns a shell that Codex knows, or else the one that it falls back on.
func usable(shell string) string {
	switch paths.Base(shell) {
	case "bash", "zsh", "sh":
		if disk.Exists(shell) {
			return shell
		}
	}
	if runtime.GOOS == "darwin" {
		return "/bin/zsh"
	}
	return "/bin/bash"
}
