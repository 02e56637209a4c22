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
)

// feedExamples shows each script its own examples and those of the rules that replace it.
func (c *Check) feedExamples(ctx context.Context) error {
	for _, s := range c.subjects {
		for _, r := range append(slices.Clip(s.rules), *s.script) {
			for i := range r.Source.Examples {
				example := &r.Source.Examples[i]
				if reason := unstageable(example); reason != "" {
					cmp.Or(s.replaced, s.narrowed).LeftOut[reason]++
				} else if err := c.feedExample(ctx, s, example); err != nil {
					return cmp.Or(ctx.Err(), fmt.Errorf("%s: %w", example.Position, err))
				}
			}
		}
	}
	return nil
}

// unstageable says why a script cannot be put in an example's situation, if so.
func unstageable(example *rule.Example) string {
	outside := func(file rule.StagedFile) bool {
		return !filepath.IsLocal(file.Path) || strings.HasPrefix(file.Path, "~/")
	}
	switch {
	case len(example.History) > 0:
		return "an example's history cannot be shown to a script; compare them live, in shadow"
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

func (c *Check) feedExample(ctx context.Context, s *subject, example *rule.Example) error {
	temp, err := os.MkdirTemp(c.copy.Temp, "example-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(temp) }()
	root := c.sc.Root
	if staged(example) != nil || example.Branch != "" {
		root = filepath.Join(temp, "project")
		if err := stage(ctx, root, example, c.copy.Scope.Root, s.script.Actions[0].Exec); err != nil {
			return fmt.Errorf("the example cannot be staged: %w", err)
		}
	}

	// Scripts count on the fields that the host always sends.
	call := example.Call
	call.Session = c.run + "-" + filepath.Base(temp)
	call.Transcript = cmp.Or(call.Transcript, filepath.Join(temp, "transcript.jsonl"))
	call.ToolUseID = cmp.Or(call.ToolUseID, "toolu_verify")
	call.More = append([]event.Member{{Name: "permission_mode", Value: `"default"`}}, call.More...)
	if err := os.WriteFile(filepath.Join(temp, "transcript.jsonl"), nil, 0o600); err != nil {
		return err
	}
	e, err := host.Stage(&call, root, "")
	if err != nil {
		return err
	}
	var env []string
	for name, value := range example.Env {
		env = append(env, name+"="+value)
	}
	s.prepare(ctx, c.trial(e, example.Position, root, &engine.Scratch{}, env...))()
	return nil
}

// stage makes dir a repository in the state that an example describes. What the
// script needs of the real project is linked into it.
func stage(ctx context.Context, dir string, example *rule.Example, project string, exec *rule.Exec) error {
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
		err = errors.Join(err, root.MkdirAll(filepath.Dir(file.Path), 0o700),
			root.WriteFile(file.Path, []byte(file.Text), 0o600), root.Chtimes(file.Path, changed, changed))
	}
	// The links come last, so that nothing is written through one.
	command := strings.Join(append([]string{exec.Commands[0]}, exec.Args...), " ")
	needed := func(name string) bool { return name == ".claude" || name != ".git" && mentions(command, name) }
	if err := errors.Join(err, link(project, dir, needed)); err != nil {
		return err
	}
	return git.Imitate(ctx, dir, cmp.Or(example.Branch, "example"), example.Changed)
}

func mentions(command, name string) bool {
	return slices.Contains(strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(`/"' ;&|`, r) }), name) ||
		strings.Contains(name, " ") && strings.Contains(command, name)
}

// link makes the wanted entries of from appear in to, beside what is there.
func link(from, to string, wanted func(name string) bool) error {
	entries, _ := os.ReadDir(from) // a file has none
	for _, entry := range entries {
		if !wanted(entry.Name()) {
			continue
		}
		source, target := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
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
