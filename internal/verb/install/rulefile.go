package install

import (
	"errors"
	"fmt"
	"slices"

	"hookmux/config"
	"hookmux/config/register"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/backup"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// readRules returns the scope's rules, which are none if it has no rule file.
func readRules(sc scope.Scope) (*rule.Set, error) {
	set, err := config.Read(sc)
	if errors.Is(err, config.ErrNone) {
		return &rule.Set{}, nil
	}
	if err != nil {
		return nil, fmt.Errorf("the rules must be mended first, and nothing was changed:\n%w", err)
	}
	return set, nil
}

// ruleFile is the file that scripts move into and out of.
type ruleFile struct {
	host       host.Host
	name, path string
	before     backup.Content
	local      bool
	borrowed   bool          // a worktree reads the main checkout's in its place
	main       []config.File // what a local file builds on
	personal   []config.File // what builds on the main file
}

func (p *Plan) openRules() (*ruleFile, error) {
	r := &ruleFile{host: p.host, path: p.sc.RuleFile(p.opts.Local), local: p.opts.Local}
	if p.sc.Borrows(r.path) {
		// The scripts in the main checkout's file belong to the settings there.
		if p.verb == migrating {
			const format = "this worktree uses %s; move its hooks to the settings there, and migrate in that checkout"
			return nil, fmt.Errorf(format, r.path)
		}
		r.borrowed = true
		r.path = paths.Join(p.sc.Dir, paths.Base(r.path))
	}
	r.name = p.sc.Show(r.path)
	otherPath := p.sc.RuleFile(!r.local)
	other, err := backup.Read(otherPath)
	if err != nil {
		return nil, err
	}
	file := config.File{Name: p.sc.Show(otherPath), Path: otherPath, Text: other.Text, Local: !r.local}
	switch {
	case !other.Exists || p.sc.User:
	case r.local:
		r.main = append(r.main, file)
	default:
		r.personal = append(r.personal, file)
	}
	r.before, err = backup.Read(r.path)
	return r, err
}

// compile returns the rules that would be in force if the file held text.
func (r *ruleFile) compile(text string) (*rule.Set, error) {
	return config.Compile(slices.Concat(r.main, r.as(text), r.personal)...)
}

// scripts returns the scripts that text itself defines, whatever a local file makes of them.
func (r *ruleFile) scripts(text string) ([]*rule.Script, error) {
	set, err := config.Compile(slices.Concat(r.main, r.as(text))...)
	if err != nil {
		return nil, err
	}
	elsewhere := func(s *rule.Script) bool { return s.Source.File != r.name }
	return slices.DeleteFunc(register.Enforced(set), elsewhere), nil
}

func (r *ruleFile) as(text string) []config.File {
	if text == "" {
		text = header
	}
	return []config.File{{Name: r.name, Path: r.path, Text: text, Local: r.local}}
}
