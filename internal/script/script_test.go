package script

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
)

func play(ctx context.Context, t *testing.T, project, cwd string, exec rule.Invocation) (Result, *event.Event) {
	t.Helper()
	e, err := host.Stage(&event.Sketch{Event: event.UserPromptSubmit, Cwd: cwd, Prompt: strings.Repeat("é", 100_000)}, project, "")
	if err != nil {
		t.Fatal(err)
	}
	r := &rule.Script{Trigger: rule.Trigger{ID: "s"}, Invocation: exec}
	return Client{Project: project}.Run(ctx, r, e), e
}

func line(command string) rule.Invocation { return rule.Invocation{Command: command} }

func TestScriptGetsWhatTheHostGives(t *testing.T) {
	project := filepath.Join(t.TempDir(), "my projé")
	if err := os.MkdirAll(filepath.Join(project, "sub"), 0o700); err != nil {
		t.Fatal(err)
	}
	if got, e := play(t.Context(), t, project, "", line("echo in; cat")); got.Answer.Context+"\n" != "in\n"+e.Raw {
		t.Error("stdin differs from the payload")
	}
	direct := rule.Invocation{Command: "echo", Direct: true, Args: []string{"${CLAUDE_PROJECT_DIR}", "$CLAUDE_PROJECT_DIR", "~"}}
	for _, c := range []struct {
		cwd  string
		exec rule.Invocation
		want string
	}{
		{"sub", line(`echo "$CLAUDE_PROJECT_DIR" "${PWD##*/}"`), project + " sub"},
		{"removed", line(`echo "${PWD##*/}"`), "my projé"},
		{"", direct, project + " $CLAUDE_PROJECT_DIR ~"},
	} {
		if got, _ := play(t.Context(), t, project, c.cwd, c.exec); got.Answer.Context != c.want {
			t.Errorf("%v gave %+v, want %q", c.exec, got, c.want)
		}
	}
}

func TestEachRunIsTraced(t *testing.T) {
	for _, c := range []struct {
		exec    rule.Invocation
		outcome event.Outcome
		action  string
		code    int
	}{
		{line("true"), event.Silent, "", 0},
		{line("echo hello"), event.Fired, "context", 0},
		{line("echo no >&2; exit 2"), event.Fired, "deny", 2},
		{line("head -c 40000000 /dev/zero >&2; exit 2"), event.Fired, "deny", 2},
		{line("exit 1"), event.Error, "", 1},
		{line("kill -9 $$"), event.Error, "", -1},
		{rule.Invocation{Command: "./missing", Direct: true, FailClosed: true}, event.Error, "deny", -1},
		{rule.Invocation{Command: `echo '{"decision":"block"}'; sleep 60`, Timeout: 50 * time.Millisecond}, event.Timeout, "", -1},
	} {
		got, _ := play(t.Context(), t, t.TempDir(), "", c.exec)
		entry := got.Trace
		if entry.Kind != "script" || entry.Outcome != c.outcome || entry.Action != c.action || entry.Code != c.code || entry.Micros == 0 {
			t.Errorf("%v: traced as %.200v", c.exec.Command, entry)
		}
		if len(got.Answer.Reason) > 3*keepStderr {
			t.Errorf("%v: kept %d bytes", c.exec.Command, len(got.Answer.Reason))
		}
	}
}

func TestScriptEndsWithTheContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if got, _ := play(ctx, t, t.TempDir(), "", line("sleep 60")); got.Trace.Outcome != event.Timeout {
		t.Errorf("traced as %+v", got.Trace)
	}
}

