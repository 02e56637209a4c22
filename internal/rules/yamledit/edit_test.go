package yamledit

import (
	"strings"
	"testing"
)

func TestItemsAreAddedInTheLayoutThatIsThere(t *testing.T) {
	const added = "# Heading.\n- x # why\n- {id: y}\n"
	for before, want := range map[string]string{
		"use: [a, b] # [c]\n\ngates: []\n":       "use: [a, b, x, {id: y}] # [c]\n\ngates: []\n",
		"use: [ a, ]\n":                          "use: [ a, x, {id: y} ]\n",
		"use: [\n  a # ]\n]\n":                   "use: [\n  a # ]\n, x, {id: y}]\n",
		"use: [{id: a, exempt: [b]}]\n":          "use: [{id: a, exempt: [b]}, x, {id: y}]\n",
		"use: a # ours\n\n# End.\n":              "use: [a, x, {id: y}] # ours\n\n# End.\n",
		"use: {id: a, mode: off}\n":              "use: [{id: a, mode: off}, x, {id: y}]\n",
		"{use: [a]}\n":                           "{use: [a, x, {id: y}]}\n",
		"\uFEFFuse: a\n":                         "\uFEFFuse: [a, x, {id: y}]\n",
		"use:\r\n- a\r\n":                        "use:\r\n- a\r\n# Heading.\r\n- x # why\r\n- {id: y}\r\n",
		"use:\r- a\rgates: []\r":                 "use:\r- a\r# Heading.\r- x # why\r- {id: y}\rgates: []\r",
		"use: # none\n":                          "use: # none\n  # Heading.\n  - x # why\n  - {id: y}\n",
		"use: [a]\n\t\nz: 1\n":                   "use: [a, x, {id: y}]\n\t\nz: 1\n",
		"\xff\xfeu\x00s\x00e\x00:\x00 \x00a\x00": "use: [a, x, {id: y}]\n",
		"use:\n- a\n... # End.\n":                "use:\n- a\n# Heading.\n- x # why\n- {id: y}\n... # End.\n",
		"version: 1":                             "version: 1\n\nuse:\n  # Heading.\n  - x # why\n  - {id: y}\n",
	} {
		if got, err := Append(before, "use", added); got != want || err != nil {
			t.Errorf("%q became %q (%v), want %q", before, got, err, want)
		}
	}
}

func TestItemsAreAddedBelowAnItem(t *testing.T) {
	const refused = ""
	for before, want := range map[string]string{
		"use:\n- a # ours\n\n# Next.\n- b\n":              "use:\n- id: a # ours\n  k:\n    - x\n\n# Next.\n- b\n",
		"use:\n  - id: a\n    k:\n    - w\n    z: 1\n":    "use:\n  - id: a\n    k:\n    - w\n    - x\n    z: 1\n",
		"use:\r\n- id: a\r\n  k: [w]\r\n":                 "use:\r\n- id: a\r\n  k: [w, x]\r\n",
		"use: [b, a] # ours\n":                            "use: # ours\n  - b\n  - id: a\n    k:\n      - x\n",
		"use:\n- id: a\n  z: |+\n    text\n\n":            "use:\n  - id: a\n    z: |+\n      text\n\n    k:\n      - x\n",
		"use:\n- {id: b, k: &l [w]}\n- id: a\n  k: *l\n":  "use:\n  - {id: b, k: &l [w]}\n  - id: a\n    k:\n      - w\n      - x\n",
		"use:\n- &b {id: b, k: [w]}\n- <<: *b\n  id: a\n": "use:\n  - &b {id: b, k: [w]}\n  - <<: *b\n    id: a\n    k:\n      - w\n      - x\n",
		// The addition would reach b as well.
		"use:\n- id: a\n  k: &l\n  - w\n- {id: b, k: *l}\n": refused,
		"use:\n- &a\n  id: a\n- {<<: *a, id: b}\n":          refused,
		"use: [b]\n": refused,
	} {
		got, err := AppendBelow(before, "use", "a", "k", "- x\n")
		if got != want || (err != nil) != (want == refused) {
			t.Errorf("%q became %q (%v), want %q", before, got, err, want)
		}
	}
}

func TestAFileThatIsWrittenAnewKeepsEachComment(t *testing.T) {
	for _, before := range []string{
		"{use: [a], z: 'no # comment'} # one\n",
		"use: [ # one\n  # two\n  {id: a, # three\n   z: 1}, # four\n  # five\n] # six\nz: [ # seven\n]\n",
	} {
		got, err := AppendBelow(before, "use", "a", "k", "- x\n")
		if err != nil || strings.Count(got, "#") != strings.Count(before, "#") {
			t.Errorf("%q became %q (%v)", before, got, err)
		}
	}
}
