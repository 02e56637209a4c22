//go:build e2e

// Package e2e tests the built binary from outside: under the real client, and as a package.
package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"golang.org/x/tools/txtar"

	"hookmux/e2e/rig"
	"hookmux/internal/state/trace"
)

func TestMain(m *testing.M) {
	if err := rig.Isolate(); err != nil {
		fmt.Println(err)
	}
	if output, err := exec.Command("make", "-C", "..", "build").CombinedOutput(); err != nil {
		fmt.Printf("make build: %v\n%s", err, output)
		os.Exit(1)
	}
	os.Exit(m.Run())
}

// project is a rig.Project whose faults fail the test.
type project struct {
	*rig.Project
	t *testing.T
}

// bareProject commits the files of a txtar archive to a new project.
func bareProject(t *testing.T, files string) project {
	t.Helper()
	return projectIn(t, t.TempDir(), files)
}

// projectIn is bareProject below a given folder.
func projectIn(t *testing.T, base, files string) project {
	t.Helper()
	made, err := rig.NewProject(base)
	p := project{made, t}
	p.must(err)
	for _, file := range txtar.Parse([]byte(files)).Files {
		p.must(p.Write(file.Name, string(file.Data)))
	}
	p.commit()
	return p
}

// newProject is a bareProject with hookmux on its PATH, not yet registered.
func newProject(t *testing.T, files string) project {
	t.Helper()
	p := bareProject(t, files)
	binary, err := filepath.Abs("../bin/hookmux")
	p.must(err)
	p.must(p.Link(binary))
	return p
}

// installed is a newProject after hookmux install.
func installed(t *testing.T, files string) project {
	t.Helper()
	p := newProject(t, files)
	p.run("hookmux", "install")
	p.commit()
	return p
}

// below returns the project as it is for a user who works in one of its folders.
func (p project) below(dir string) project {
	moved := *p.Project
	moved.Dir = p.Path(dir)
	return project{&moved, p.t}
}

func (p project) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// run returns the stdout of a program, which must succeed.
func (p project) run(argv ...string) string {
	p.t.Helper()
	stdout, err := p.Run(argv...)
	p.must(err)
	return stdout
}

func (p project) commit() {
	p.t.Helper()
	p.run("git", "add", "--all")
	p.run("git", "commit", "--allow-empty", "--message=Set up")
}

func (p project) play(scenario rig.Scenario) *rig.Session {
	p.t.Helper()
	session, err := p.Play(scenario)
	p.must(err)
	return session
}

func (p project) exists(name string) bool {
	_, err := os.Stat(p.Path(name))
	return err == nil
}

func (p project) read(name string) string {
	p.t.Helper()
	data, err := os.ReadFile(p.Path(name))
	p.must(err)
	return string(data)
}

// trace returns the project's trace, oldest line first.
func (p project) trace() []trace.Line {
	p.t.Helper()
	var lines []trace.Line
	for text := range strings.Lines(p.run("hookmux", "trace", "--json")) {
		var line trace.Line
		p.must(json.Unmarshal([]byte(text), &line))
		lines = append(lines, line)
	}
	return lines
}

// wantCount fails the test unless phrase occurs in text that many times.
func wantCount(t *testing.T, text, phrase string, want int) {
	t.Helper()
	if got := strings.Count(text, phrase); got != want {
		t.Errorf("%q occurs %d times, want %d, in:\n%s", phrase, got, want, text)
	}
}

// wantText fails the test unless text has every phrase.
func wantText(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("no %q in:\n%s", phrase, text)
		}
	}
}

// wantRequests ends the test unless the model was called that many times.
func wantRequests(t *testing.T, requests []rig.Request, want int) {
	t.Helper()
	if len(requests) != want {
		for i, request := range requests {
			t.Logf("request %d: %s", i, request.News())
		}
		t.Fatalf("the model got %d requests, want %d", len(requests), want)
	}
}

// wantAnswers fails the test unless the user read exactly these replies.
func wantAnswers(t *testing.T, s *rig.Session, want ...string) {
	t.Helper()
	if got := s.Answers(); !slices.Equal(got, want) {
		t.Errorf("the user read %q, want %q", got, want)
	}
}
