package config

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"hookmux/internal/rules/rule"
)

func mustCompile(t *testing.T, main string, local ...string) *rule.Set {
	t.Helper()
	files := []File{{Name: "f.yaml", Text: main}}
	for _, text := range local {
		files = append(files, File{Name: "l.yaml", Text: text, Local: true})
	}
	set, err := Compile(files...)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func checkForm(t *testing.T, err error) {
	t.Helper()
	form := regexp.MustCompile(`^f\.yaml:[1-9]\d*:[1-9]\d*: \PC.*(; .+|…)$`)
	for line := range strings.SplitSeq(err.Error(), "\n") {
		if !form.MatchString(line) {
			t.Errorf("not file:line:col: cause; next step: %q", line)
		}
	}
}

func TestFileWithoutRulesIsValid(t *testing.T) {
	for _, text := range []string{"", "\n", "# nothing yet", "---\n", "version: 1\nuse:\ngates:\nnudges: []\n", "{}",
		"{use: {}, gates: {}, nudges: {}, drain: {}, scripts: {}}"} {
		if set := mustCompile(t, text); !reflect.DeepEqual(set, &rule.Set{StopBudget: 3, DrainWait: 2 * time.Minute}) {
			t.Errorf("%q gives %+v", text, set)
		}
	}
}

func TestSpellingsOfOneRuleCompileAlike(t *testing.T) {
	clean := gate("matcher: Bash", "when:", "  shell: {program: [npm]}", "  env: {A: ['010'], B: ['no']}",
		"deny: Pas ça.")
	wide := "\xff\xfe"
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide += string([]byte{byte(unit), byte(unit >> 8)})
	}
	logic := func(t *testing.T, text string) rule.Rule {
		r := mustCompile(t, text).Rules[0]
		r.Source = nil
		return r
	}
	for name, text := range map[string]string{
		"byte-order mark":  "\uFEFF" + clean,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":           wide,
		"no final newline": strings.TrimSpace(clean),
		"markers":          "---\n" + clean + "---\n# the end\n",
		"comments and why": strings.ReplaceAll(clean, "\n", "\t# note\n") + "    why: Because.\n",
		"lines with a tab": strings.ReplaceAll(clean, "\n", "\n\t\n"),
		"order, no lists": "gates: {deny: Pas ça., when: {env: {B: no, A: 010}, shell: {program: npm}}, " +
			"matcher: Bash, id: g}",
		"anchors": "x-base: &base {matcher: Bash, deny: other}\nx-npm: &npm {program: npm}\n" +
			gate("<<: *base", "when: {shell: *npm, env: {A: 010, B: no}}", "deny: Pas ça."),
	} {
		t.Run(name, func(t *testing.T) {
			if got, want := logic(t, text), logic(t, clean); !reflect.DeepEqual(got, want) {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
		})
	}
}

func TestRevisionFollowsTheLogicAlone(t *testing.T) {
	rev := func(text string) string { return mustCompile(t, text).Rules[0].Rev }
	base := rev(gate("when: {command: a}", "deny: x"))
	got := rev(gate("when: {command: a}", "deny: x", "mode: shadow", "examples: {command: a, expect: deny}"))
	if got != base || len(got) != 6 {
		t.Errorf("mode or examples changed %s to %s", base, got)
	}
	if rev(gate("when: {command: b}", "deny: x")) == base || rev(gate("when: {command: a}", "ask: x")) == base {
		t.Error("another logic has the same revision")
	}
	plain := rev("use: force-push")
	if plain != rev("use: {id: force-push, mode: shadow}") ||
		plain == rev("use: {id: force-push, unless: {command: a}}") {
		t.Error("a built-in's revision must follow its exceptions, and not its mode")
	}
}

func TestLocalFileAddsReplacesAndRemodes(t *testing.T) {
	set := mustCompile(t,
		"stop_budget: 5\nuse: [{id: force-push, unless: {command: a}}, go-test]\n"+
			"gates: [{id: a, deny: main}, {id: b, deny: main}]",
		"stop_budget: 0\nuse: [{id: force-push, mode: shadow}, {id: b, mode: off}, {id: go-test, timeout: 90}]\n"+
			"gates: [{id: c, ask: x}, {id: a, ask: local}]")
	var got []string
	for _, r := range set.Rules {
		got = append(got, r.ID+" "+r.Mode.String()+" "+string(r.Verb()))
	}
	want := []string{"force-push shadow deny", "a enforce ask", "b off deny", "c enforce ask"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if set.StopBudget != 0 || set.Rules[0].Unless == nil ||
		!set.Rules[1].Local || set.Rules[2].Local || set.Drains[0].Timeout != 90*time.Second {
		t.Errorf("got %+v", set)
	}
}

func TestCopyTakesTheBuiltinsPlace(t *testing.T) {
	set := mustCompile(t, "use: force-push\ngates: {id: force-push, ask: Mine.}")
	if len(set.Rules) != 1 || set.Rules[0].Verb() != rule.Ask || set.Rules[0].Source.Builtin {
		t.Errorf("got %+v", set.Rules)
	}
}

func TestCheapConditionsComeFirst(t *testing.T) {
	set := mustCompile(t, gate("when: {git: {changed: a, branch: b}, history: {last: 1}, any: [{command: a}, "+
		"{path: b}], env: {A: b}}", "deny: x"))
	var got []rule.Op
	for _, sub := range set.Rules[0].When.Sub {
		got = append(got, sub.Op)
	}
	if want := []rule.Op{"env", rule.Any, "git.branch", rule.History, "git.changed"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestActions(t *testing.T) {
	for text, want := range map[string]rule.Action{
		gate("allow: true"):                        {Verb: rule.Allow},
		gate("deny: |", "  Two", "  lines."):       {Verb: rule.Deny, Text: "Two\nlines."},
		gate("deny: awk '{print}' {{flie}} {foo}"): {Verb: rule.Deny, Text: "awk '{print}' {{flie}} {foo}"},
		gate("ask: {file: why.md}"):                {Verb: rule.Ask, Text: "why.md", FromFile: true},
		gate("check: [a, b]"): {
			Verb: rule.Check, Exec: &rule.Exec{Commands: []string{"a", "b"}, Timeout: time.Minute},
		},
		nudge("on: SessionEnd", "run: a"): {
			Verb: rule.Run, Exec: &rule.Exec{Commands: []string{"a"}, Timeout: 15 * time.Second},
		},
		gate("rewrite: {a: 1, b: '1', c: false}"): {Verb: rule.Rewrite, Fields: []rule.Setting{
			{Name: "a", Value: "1", JSON: true}, {Name: "b", Value: "1"}, {Name: "c", Value: "false", JSON: true},
		}},
	} {
		if got := mustCompile(t, text).Rules[0].Actions[0]; !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngot  %+v %+v\nwant %+v %+v", text, got, got.Exec, want, want.Exec)
		}
	}
}

func TestScriptCommandIsNoTemplate(t *testing.T) {
	const text = "scripts: {id: s, command: 'a {flie}', args: [], timeout: 1.5, on_failure: block}"
	want := rule.Invocation{
		Command: "a {flie}", Direct: true, Timeout: 1500 * time.Millisecond, FailClosed: true,
	}
	if got := mustCompile(t, text).Scripts[0].Invocation; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func FuzzCompile(f *testing.F) {
	for _, test := range faultyFiles() {
		if len(test.yaml) < 300 {
			f.Add(test.yaml)
		}
	}
	jobs, _ := filepath.Glob("../docs/jobs/*.yaml")
	for _, path := range jobs {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		set, err := Compile(File{Name: "f.yaml", Text: text})
		if err != nil {
			checkForm(t, err)
			return
		}
		for _, r := range set.Rules {
			if r.ID == "" || r.On == 0 || len(r.Actions) == 0 {
				t.Errorf("incomplete rule %+v", r)
			}
		}
	})
}
