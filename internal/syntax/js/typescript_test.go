package js

import (
	"os"
	"strings"
	"testing"
)

// calls returns the names of the functions that a program calls, in the order written.
func calls(program *Program) string {
	var names []string
	for n := range program.Body.All() {
		if (n.Kind == Call || n.Kind == New) && n.X.Kind == Name {
			names = append(names, n.X.Text)
		}
	}
	return strings.Join(names, " ")
}

func TestTypeScriptKeepsEachCall(t *testing.T) {
	text, err := os.ReadFile("testdata/typescript.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		want, source, found := strings.Cut(strings.TrimSuffix(line, "\n"), " ← ")
		if !found {
			continue
		}
		source = strings.ReplaceAll(source, "⏎", "\n")
		if program, err := Parse(source, TypeScript); err != nil {
			t.Errorf("%s: %v", source, err)
		} else if got := calls(program); got != want {
			t.Errorf("%s: calls %q, want %q", source, got, want)
		}
	}
}

func TestEachModuleIsTypeScript(t *testing.T) {
	for _, s := range samples(t) {
		if _, err := Parse(s.Source, TypeScript); s.valid && s.Goal == Module && err != nil {
			t.Errorf("%s: %v", s.Source, err)
		}
	}
}

func TestAmbiguousTypesAreBounded(t *testing.T) {
	for _, source := range []string{
		"a" + strings.Repeat("<(b", 300) + strings.Repeat(")", 300),
		strings.Repeat("a<[/#/];", 1000),
	} {
		if _, err := Parse(source, TypeScript); err == nil {
			t.Errorf("%.20s was accepted", source)
		}
	}
}
