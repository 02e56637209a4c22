//go:build unix

// Package rig runs hookmux and a host's real client in a throw-away
// project, against a scripted model on loopback. Nothing of the caller's
// environment, home or credentials reaches them.
package rig

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"hookmux/internal/sys/child"
)

// Project is an empty git repository with a home directory of its own.
type Project struct {
	Dir  string
	Home string
	Bin  string   // first on PATH
	Env  []string // the whole environment of what runs in it
}

// NewProject lays a project out below base, which the caller removes.
func NewProject(base string) (*Project, error) {
	base, err := filepath.EvalSymlinks(base)
	if err != nil {
		return nil, err
	}
	p := &Project{Dir: base + "/project", Home: base + "/home", Bin: base + "/bin"}
	for _, dir := range []string{p.Dir, p.Home, p.Bin, base + "/tmp"} {
		if err := os.Mkdir(dir, 0o700); err != nil {
			return nil, err
		}
	}
	p.Env = []string{
		"PATH=" + p.Bin + ":/usr/bin:/bin:/usr/local/bin:/opt/homebrew/bin",
		"HOME=" + p.Home,
		"TMPDIR=" + base + "/tmp",
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
	_, err = p.Run("git", "init", "--initial-branch=main")
	return p, err
}

// Link puts a program on the project's PATH, under its own name.
func (p *Project) Link(program string) error {
	path, err := exec.LookPath(program)
	if err != nil {
		return err
	}
	link := filepath.Join(p.Bin, filepath.Base(program))
	if target, _ := os.Readlink(link); target == path {
		return nil
	}
	return os.Symlink(path, link)
}

// Path returns the absolute path of a file in the project.
func (p *Project) Path(name string) string { return filepath.Join(p.Dir, name) }

// Write creates a file in the project. One that starts with #! is executable.
func (p *Project) Write(name, contents string) error {
	mode := os.FileMode(0o644)
	if strings.HasPrefix(contents, "#!") {
		mode = 0o755
	}
	if err := os.MkdirAll(filepath.Dir(p.Path(name)), 0o755); err != nil {
		return err
	}
	return os.WriteFile(p.Path(name), []byte(contents), mode)
}

// Run runs a program from the project's PATH, in its root, and returns its stdout.
func (p *Project) Run(argv ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	result := child.Run(context.Background(), child.Spec{
		Argv: append([]string{"/usr/bin/env"}, argv...),
		Dir:  p.Dir, Env: p.Env, Stdout: &stdout, Stderr: &stderr, Timeout: 5 * time.Minute,
	})
	if !result.OK() {
		return stdout.String(), fmt.Errorf("%s: %+v\n%s%s",
			strings.Join(argv, " "), result, &stdout, &stderr)
	}
	return stdout.String(), nil
}

// writeHome creates a file in the home directory.
func (p *Project) writeHome(name, contents string) error {
	home := Project{Dir: p.Home}
	return home.Write(name, contents)
}
