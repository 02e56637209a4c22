package install

import "testing"

func TestItemsAreAddedInTheLayoutThatIsThere(t *testing.T) {
	added := []string{"# Heading.\n", "- x # why\n", "- {id: y}\n"}
	for before, want := range map[string]string{
		"use: [a, b] # [c]\n\ngates: []\n": "use: [a, b, x, {id: y}] # [c]\n\ngates: []\n",
		"use: [ a, ]\n":                    "use: [ a, x, {id: y} ]\n",
		"use: [\n  a # ]\n]\n":             "use: [\n  a # ]\n, x, {id: y}]\n",
		"use: [{id: a, exempt: [b]}]\n":    "use: [{id: a, exempt: [b]}, x, {id: y}]\n",
		"use: a # ours\n\n# End.\n":        "use: [a, x, {id: y}] # ours\n\n# End.\n",
		"use: {id: a, mode: off}\n":        "use: [{id: a, mode: off}, x, {id: y}]\n",
		"{use: [a]}\n":                     "{use: [a, x, {id: y}]}\n",
		"\uFEFFuse: a\n":                   "\uFEFFuse: [a, x, {id: y}]\n",
		"use:\r\n- a\r\n":                  "use:\r\n- a\r\n# Heading.\r\n- x # why\r\n- {id: y}\r\n",
		"use:\r- a\rgates: []\r":           "use:\r- a\r# Heading.\r- x # why\r- {id: y}\rgates: []\r",
		"use: # none\n":                    "use: # none\n  # Heading.\n  - x # why\n  - {id: y}\n",
		"version: 1":                       "version: 1\n\nuse:\n  # Heading.\n  - x # why\n  - {id: y}\n",
	} {
		if got, err := withItems(before, "use", added); got != want || err != nil {
			t.Errorf("%q became %q (%v), want %q", before, got, err, want)
		}
	}
}

func TestScriptsAreSeenAfterAnyLineEnd(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		if !hasScripts("# Ours."+end+"scripts:"+end) || hasScripts("use: []"+end+"# scripts:"+end) {
			t.Errorf("lines that end in %q are misread", end)
		}
	}
}
