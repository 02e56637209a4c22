package engine

import (
	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
)

// A rule with second_hand that has nothing against what was typed is weighed once more, in
// a situation whose line also has what its inline code, script files and tasks would run.

// Followed returns the situation at second hand, or nil if that has nothing more.
func (s *Situation) Followed() *Situation {
	if typed, _ := s.Shell(); !typed.Leads || s.secondHand || s.triedFollowing {
		return s.followed
	}
	s.triedFollowing = true
	at := s.shellPlace()
	at.Beyond = &command.Beyond{}
	if m := s.world.Machine; m != nil {
		at.Beyond.Read = m.ReadScript
		at.Beyond.List = func(dir string) (names []string) {
			entries, _ := m.List(dir)
			for _, entry := range entries {
				names = append(names, entry.Name())
			}
			return names
		}
	}
	if line, err := s.analyze(at); err == nil && line.Followed {
		s.followed = s.with(s.Event)
		s.followed.script = line
		s.followed.secondHand = true
	}
	return s.followed
}

// FollowedSoFar is Followed if a rule has asked for that already, and otherwise nil.
func (s *Situation) FollowedSoFar() *Situation { return s.followed }

// weighFollowed returns the match at second hand, if that says more than the one on what
// was typed. What cannot be judged there passes.
func (s *Situation) weighFollowed(t *rule.Trigger, typed Match) Match {
	if !t.SecondHand || typed.hit != nil || typed.Err != nil || s.Followed() == nil {
		return typed
	}
	if match := s.followed.weigh(t, false); match.hit != nil || match.Excused != nil {
		return match
	}
	return typed
}

// SecondHand reports whether the conditions held only for what was not typed.
func (m *Match) SecondHand() bool { return m.hit != nil && m.hit.secondHand }

// Asks reports whether the user is asked where the rule would refuse.
func (m *Match) Asks() bool { return m.SecondHand() && m.hit.Event.Is(event.BeforeCall) }

// WithRoute puts before a gate's reason how the line leads to what the gate has found.
func (m *Match) WithRoute(reason string) string {
	if !m.SecondHand() {
		return reason
	}
	cmd := m.hit.program
	if m.hit.blamed != nil && m.hit.blamed.cmd != nil {
		cmd = m.hit.blamed.cmd
	}
	if cmd == nil {
		return reason
	}
	return "`" + cmd.Route() + "`: " + reason
}

// cleansOutput reports whether a script or a task has git remove ignored folders by name, as
// in git clean -xdf dist node_modules. That is its way to write rm -rf.
func (ev *evaluation) cleansOutput(cmd *command.Command) bool {
	isNamed := func(file command.File) bool { return ev.target(file) == rule.Inside }
	return cmd.SecondHand() && startsWith(cmd.Args, "clean") && hasFlag(cmd, "-x", "-X") &&
		writesOnly(cmd, isNamed)
}
