package allow

import (
	"strings"
	"testing"

	"hookmux/config"
)

func TestAnExemptionJoinsAFileAsPeopleWriteIt(t *testing.T) {
	const shared = "use: [force-push, publish]"
	for _, c := range []struct {
		name, file string
		spliced    bool // every line stays as it is
		want       int
	}{
		{"none", "", true, 1},
		{"only comments", "# Mine.", true, 1},
		{"no use", "# Mine.\n\nstop_budget:   2", true, 1},
		{"another item", "use:\n    - publish   # Mine.\n\nstop_budget: 2\n", true, 1},
		{"Windows", "use:\r\n- publish\r\n\r\n# Mine.\r\n", true, 1},
		{"an item", "use:\n  - id: force-push\n\n    action: ask # Mine.\n", true, 1},
		{"exemptions", "use:\n  - id: force-push\n\n    exempt:\n    - {when: {command: a}, reason: b}\n", true, 2},
		{"its own gate", "gates:\n\n  - id: force-push\n    deny: No.\n", true, 1},
		{"a name", "use:\n  - force-push # Mine.\n", false, 1},
		{"one name", "use: force-push # Mine.\n", false, 1},
		{"an empty use", "# Mine.\nuse:\n", false, 1},
		{"flow", "# Mine.\nuse: [publish, force-push]\n", false, 1},
		{"all flow", "\uFEFF{use: [{id: force-push, exempt: {when: {command: a}, reason: b}}]}", false, 2},
	} {
		got, err := withExemption(c.file, "force-push", exemption{when{Command: "^a: 'b' #\nc$"}, "Why."})
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		set, err := config.Compile(config.File{Name: "a", Text: shared}, config.File{Name: "b", Text: got})
		if err != nil || set.Rules[0].Limits == nil || len(set.Rules[0].Limits.Exempt) != c.want {
			t.Errorf("%s: %v in\n%s", c.name, err, got)
		}
		rest := got
		for line := range strings.Lines(c.file) {
			var kept bool
			if _, rest, kept = strings.Cut(rest, line); c.spliced && !kept {
				t.Errorf("%s: %q has changed in\n%s", c.name, line, got)
			}
		}
		if strings.Count(got, "# Mine.") != strings.Count(c.file, "# Mine.") || !strings.Contains(got, comment) {
			t.Errorf("%s: a comment is lost in\n%s", c.name, got)
		}
	}
}
