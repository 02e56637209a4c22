package yamldoc

import (
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	step := &Shape{Name: "step", Keys: []Key{
		{Name: "run", Shape: Text.One(), Required: true},
		{Name: "timeout", Shape: Duration.One()},
	}}
	file := &Shape{Spare: "x-", Keys: []Key{
		{Name: "mode", Shape: Choice("mode", "enforce", "off")},
		{Name: "tries", Shape: Positive.One()},
		{Name: "until", Shape: Date.One()},
		{Name: "env", Shape: &Shape{Values: AnyText.One()}},
		{Name: "steps", Shape: step.Some()},
	}}
	for source, want := range map[string]string{
		"{mode: off, tries: 1, until: 2030-12-31}": "",
		"steps: [{run: a}, {run: b, timeout: 1m}]": "",
		"steps: {run: a}":                          "",
		"env: {A: , B: 1}":                         "",
		"x-anchors: [any, {thing: 1}]":             "",

		"mode: false":                   `f:1:7: unknown mode "false"; did you mean "off"?`,
		"mdoe: off":                     `f:1:1: unknown key "mdoe"; did you mean "mode"?`,
		"run: a":                        `f:1:1: unknown key "run"; it belongs under "steps"`,
		"steps: {run: a, tries: 1}":     `f:1:17: unknown key "tries"; it belongs one level up`,
		"steps: {run: a, b}":            `f:1:17: unknown key "b"; inside { } a comma ends a value`,
		"steps: {timeout: 1}":           `f:1:8: "run" is missing`,
		"steps: {run: a, timeout: 0}":   `f:1:26: "timeout" cannot be "0"`,
		"steps: {run: {file}}":          "f:1:14: YAML takes {file} for a mapping",
		"steps: {run: null}":            "f:1:14: YAML reads null as no value",
		"steps: []":                     `f:1:8: "steps" is empty`,
		"tries: [1]":                    `f:1:8: "tries" cannot be a list`,
		"{tries: 0, until: 2030-02-30}": "from 1 up\n" + `f:1:19: "until" cannot be`,
	} {
		got := ""
		if err := file.Check(parse(t, source)); err != nil {
			got = err.Error()
		}
		if (got == "") != (want == "") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestFaultsAreFewAndNotRepeated(t *testing.T) {
	var faults Faults
	for line := range 100 {
		faults.Add(Position{"f", line/2 + 1, 1}, "wrong")
	}
	lines := strings.Split(faults.Err().Error(), "\n")
	if len(lines) != 21 || !strings.HasPrefix(lines[20], "f:21:1: there are more faults") {
		t.Errorf("got %q", lines)
	}
}
