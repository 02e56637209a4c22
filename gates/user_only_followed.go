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
	if !s.Event.Is(event.BeforeCall) {
		return ""
	}
	all := s.StandInsSoFar()
	if (s.FollowedSoFar() != nil || MayActAsUser(s.Event)) && s.Followed() != nil {
		all = []*engine.Situation{s.Followed()}
	}
	for _, followed := range all {
		line, _ := followed.Shell()
		for _, cmd := range line.Commands {
			switch {
			case plainlyRunsUserVerb(cmd):
				return "`" + cmd.Route() + "`: " + runsVerb
			case slices.ContainsFunc(cmd.Files, writesAmongGrants):
				return "`" + cmd.Route() + "`: " + forgesGrant
			}
		}
	}
	return ""
}

func plainlyRunsUserVerb(cmd *command.Command) bool {
	if len(cmd.Args) == 0 || wantsHelp(cmd) || isOneOf(textPrograms, cmd.Program) {
		return false
	}
	if cmd.Program != "" && isUs(cmd.Program) {
		return command.Listed(userVerbs, cmd.Args[0].Text)
	}
	return wrapsUserVerb(cmd)
}

func writesAmongGrants(f command.File) bool { return f.Write && inGrants(f.Path) }
