package install

import (
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
)

// twins finds, among many handlers, those with one command that one event can start together.
type twins struct {
	host  host.Host
	seen  map[settings.Behavior]bool
	all   map[settings.Identity][]settings.Handler
	named map[subject][]settings.Handler
}

// subject is a command under one name of its matcher. No name stands for a matcher that is no list of names.
type subject struct {
	command settings.Identity
	name    string
}

func newTwins(h host.Host, handlers []settings.Handler) twins {
	t := twins{
		host:  h,
		seen:  map[settings.Behavior]bool{},
		all:   map[settings.Identity][]settings.Handler{},
		named: map[subject][]settings.Handler{},
	}
	for _, h := range handlers {
		if t.seen[h.Behavior()] {
			continue
		}
		t.seen[h.Behavior()] = true
		t.all[h.Identity()] = append(t.all[h.Identity()], h)
		names := t.subjectNames(h)
		if names == nil {
			names = []string{""}
		}
		for _, name := range names {
			key := subject{h.Identity(), name}
			t.named[key] = append(t.named[key], h)
		}
	}
	return t
}

// unequal returns a handler that has h's command and other settings, and might be started beside it.
func (t twins) unequal(h settings.Handler) (twin settings.Handler, found bool) {
	return t.find(h, func(o settings.Handler) bool { return !o.Equal(h) })
}

// beside returns any handler that has h's command, and might be started beside it.
func (t twins) beside(h settings.Handler) (twin settings.Handler, found bool) {
	return t.find(h, func(settings.Handler) bool { return true })
}

func (t twins) find(h settings.Handler, wanted func(settings.Handler) bool) (twin settings.Handler, found bool) {
	lists := [][]settings.Handler{t.all[h.Identity()]}
	if names := t.subjectNames(h); names != nil {
		lists = nil
		for _, name := range append(names, "") {
			lists = append(lists, t.named[subject{h.Identity(), name}])
		}
	}
	for _, list := range lists {
		if i := slices.IndexFunc(list, wanted); i >= 0 {
			return list[i], true
		}
	}
	return settings.Handler{}, false
}

// subjectNames returns all that a matcher selects, if it is a list of names.
func (t twins) subjectNames(h settings.Handler) []string {
	m, err := rule.ParseMatcher(h.Selector())
	if err != nil || m.Source == "" || m.Names() == nil {
		return nil
	}
	names := m.Names()
	for _, tool := range t.host.Table().Tools {
		// The host tries a tool's old name, and before a call takes any command for one of Bash.
		aliased := tool.Class != event.Shell || h.Kind().Is(event.BeforeCall)
		if aliased && slices.ContainsFunc(tool.Aliases, m.Exactly) {
			names = append(names, tool.Name)
		}
	}
	return names
}
