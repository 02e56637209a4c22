//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"hookmux/e2e/rig"
	"hookmux/internal/text"
)

// account returns a program that runs its arguments as a user with that login shell. The
// user database that says so is seen only in a namespace of its own.
func (p project) account(shell string) string {
	p.t.Helper()
	path, err := exec.LookPath(shell)
	if err != nil {
		path, err = exec.LookPath(os.Getenv("HOOKMUX_TEST_RUNNERS") + "/bin/" + shell)
	}
	p.must(err)
	base := p.Bin + "/account-" + filepath.Base(shell)
	p.must(os.WriteFile(base+".passwd", fmt.Appendf(nil, "dev:x:0:0::%s:%s\n", p.Home, path), 0o600))
	const script = "#!/bin/sh\nexec unshare --map-root-user --mount " +
		`sh -c 'mount --bind "$0" /etc/passwd && exec "$@"' "$0.passwd" "$@"` + "\n"
	p.must(os.WriteFile(base, []byte(script), 0o700))
	if _, err := p.Run(base, "true"); err != nil {
		p.t.Skipf("no mount namespace: %v", err)
	}
	return base
}

// codexUnder returns the client of a user with that login shell.
func (p project) codexUnder(shell string) string {
	p.t.Helper()
	client, err := rig.Codex.Program()
	p.must(err)
	account := p.account(shell)
	script := "#!/bin/sh\nexec " + text.Quote(account) + " " + text.Quote(client) + ` "$@"` + "\n"
	p.must(os.WriteFile(account+"-codex", []byte(script), 0o700))
	return account + "-codex"
}

// shellGuard notes which shell it is in, and refuses only in zsh, whose arrays start at 1.
const shellGuard = `
-- .codex/hooks.json --
{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command":
  "echo $0 >>shells; if (eval 'words=(harm other); grep -q \"touch ${words[1]}\"'); then echo No. >&2; exit 2; fi"}]}]}}
-- fish --
#!/bin/sh
exec /bin/sh "$@"
`

func TestMigratedScriptKeepsCodexsShell(t *testing.T) {
	t.Parallel()
	for _, shell := range []string{"zsh", "sh", "dash", "fish"} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, shellGuard)
			if shell == "fish" {
				shell = p.Path(shell)
			}
			play := func() (shells string) {
				p.must(p.Write("shells", ""))
				p.play(rig.Scenario{
					Host: rig.Codex, Client: p.codexUnder(shell), Prompts: []string{"Go."},
					Replies: []rig.Reply{rig.Bash("touch harm")},
				})
				p.wantFiles(map[string]bool{"harm": shell != "zsh"})
				return filepath.Base(p.read("shells"))
			}
			p.must(p.Trust(rig.Codex))
			before := play()
			p.wire("migrate", rig.Codex)
			wantCount(t, p.read(".codex/hooks.json"), "words", 0)
			if after := play(); after != before {
				t.Errorf("the script ran in %q, and after migrate in %q", before, after)
			}
		})
	}
}

func TestDoctorFindsCodexsOlderSwitch(t *testing.T) {
	t.Parallel()
	p := newProject(t, frozen)
	p.wire("install", rig.Codex)
	p.must(p.Write(".codex/config.toml", "[features]\ncodex_hooks = false\n"))
	p.play(rig.Scenario{Host: rig.Codex, Prompts: []string{"Go."}, Replies: []rig.Reply{rig.Bash("touch explained")}})
	p.wantFiles(map[string]bool{"explained": true})
	report, _ := p.Run("hookmux", "doctor", "--host", "codex")
	wantText(t, report, "features.codex_hooks is false")
}
