package replay

import (
	"reflect"
	"runtime"
	"testing"

	"hookmux/config"
	"hookmux/internal/host"
	"hookmux/internal/host/past"
	"hookmux/internal/sys/scope"
)

const rules = `
gates:
  - {id: both, matcher: Bash, when: {command: echo, shell: {program: [git, sleep]}}, deny: No.}
  - {id: either, matcher: Bash, when: {any: [{command: push}, {command: sleep}]}, deny: No.}
  - {id: twice, matcher: Bash, when: {all: [{command: echo}, {not: {command: hi}}]}, deny: No.}
  - {id: negated, matcher: Bash, when: {not: {any: [{command: ls}, {shell: {program: echo}}]}}, deny: No.}
  - {id: all-of-it, matcher: Bash, when: {shell: {program: echo}}, allow: true}
  - {id: proof, on: Stop, when: {reply: '\.', history: {tool: Edit}}, once: session, deny: No.}
nudges:
  - {id: printed, on: PostToolUse, when: {output: h}, context: Seen.}
`

func replayRecorded(t *testing.T, adjust func(*Plan)) *Report {
	t.Helper()
	set, err := config.Compile(config.File{Name: "rules.yaml", Text: rules})
	if err != nil {
		t.Fatal(err)
	}
	plan, err := NewPlan(set, nil, Library{})
	if err != nil {
		t.Fatal(err)
	}
	query := past.Query{Paths: []string{"../../../testdata/transcripts"}}
	stream, err := past.Open(host.TranscriptsFor(host.Default()), scope.Scope{}, query)
	if err != nil {
		t.Fatal(err)
	}
	adjust(plan)
	return Run(plan, stream, Options{Samples: 2})
}

func TestShortcutsChangeNoFigure(t *testing.T) {
	quick := replayRecorded(t, func(*Plan) {})
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	plain := replayRecorded(t, func(p *Plan) {
		for _, to := range p.routes {
			to.verbatim = true
		}
		for _, s := range p.subjects {
			for i := range s.conditions {
				s.conditions[i].suffices, s.conditions[i].alone = false, false
			}
		}
	})
	for i, want := range plain.Rules {
		if got := quick.Rules[i]; !reflect.DeepEqual(got, want) || want.Conditions[0].Matched == 0 {
			t.Errorf("got  %+v\nwant %+v, with a match", got, want)
		}
	}
}
