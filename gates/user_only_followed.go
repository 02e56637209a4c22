package gates

import (
	"slices"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
)

// FollowedActsAsUser is ActsAsUser for what a call runs at second hand. It comes after the
// rules, since it reads files only for a line that is suspect already. Otherwise it looks
// at what the rules have had read. What cannot be known there passes.
func FollowedActsAsUser(s *engine.Situation) string {
	followed := s.FollowedSoFar()
	if followed == nil && MayActAsUser(s.Event) {
		followed = s.Followed()
	}
	if followed == nil || !s.Event.Is(event.BeforeCall) {
		return ""
	}
	line, _ := followed.Shell()
	for _, cmd := range line.Commands {
		hasVerb := len(cmd.Args) > 0 && command.Listed(userVerbs, cmd.Args[0].Text)
		forges := func(f command.File) bool { return f.Write && inGrants(f.Path) }
		switch {
		case hasVerb && cmd.Program != "" && isUs(cmd.Program) && !wantsHelp(cmd):
			return "`" + cmd.Route() + "`: " + runsVerb
		case slices.ContainsFunc(cmd.Files, forges):
			return "`" + cmd.Route() + "`: " + forgesGrant
		}
	}
	return ""
}
