package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
)

// feedExamples shows each script its own examples and those of the rules that replace it.
func (c *Check) feedExamples(ctx context.Context) error {
	for _, s := range c.subjects {
		for r := range s.triggers() {
			for i := range r.Source.Examples {
				example := &r.Source.Examples[i]
				if reason := s.unstageable(example); reason != "" {
					s.leaveOut(reason)
					continue
				}
				t, err := c.trialOf(ctx, s, example)
				if err != nil {
					return cmp.Or(ctx.Err(), fmt.Errorf("%s: %w", example.Position, err))
				}
				s.record(s.prepare(t).run(ctx))
			}
		}
	}
	return nil
}

// unstageable says why a script cannot be put in an example's situation, if so.
func (s *subject) unstageable(example *rule.Example) string {
	outside := func(file rule.StagedFile) bool {
		return !filepath.IsLocal(file.Path) || strings.HasPrefix(file.Path, "~/")
	}
	switch {
	case example.Call.Host != "" && !s.script.RunsUnder(example.Call.Host):
		return "an example is for a host that does not run the script"
	case len(example.History) > 0:
		return "an example's history cannot be shown to a script; compare them live, in shadow"
	case example.Staged != nil || example.Merging:
		return "an example's staged files or merge cannot be shown to a script; compare them live, in shadow"
	case slices.ContainsFunc(staged(example), outside):
		return "an example stages a file outside the project"
	}
	return ""
}

// staged lists the files that an example needs. Of two with one path the later counts.
func staged(example *rule.Example) (files []rule.StagedFile) {
	for _, path := range example.Changed {
		files = append(files, rule.StagedFile{Path: path})
	}
	return append(files, example.Files...)
}

// trialOf sets an example's situation up, and returns its event.
func (c *Check) trialOf(ctx context.Context, s *subject, example *rule.Example) (*trial, error) {
	root, err := c.rootFor(ctx, s, example)
	if err != nil {
		return nil, fmt.Errorf("the example cannot be staged: %w", err)
	}
	transcript, err := os.CreateTemp(c.copy.Temp, "*.jsonl")
	if err != nil {
		return nil, err
	}
	// Scripts count on the fields that the host always sends.
	call := example.Call
	call.Host = cmp.Or(call.Host, s.host.Name())
	call.Session = c.run + "-" + strings.TrimSuffix(paths.Base(transcript.Name()), ".jsonl")
	call.Transcript = cmp.Or(call.Transcript, transcript.Name())
	call.ToolUseID = cmp.Or(call.ToolUseID, "toolu_verify")
	call.PermissionMode = cmp.Or(call.PermissionMode, "default")
	e, err := host.Stage(&call, root, c.sc.Home)
	if err := errors.Join(err, transcript.Close()); err != nil {
		return nil, err
	}
	var env []string
	for name, value := range example.Env {
		env = append(env, name+"="+value)
	}
	return c.trial(e, example.Position, root, &engine.Scratch{}, env...), nil
}

// rootFor returns the project, or a repository in the state that an example describes.
func (c *Check) rootFor(ctx context.Context, s *subject, example *rule.Example) (string, error) {
	if staged(example) == nil && example.Branch == "" {
		return c.sc.Root, nil
	}
	state := *example
	state.Position = s.script.ID
	state.Expect = ""
	state.Call = event.Sketch{Cwd: example.Call.Cwd}
	key := fmt.Sprintf("%#v", state)
	if root, made := c.stages[key]; made {
		return root, nil
	}
	temp, err := os.MkdirTemp(c.copy.Temp, "example-")
	if err != nil {
		return "", err
	}
	root := paths.Join(paths.Form(temp), "project")
	if err := c.stage(ctx, root, example, &s.script.Invocation); err != nil {
		return "", err
	}
	c.stages[key] = root
	return root, nil
}

// stage makes dir a repository in the state that an example describes. What the
// script needs of the real project is linked into it.
func (c *Check) stage(ctx context.Context, dir string, example *rule.Example, inv *rule.Invocation) error {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	if filepath.IsLocal(example.Call.Cwd) {
		err = root.MkdirAll(example.Call.Cwd, 0o700)
	}
	for _, file := range staged(example) {
		changed := time.Now().Add(-file.Age)
		err = errors.Join(err, root.MkdirAll(paths.Dir(file.Path), 0o700),
			root.WriteFile(file.Path, []byte(file.Text), 0o600), root.Chtimes(file.Path, changed, changed))
	}
	// The links come last, so that nothing is written through one.
	command := strings.Join(inv.Words(), " ")
	project := c.copy.Scope.Root
	needed := func(name string) bool {
		return name == paths.Base(c.sc.Dir) || (name != git.Name && mentions(command, name))
	}
	if err := errors.Join(err, link(project, dir, needed)); err != nil {
		return err
	}
	return git.Imitate(ctx, dir, cmp.Or(example.Branch, "example"), example.Changed)
}

func mentions(command, name string) bool {
	words := strings.FieldsFunc(command, func(r rune) bool {
		return strings.ContainsRune(`/"' ;&|`, r)
	})
	return slices.Contains(words, name) ||
		(strings.Contains(name, " ") && strings.Contains(command, name))
}

// link makes the wanted entries of from appear in to, beside what is there.
func link(from, to string, wanted func(name string) bool) error {
	entries, _ := os.ReadDir(from) // a file has none
	for _, entry := range entries {
		if !wanted(entry.Name()) {
			continue
		}
		source, target := paths.Join(from, entry.Name()), paths.Join(to, entry.Name())
		err := os.Symlink(source, target)
		if errors.Is(err, os.ErrExist) {
			err = link(source, target, func(string) bool { return true })
		}
		if err != nil {
			return err
		}
	}
	return nil
}
