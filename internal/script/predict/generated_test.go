package predict

import (
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"
)

var (
	seed   = flag.Uint64("seed", 1, "of the generated scripts")
	rounds = flag.Int("rounds", 1, "how many times as many scripts to generate")
)

// grammar lists the choices of each rule.
type grammar map[string][]string

func loadGrammar(t testing.TB) grammar { return readGrammar(t, "testdata/grammar.txt") }

func readGrammar(t testing.TB, path string) grammar {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	g := grammar{}
	for _, rule := range strings.Split(string(text), "\n== ")[1:] {
		lines := strings.Split(strings.TrimRight(rule, "\n"), "\n")
		g[lines[0]] = lines[1:]
	}
	return g
}

// generate expands a rule. Once it has used up its choices, it takes the first of each rule.
func (g grammar) generate(rule string, choose func(n int) int) string {
	left := 30
	var expand func(rule string) string
	expand = func(rule string) string {
		rest := g[rule][0]
		if left--; left > 0 {
			rest = g[rule][choose(len(g[rule]))]
		}
		var out strings.Builder
		for {
			before, after, found := strings.Cut(rest, "«")
			out.WriteString(before)
			if !found {
				return out.String()
			}
			rule, rest, _ = strings.Cut(after, "»")
			out.WriteString(expand(rule))
		}
	}
	return strings.NewReplacer("⏎", "\n", "∅", "").Replace(expand(rule))
}

// family is a kind of generated script.
type family struct {
	rule, shell, needs string
	count              int // in a quick run; those that start a slow program get fewer
}

func families() []family {
	return []family{
		{"shell", "bash", "bash", 400}, {"shell", "dash", "dash", 400}, {"text tools", "bash", "awk", 400},
		{"jq", "dash", "jq", 60}, {"python", "dash", "python3", 40}, {"node", "dash", "node", 25},
	}
}

func (f family) try(l *lab, g grammar, choose func(int) int) Prediction {
	l.env = append(l.env[:3], []string{"LC_ALL=C", "LC_ALL=C.UTF-8"}[choose(2)])
	script := g.generate(f.rule, choose)
	for tries := 0; f.shell == "dash" && tries < 20 && !posix(script); tries++ {
		script = g.generate(f.rule, choose)
	}
	return l.compare(f.shell, script, g.generate("payload", choose))
}

func posix(script string) bool {
	_, err := syntax.NewParser(syntax.Variant(syntax.LangPOSIX)).Parse(strings.NewReader(script), "")
	lacking := func(word string) bool { return strings.Contains(script, word) }
	return err == nil && !slices.ContainsFunc([]string{"pipefail", "[[", "shopt"}, lacking)
}

func TestGeneratedScripts(t *testing.T) {
	g := loadGrammar(t)
	for _, f := range families() {
		t.Run(f.rule+" in "+f.shell, func(t *testing.T) {
			l, random := newLab(t, f.needs), rand.New(rand.NewPCG(*seed, 0))
			compared, count := 0, f.count**rounds
			for range count {
				if f.try(l, g, random.IntN).Silent {
					compared++
				}
			}
			t.Logf("compared %d of %d", compared, count)
			if compared < count/8 {
				t.Error("the evaluator gives up too often for this test to mean much")
			}
		})
	}
}

// A damaged script is never run: the shell only checks its syntax.
func TestWhatParsesTheShellAcceptsToo(t *testing.T) {
	l, g, random := newLab(t), loadGrammar(t), rand.New(rand.NewPCG(*seed, 1))
	damage := strings.Split("( ) { } ; ;; & | ! \n \" ' ` \\ $ < # [[ ]] fi do in =", " ")
	for i := range 600 * *rounds {
		script := g.generate("stmt", random.IntN)
		at := random.IntN(len(script))
		end := min(len(script), at+random.IntN(3))
		script = script[:at] + " "[:random.IntN(2)] + damage[random.IntN(len(damage))] + script[end:]
		script = "if false; then\n" + script + "\nfi\n"
		shell := []string{"/usr/bin/bash", "/usr/bin/dash"}[i%2]
		l.write("script", script)
		if !Of(l.spec("", shell, "script")).Silent {
			continue
		}
		if output, err := exec.Command(shell, "-n", l.dir+"/script").CombinedOutput(); err != nil || len(output) > 0 {
			t.Errorf("%s rejects\n%s%s", shell, script, output)
		}
	}
}

// The fuzzer makes the grammar's choices, so it cannot write a script that does harm.
func FuzzGeneratedScripts(f *testing.F) {
	g := loadGrammar(f)
	for i := range families() {
		f.Add([]byte{byte(i), 1, 2, 3, 4, 5, 6, 7, 8, 9})
	}
	f.Fuzz(func(t *testing.T, choices []byte) {
		choose := func(n int) (choice int) {
			if len(choices) > 0 {
				choice, choices = int(choices[0])%n, choices[1:]
			}
			return choice
		}
		chosen := families()[choose(len(families()))]
		chosen.try(newLab(t, chosen.needs), g, choose)
	})
}

func BenchmarkGuard(b *testing.B) {
	l := newLab(b, "jq")
	l.write("hook", `#!/usr/bin/env bash
set -euo pipefail
command=$(cat | jq -r '.tool_input.command // empty')
if echo "$command" | grep -qE 'git\s+push\s.*--force'; then exit 2; fi
`)
	for b.Loop() {
		if p := Of(l.spec(bashCall, "/bin/sh", "-c", "./hook")); !p.Silent {
			b.Fatal(p)
		}
	}
}
