package install

import (
	"fmt"
	"slices"

	"hookmux/internal/host/settings"
	"hookmux/internal/state/backup"
)

// target is the settings file that a plan edits.
type target struct {
	*settings.File
	before   backup.Content
	isBridge bool
	original string // the File's text before any edit
}

func (p *Plan) openSettings() (*target, error) {
	place := p.layout.Place(p.sc, p.opts.Local)
	before, err := backup.Read(place.Path)
	if err != nil {
		return nil, unchanged(err)
	}
	f, err := p.layout.Parse(place, p.sc.Show(place.Path), before.Text)
	if err != nil {
		return nil, unchanged(err)
	}
	return &target{f, before, p.layout.IsBridge(), f.Text()}, nil
}

func unchanged(err error) error { return fmt.Errorf("%w (nothing was changed)", err) }

func (t *target) after() backup.Content {
	switch {
	case t.isBridge && t.Empty():
		return backup.Content{}
	case t.Text() == t.original:
		return t.before
	}
	return backup.Text(t.Text())
}

// checkLoadable refuses a file in which the host would never run hookmux.
func (p *Plan) checkLoadable(t *target) error {
	for _, flaw := range t.Flaws() {
		if flaw.Fatal {
			return unchanged(fmt.Errorf("%s: %s, so %s ignores this whole file; mend that first",
				flaw.Position, flaw.Cause, p.layout.Title))
		}
	}
	return p.findClient(t)
}

// otherFile returns the scope's other settings file. One that the host cannot read is empty.
func (p *Plan) otherFile() *settings.File {
	edited := p.layout.Place(p.sc, p.opts.Local)
	others := slices.DeleteFunc(p.layout.Places(p.sc), func(place settings.Place) bool {
		return place == edited
	})
	if files := p.layout.Files(p.sc, others); len(files) > 0 {
		return files[0]
	}
	return p.layout.None()
}

// survey returns what the host will load, with the target as it is now.
func (p *Plan) survey(t *target) *settings.Survey {
	s := &settings.Survey{
		Layout: p.layout, Scope: p.sc, Files: p.layout.Files(p.sc, p.layout.Loaded(p.sc)),
	}
	s.Edited = t.File
	for i, f := range s.Files {
		if f.Place == t.Place {
			s.Files[i] = t.File
		}
	}
	return s
}

// surveyHooks is survey, with the target's hooks that are not hookmux's.
func (p *Plan) surveyHooks(t *target) *settings.Survey {
	s := p.survey(t)
	for _, h := range foreign(t.File) {
		s.Hooks = append(s.Hooks, settings.Hook{Handler: h, Code: h.Code(p.sc)})
	}
	return s
}

func own(f *settings.File) []settings.Handler {
	return slices.DeleteFunc(f.Handlers(), func(h settings.Handler) bool { return !h.IsOwn() })
}

func foreign(f *settings.File) []settings.Handler {
	return slices.DeleteFunc(f.Handlers(), func(h settings.Handler) bool {
		return h.IsOwn() || h.IsFallback()
	})
}
