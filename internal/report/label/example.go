package label

import (
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
	"hookmux/internal/text/secret"
)

// Example is a wrong point as an entry for its rule's examples.
type Example struct {
	ID   string `json:"id"`
	Rule string `json:"rule"`
	YAML string `json:"yaml"`
	// Lacks says what the trace did not keep, and the user must fill in.
	Lacks string `json:"lacks,omitempty"`
}

// Examples turns the false positives, parser fixes and misses among points into
// examples that fail until their rules are mended. They are grouped by rule.
func Examples(points []*Point, sc scope.Scope) []Example {
	examples := []Example{}
	for _, p := range points {
		expect := "pass"
		switch p.Verdict {
		case FalsePositive, ParserFix:
		case Miss:
			expect = "fire"
		default:
			continue
		}
		members, lacks := p.call(sc)
		if strings.Contains(p.Subject, "…") || strings.Contains(p.Subject, secret.Hidden) {
			lacks = "the text that was shortened or masked"
		}
		yaml := "{" + strings.Join(append(members, "expect: "+expect), ", ") + "}"
		if !slices.ContainsFunc(examples, func(e Example) bool { return e.Rule == p.Rule && e.YAML == yaml }) {
			examples = append(examples, Example{ID: p.ID, Rule: p.Rule, YAML: yaml, Lacks: lacks})
		}
	}
	slices.SortStableFunc(examples, func(a, b Example) int { return strings.Compare(a.Rule, b.Rule) })
	return examples
}

// Snippet returns examples as YAML to paste: a block for each rule.
func Snippet(examples []Example) string {
	var out strings.Builder
	for i, e := range examples {
		if i == 0 || e.Rule != examples[i-1].Rule {
			out.WriteString("    # for " + text.Line(e.Rule) + "\n    examples:\n")
		}
		out.WriteString("      - " + e.YAML)
		if e.Lacks != "" {
			out.WriteString("  # the trace lacks " + e.Lacks)
		}
		out.WriteString("\n")
	}
	return out.String()
}

// call returns the members of an example that describe the point's event.
// Go's quoted strings are YAML's too.
func (p *Point) call(sc scope.Scope) (members []string, lacks string) {
	add := func(key, value string) { members = append(members, key+": "+strconv.Quote(value)) }
	add("on", p.Event)
	kind, _ := event.Lookup(p.Event)
	if kind.Is(event.HasTool) && p.Tool != event.Bash {
		add("tool", p.Tool)
	}
	switch field := inputField(p.Tool); {
	case p.Event == trace.TypedSkill:
		members = append(members, "fields: {command_name: "+strconv.Quote(p.Subject)+"}")
	case kind.Is(event.HasReply):
		add("reply", p.words())
	case kind.Is(event.HasPrompt):
		add("prompt", p.words())
	case !kind.Is(event.HasTool):
		return members, "the event's fields"
	case p.Tool == event.Bash:
		add("command", p.Subject)
	case field != "":
		members = append(members, "input: {"+field+": "+strconv.Quote(p.Subject)+"}")
	case paths.IsAbs(p.Subject) || strings.HasPrefix(p.Subject, "~"):
		add("path", portable(p.Subject, sc))
		if host.Tool(p.Tool).Class == event.Write {
			lacks = "the text that was written"
		}
	default:
		return members, "the tool's input"
	}
	if p.Subject == "" {
		lacks = "the text"
	} else if kind.Is(event.HasOutput) && lacks == "" {
		lacks = "the tool's output"
	}
	return members, lacks
}

// words returns the reply or the prompt, with the sentence that matched if that was cut from it.
func (p *Point) words() string {
	if strings.Contains(p.Subject, p.Sentence) {
		return p.Subject
	}
	return p.Sentence + "\n" + p.Subject
}

// inputField names the member of a tool's input that the trace keeps, unless that is a path
// or a Bash line.
func inputField(tool string) string {
	switch tool {
	case "Skill":
		return "skill"
	case "Agent", "Task":
		return "subagent_type"
	case "WebFetch":
		return "url"
	case "PowerShell":
		return "command"
	}
	return ""
}

// portable writes a traced path from the project's root, where it lies below that.
func portable(path string, sc scope.Scope) string {
	if rest, ok := strings.CutPrefix(path, "~"); ok {
		path = paths.Join(sc.Home, rest)
	}
	if rel, ok := paths.Below(sc.Root, path); ok {
		return rel
	}
	return path
}
