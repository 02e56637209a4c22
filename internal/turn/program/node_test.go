package program

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestWhatATestScriptGivesItsRunner(t *testing.T) {
	for script, want := range map[string]string{
		"jest --watch -c a.js -i":                   "jest -c=a.js -i",
		"A=1 lint && TZ=UTC npx jest":               "TZ=UTC jest",
		"export A='1 2'; B=$OTHER jest":             "A=1 2 jest",
		`NODE_OPTIONS="$NODE_OPTIONS --b" jest`:     "NODE_OPTIONS=--a --b jest",
		"cross-env A=1 npm run unit":                "A=1 B=2 jest --config=u.js",
		"node --b node_modules/jest/bin/jest.js -i": "node --b node_modules/jest/bin/jest.js -i",
		"A=1 mocha -c x":                            "jest",
		"npm test":                                  "jest",
		"jest '":                                    "jest",
	} {
		x := execution{Job: Job{Line: "jest {args}", Dir: t.TempDir(), Env: []string{"NODE_OPTIONS=--a"}}}
		manifest := `{"scripts": {"unit": "B=2 jest --config=u.js", "test": ` + strconv.Quote(script) + `}}`
		if err := os.WriteFile(x.Dir+"/package.json", []byte(manifest), 0o600); err != nil {
			t.Fatal(err)
		}
		flags := x.followTestScript("jest", "-c= --config= -i")
		start := strings.Fields(strings.TrimSuffix(x.Line, "{args}"))
		if got := strings.Join(slices.Concat(x.Env[1:], start, flags), " "); got != want {
			t.Errorf("%s gives %q, want %q", script, got, want)
		}
	}
}
