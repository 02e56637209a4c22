package register

import (
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/wire"
	"hookmux/internal/rules/rule"
)

// Limit is a way in which a rule or a script does not work as written under a host.
type Limit struct {
	ID       string `json:"id"`
	Position string `json:"position"`
	What     string `json:"what"`
}

// Limits lists what a host cannot do of a set that was read from its files.
func Limits(h host.Host, set *rule.Set) (limits []Limit) {
	for i := range set.Rules {
		r := &set.Rules[i]
		if r.Mode == rule.Off {
			continue
		}
		for _, what := range limitsOf(h, r) {
			limits = append(limits, Limit{r.ID, r.Source.Position, what})
		}
	}
	return limits
}

func limitsOf(h host.Host, r *rule.Rule) (limits []string) {
	title := h.Settings().Title
	switch {
	case r.RunsUnder(h.Name()):
	case r.Class == rule.Script && h != host.Default():
		return []string{"it does not run: it was written for another host's payloads; if it can read " + title +
			"'s, add " + h.Name() + " to its hosts"}
	default:
		return nil // as its author said
	}
	var fired, absent []string
	for _, kind := range r.On.Kinds() {
		row, fires := h.Table().Row(kind)
		lacks := row.Lacks
		if !fires {
			absent = append(absent, kind.Name)
			continue
		}
		fired = append(fired, kind.Name)
		if kind.Is(event.HasTool) && !reachesTool(h, r.Matcher) {
			return []string{"it never fires: " + title + " has no tool for " + r.Matcher.Source}
		}
		for _, action := range r.Actions {
			if trait, instead := demandOf(action.Verb); lacks&trait != 0 && kind.Is(trait) {
				limits = append(limits, "its "+string(action.Verb)+" on "+kind.Name+" "+instead)
			}
		}
	}
	switch {
	case fired == nil:
		return []string{"it never fires: " + title + " has no " + strings.Join(absent, " or ")}
	case absent != nil && !r.Source.Builtin:
		limits = append(limits, "it fires only on "+strings.Join(fired, ", "))
	}
	return limits
}

// reachesTool reports whether a matcher may select a tool that the host has.
func reachesTool(h host.Host, m rule.Matcher) bool {
	return len(m.Names()) == 0 ||
		slices.ContainsFunc(m.Names(), func(name string) bool { return !isOthers(h, name) }) ||
		slices.ContainsFunc(h.Table().Tools, func(tool wire.Tool) bool { return selects(m, tool) })
}

// demandOf returns the answer that an action needs, and what becomes of it without.
func demandOf(verb rule.Verb) (needs event.Trait, instead string) {
	switch verb {
	case rule.Deny, rule.Check:
		return event.CanDeny, "refuses nothing"
	case rule.Ask:
		return event.CanAsk, "becomes a refusal that tells the model to ask you"
	case rule.Allow:
		return event.CanAllow, "skips no dialog"
	case rule.Rewrite:
		return event.CanRewrite, "is not honoured"
	case rule.Context:
		return event.CanContext, "does not reach the model at that moment"
	case rule.Message:
		return event.CanMessage, "is not shown"
	}
	return 0, ""
}
