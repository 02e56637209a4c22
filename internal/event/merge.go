package event

import (
	"slices"
	"strings"
)

// Merge combines answers by the host's precedence: the strictest decision wins,
// texts are joined in the order given, and the last input stands. Unlike the
// host it keeps the reason of every refusal, a question's after a denial's. A
// halt stands beside the decision and never in its place.
func Merge(answers ...Answer) Answer {
	var merged Answer
	for i := range answers {
		merged.Decision = max(merged.Decision, answers[i].Decision)
	}
	overruled := ""
	for i := range answers {
		a := &answers[i]
		switch {
		case a.Decision == merged.Decision:
			addLine(&merged.Reason, a.Reason)
			merged.Permission = addMembers(merged.Permission, a.Permission)
		case a.Decision >= Ask:
			addLine(&overruled, a.Reason)
		}
		if a.Input != "" {
			merged.Input = a.Input
		}
		merged.Hides = merged.Hides || a.Hides
		if a.Halt {
			merged.Halt = true
			addLine(&merged.HaltReason, a.HaltReason)
		}
		addLine(&merged.Context, a.Context)
		addLine(&merged.Message, a.Message)
		merged.Top = addMembers(merged.Top, a.Top)
		merged.Specific = addMembers(merged.Specific, a.Specific)
	}
	addLine(&merged.Reason, overruled)
	return merged
}

func addLine(text *string, line string) {
	if *text != "" && line != "" {
		*text += "\n"
	}
	*text += line
}

// addMembers keeps one member of each name: the last, or for a list that adds up, all its items.
func addMembers(members, more []Member) []Member {
	for _, m := range more {
		at := slices.IndexFunc(members, func(have Member) bool { return have.Name == m.Name })
		addsUp := m.Name == "watchPaths" || m.Name == "updatedPermissions"
		switch {
		case at < 0:
			members = append(members, m)
		case !addsUp || members[at].Value == "[]":
			members[at] = m
		case m.Value != "[]":
			earlier := strings.TrimSuffix(members[at].Value, "]")
			members[at].Value = earlier + "," + strings.TrimPrefix(m.Value, "[")
		}
	}
	return members
}
