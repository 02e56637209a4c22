package stats

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/scope"
)

func TestAnExportAsPeopleSaveItGivesTheSameFigures(t *testing.T) {
	sc := write(t, []trace.Line{
		{Run: "a", Event: "PreToolUse", Subject: "é <", Rules: []trace.Rule{{ID: "g", Outcome: event.Fired}}},
		{Run: "b", Event: "PreToolUse", Rules: []trace.Rule{{ID: "g", Outcome: event.NoMatch}}},
	})
	clean := string(must(os.ReadFile(trace.Path(sc.State))))
	merge := func(saved string) *Report {
		paths := []string{"-", trace.Path(sc.State)}
		return must(Merge(scope.Scope{}, &rule.Set{}, Query{}, paths, strings.NewReader(saved)))
	}
	want := merge(clean)
	if want.Runs != 2 || want.Files[1].Duplicates != 2 || want.Rules[0].Files["-"] != (Share{2, 1, 0.5}) {
		t.Fatalf("got\n%s", want.Page().Text())
	}
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, saved := range map[string]string{
		"with a mark":        "\uFEFF" + windows,
		"by PowerShell":      must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)),
		"with empty lines":   "\n" + strings.ReplaceAll(clean, "\n", "\n\n"),
		"with no last break": strings.TrimSpace(clean),
		"written again":      strings.NewReplacer("é <", `\u00e9 \u003c`, `":`, `": `).Replace(clean),
	} {
		if got := merge(saved); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got\n%s", name, got.Page().Text())
		}
	}
}

func TestFilesWithOneNameAreToldApart(t *testing.T) {
	got := names([]string{"a/trace.jsonl", "b/trace.jsonl", "x/ops.jsonl", "x/ops.jsonl", ".jsonl"})
	if want := []string{"a/trace.jsonl", "b/trace.jsonl", "ops", "ops", ".jsonl"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestFiguresByHostAndStartsSaved(t *testing.T) {
	script := func(at string) trace.Rule {
		return trace.Rule{ID: "s", Kind: trace.ScriptKind, Outcome: event.Silent, At: at, Micros: 100}
	}
	fired := trace.Rule{ID: "g", Outcome: event.Fired}
	sc := write(t, []trace.Line{
		{Event: "PreToolUse", Rules: []trace.Rule{fired, script("")}},
		{Event: "PreToolUse", Host: "claude", Rules: []trace.Rule{{ID: "g"}, script(trace.Predicted)}},
		{Event: "PreToolUse", Host: "claude", Rules: []trace.Rule{{ID: "g"}, script(trace.Predicted)}},
		{Event: "PreToolUse", Host: "gemini", Tool: "other", Skill: true, Subject: "review", Rules: []trace.Rule{fired}},
	})
	r := report(sc)
	if want := (shares{"claude": {3, 1, 1.0 / 3}, "gemini": {1, 1, 1}}); !reflect.DeepEqual(r.Rules[0].Hosts, want) {
		t.Errorf("got %v", r.Rules[0].Hosts)
	}
	if s := r.Scripts[0]; s.Runs != 1 || s.Predicted != 2 || s.Spared != 0 {
		t.Errorf("got %+v", s)
	}
	only := must(Read(sc, &rule.Set{}, Query{Host: "gemini"}))
	if only.Runs != 1 || len(only.Scripts) != 0 || only.Skills[0].Calls != 1 {
		t.Errorf("got\n%s", only.Page().Text())
	}
}
