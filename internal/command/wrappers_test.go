package command

import (
	"strings"
	"testing"
)

func TestUnwrap(t *testing.T) {
	for line, want := range map[string]string{
		"timeout 5 nice /bin/go test":                "go test",
		"python3.12 -m coverage run -m pytest":       "pytest",
		"uv run --frozen -- command pytest":          "pytest",
		"poetry run pdm run pipenv run a":            "a",
		"npx -y bunx pnpm exec npm exec yarn exec a": "a",
		"npx":               "npx",
		"sudo a":            "sudo a",
		"hatch run a":       "hatch run a",
		"uv run --with b a": "--with b a",
	} {
		if got := strings.Join(Unwrap(strings.Fields(line)), " "); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestClaudeLooksThrough(t *testing.T) {
	const seen = "builtin caffeinate chroot chrt command doas /usr/bin/env exec flock ionice ltrace " +
		"nice nocorrect noglob nohup nsenter script setsid stdbuf strace sudo taskset time " +
		"timeout unshare watch xargs"
	for name := range strings.FieldsSeq(seen + " genv gtimeout busybox npx ssh git env2") {
		if got := ClaudeLooksThrough(name); got != Listed(seen, name) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
