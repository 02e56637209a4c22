package register

import (
	"slices"

	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/scope"
)

// Hosts lists those whose settings run a scope's rules.
func Hosts(sc scope.Scope) []host.Host {
	unregistered := func(h host.Host) bool { return len(Read(h, sc).entries) == 0 }
	return slices.DeleteFunc(slices.Clone(host.All[:]), unregistered)
}

// isFor reports whether a trigger's conditions leave it any way to hold under a host.
func isFor(h host.Host, t *rule.Trigger) bool {
	return !settles(h, t.When, false) && !settles(h, t.Unless, true)
}

// settles reports whether the host alone gives a condition a value, whatever the event.
func settles(h host.Host, c *rule.Cond, value bool) bool {
	if c == nil {
		return false
	}
	settled := func(sub rule.Cond) bool { return settles(h, &sub, value) }
	open := func(sub rule.Cond) bool { return !settled(sub) }
	switch c.Op {
	case rule.Host:
		return slices.Contains(c.Words, h.Name()) == value
	case rule.Not:
		return settles(h, &c.Sub[0], !value)
	case rule.All, rule.Any:
		if oneIsEnough := value == (c.Op == rule.Any); oneIsEnough {
			return slices.ContainsFunc(c.Sub, settled)
		}
		return !slices.ContainsFunc(c.Sub, open)
	default:
		return false
	}
}

// Likeliest lists all hosts by how much a scope shows that it uses them: first those that
// run hookmux, then those that have other hooks. Among equals the order is that of host.All.
func Likeliest(sc scope.Scope) []host.Host {
	var registered, hooked, others []host.Host
	hasHooks := func(f *settings.File) bool { return len(f.Handlers()) > 0 }
	for _, h := range host.All {
		layout := h.Settings()
		project := layout.Nearest(sc)
		switch {
		case len(Read(h, project).entries) > 0:
			registered = append(registered, h)
		case slices.ContainsFunc(layout.Files(project, layout.Places(project)), hasHooks):
			hooked = append(hooked, h)
		default:
			others = append(others, h)
		}
	}
	return slices.Concat(registered, hooked, others)
}
