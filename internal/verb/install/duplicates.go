package install

import (
	"slices"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
)

// commandIndex finds, among many handlers, those with one command that one event can
// start together.
type commandIndex struct {
	host  host.Host
	seen  map[settings.Behavior]bool
	all   map[settings.Identity][]settings.Handler
	named map[subject][]settings.Handler
}

// subject is a command under one name of its matcher. No name stands for a matcher that
// is no list of names.
type subject struct {
	command settings.Identity
	name    string
}

func newCommandIndex(h host.Host, handlers []settings.Handler) commandIndex {
	c := commandIndex{
		host:  h,
		seen:  map[settings.Behavior]bool{},
		all:   map[settings.Identity][]settings.Handler{},
		named: map[subject][]settings.Handler{},
	}
	for _, h := range handlers {
		if c.seen[h.Behavior()] {
			continue
		}
		c.seen[h.Behavior()] = true
		c.all[h.Identity()] = append(c.all[h.Identity()], h)
		names := c.subjectNames(h)
		if names == nil {
			names = []string{""}
		}
		for _, name := range names {
			key := subject{h.Identity(), name}
			c.named[key] = append(c.named[key], h)
		}
	}
	return c
}

// unequal returns a handler that has h's command and other settings, and might be started
// beside it.
func (c commandIndex) unequal(h settings.Handler) (duplicate settings.Handler, found bool) {
	return c.find(h, func(o settings.Handler) bool { return !o.Equal(h) })
}

// beside returns any handler that has h's command, and might be started beside it.
func (c commandIndex) beside(h settings.Handler) (duplicate settings.Handler, found bool) {
	return c.find(h, func(settings.Handler) bool { return true })
}

func (c commandIndex) find(h settings.Handler, wanted func(settings.Handler) bool) (settings.Handler, bool) {
	lists := [][]settings.Handler{c.all[h.Identity()]}
	if names := c.subjectNames(h); names != nil {
		lists = nil
		for _, name := range append(names, "") {
			lists = append(lists, c.named[subject{h.Identity(), name}])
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
func (c commandIndex) subjectNames(h settings.Handler) []string {
	m, err := rule.ParseMatcher(h.Selector())
	if err != nil || m.Source == "" || m.Names() == nil {
		return nil
	}
	names := m.Names()
	for _, tool := range c.host.Table().Tools {
		// The host tries a tool's old name, and before a call takes any command for one of Bash.
		aliased := tool.Class != event.Shell || h.Kind().Is(event.BeforeCall)
		if aliased && slices.ContainsFunc(tool.Aliases, m.Exactly) {
			names = append(names, tool.Name)
		}
	}
	return names
}
