package rule

import (
	"strings"
	"testing"
)

// The rows were observed with the real client.
func TestMatcherSelectsWhatTheHostSelects(t *testing.T) {
	tools := strings.Fields("Bash Edit Write NotebookEdit Agent mcp__notes__echo")
	aliases := map[string][]string{"Agent": {"Task"}}
	all := strings.Join(tools, " ")
	for source, want := range map[string]string{
		"": all, "*": all, ".*": all,
		"Edit": "Edit", "^Edit$": "Edit", " Bash ": "Bash",
		"Edit|Write": "Edit Write", "Edit,Write": "Edit Write", "Edit, Write": "Edit Write",
		"Edit.*": "Edit NotebookEdit", "Edit$": "Edit NotebookEdit", "(Edit)": "Edit NotebookEdit",
		"Edit|Wri.e": "Edit Write NotebookEdit",
		"edit":       "", "Edi": "", "Edit Write": "", "MultiEdit": "", "mcp__notes": "", "Bash(git *)": "",
		"mcp__notes__.*": "mcp__notes__echo", "mcp__notes__*": "mcp__notes__echo", "mcp__*": "mcp__notes__echo",
		"Task": "Agent", "^Task$": "Agent", "Tas.": "Agent", "Agent": "Agent",
	} {
		m, err := ParseMatcher(source)
		var got []string
		for _, tool := range tools {
			if m.Takes(tool, aliases[tool]) {
				got = append(got, tool)
			}
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%q: got %v, %v; want %s", source, got, err, want)
		}
	}
}

func TestMatcherThatCannotBeReproducedIsRefused(t *testing.T) {
	for _, source := range []string{"Ba(?=sh)", "[", "Bash|*", "(?i)bash", "|"} {
		if _, err := ParseMatcher(source); err == nil {
			t.Errorf("%q was accepted", source)
		}
	}
}

func FuzzMatcher(f *testing.F) {
	f.Add("Edit|Wri.e", "NotebookEdit")
	f.Add("a, b", "b")
	f.Fuzz(func(t *testing.T, source, subject string) {
		m, err := ParseMatcher(source)
		if err != nil {
			return
		}
		if got := m.Exactly(subject); m.Regex.Source != "" && got != m.Regex.Regexp().MatchString(subject) {
			t.Errorf("%q on %q: the literal test changed the result to %v", source, subject, got)
		}
	})
}