func TestWhatIsLeftRunningLivesOn(t *testing.T) {
	const later = `n=0; until [ -e go ] || [ $((n+=1)) = 600 ]; do sleep 0.05; done; echo out; echo err >&2; touch alive`
	for _, command := range []string{"(" + later + ") &", `echo '{"async":true}'; ` + later + "; exit 2"} {
		dir := t.TempDir()
		ctx, cancel := context.WithCancel(t.Context())
		got, _ := play(ctx, t, dir, "", line(command))
		cancel()
		if got.Trace.Outcome != event.Silent {
			t.Errorf("%s: traced as %+v", command, got.Trace)
		}
		if err := os.WriteFile(filepath.Join(dir, "go"), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		for tries := 0; ; tries++ {
			if _, err := os.Stat(filepath.Join(dir, "alive")); err == nil {
				break
			} else if tries == 600 {
				t.Fatalf("%s: it did not outlive the run", command)
			}
			time.Sleep(50 * time.Millisecond)
		}
	}
}

func TestSparingTheShellChangesNothing(t *testing.T) {
	project := filepath.Join(t.TempDir(), "my $projé")
	const body = `printf '<%s>' "$0" "$@" "$PWD"`
	for name, contents := range map[string]string{
		"a.sh": "#!/bin/sh\n" + body, "bare.sh": body, "lost.sh": "#!/no/such/shell\n", "refuses.sh": "#!/bin/sh\nexit 2",
	} {
		if err := disk.Replace(filepath.Join(project, name), []byte(contents), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(project)
	for command, spared := range map[string]bool{
		`"$CLAUDE_PROJECT_DIR"/a.sh -v x`:    true,
		`"${CLAUDE_PROJECT_DIR}/a.sh"`:       true,
		`./a.sh "$CLAUDE_PROJECT_DIR/b"c`:    true,
		`sh "$CLAUDE_PROJECT_DIR"/bare.sh x`: true,
		`./bare.sh`:                          true,
		`./lost.sh`:                          true,
		`./refuses.sh`:                       true,
		`sh ./missing.sh`:                    true,
		`../`:                                true,
		`./missing.sh`:                       true,
		`./a.sh "$CLAUDE_PROJECT_DIR_TOO/b"`: false,
		`./a.sh $CLAUDE_PROJECT_DIR/b`:       false,
		`./a.sh "$CLAUDE_PROJECT_DIR/b c"`:   false,
		`./a.sh *.sh`:                        false,
		`./a.sh ~`:                           false,
		`./a.sh  x`:                          false,
		`A=./b ./a.sh`:                       false,
		"./a.sh\n./a.sh":                     false,
		`echo ./a.sh`:                        false,
	} {
		if got := plainCall(command, []string{"CLAUDE_PROJECT_DIR=" + project}) != nil; got != spared {
			t.Errorf("%s: spared is %t", command, got)
		}
		got, _ := play(t.Context(), t, project, "", line(command))
		want, _ := play(t.Context(), t, project, "", line(": ; "+command))
		if got.Answer.Context != want.Answer.Context || got.Trace.Code != want.Trace.Code {
			t.Errorf("%s: got %+v, but the shell gives %+v", command, got, want)
		}
	}
}

func TestPWDIsWhatAShellWouldGive(t *testing.T) {
	printenv, err := exec.LookPath("printenv")
	if err != nil {
		t.Skip(err)
	}
	project, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(project, link); err != nil {
		t.Fatal(err)
	}
	for _, own := range []string{project, link, t.TempDir()} {
		t.Chdir(own)
		for _, cwd := range []string{project, link} {
			got, _ := play(t.Context(), t, project, cwd, line(printenv+" PWD"))
			want, _ := play(t.Context(), t, project, cwd, line(": ; printenv PWD"))
			if got.Answer.Context != want.Answer.Context || want.Answer.Context == "" {
				t.Errorf("started in %s for %s: got %q, want %q", own, cwd, got.Answer.Context, want.Answer.Context)
			}
		}
	}
}

func TestTheProjectIsTheWorkingDirectoryIfNothingNamesIt(t *testing.T) {
	project := t.TempDir()
	t.Chdir(project)
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	e, err := host.Default().Parse(`{"hook_event_name":"UserPromptSubmit","prompt":"x"}`, "")
	if err != nil {
		t.Fatal(err)
	}
	command := line(`echo "$CLAUDE_PROJECT_DIR"`)
	got := Live(e).Run(t.Context(), &rule.Script{Invocation: command}, e)
	if got.Answer.Context != project {
		t.Errorf("got %q, want %q", got.Answer.Context, project)
	}
}
