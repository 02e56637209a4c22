package forecast

import (
	"os"
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/settings"
	"hookmux/internal/sys/scope"
)

func TestObserves(t *testing.T) {
	sc := &scope.Scope{Root: t.TempDir()}
	for name, code := range map[string]string{
		"guard.sh":  "#!/bin/sh\ngrep -q deploy && exit 2\nexit 0\n",
		"log.sh":    "#!/usr/bin/env bash\nset -eu\ncat >>log\nupload log &>/dev/null || true\n",
		"strict.sh": "#!/bin/bash -e\ncheck >/dev/null\nexit 0\n",
	} {
		if err := os.WriteFile(sc.Root+"/"+name, []byte(code), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	observes := func(hostName, on, line string) bool {
		h, _ := host.Named(hostName)
		kind, _ := event.Lookup(on)
		return Observes(h, settings.Handler{Command: line}, kind, sc)
	}
	for line, want := range map[string]bool{
		"sleep 1; cat >>log":                       true,
		"./log.sh":                                 true,
		"bash -c 'bash log.sh'":                    true,
		"python3 x.py >/dev/null || true":          true,
		"x=$(jq -r .a); notify $x >&2; exit 0":     true,
		"sh guard.sh":                              false,
		"bash -c 'sh guard.sh'":                    false,
		`bash -c "$SCRIPT"`:                        false,
		"./strict.sh":                              false,
		"sh missing.sh":                            false,
		"cd lib; bash log.sh":                      false,
		"python3 x.py || true":                     false,
		"python3 x.py >/dev/null":                  false,
		"check &>/dev/null; exit 0":                false,
		"check >/dev/null; exit":                   false,
		"check >/dev/null; exit $?":                false,
		"set -e; check >/dev/null; exit 0":         false,
		"x=$(check)":                               false,
		"cat answer.json":                          false,
		"cat answer.json >/dev/stdout":             false,
		"{ cat answer.json >&3; } 3>&1 >/dev/null": false,
		"trap 'exit 2' EXIT":                       false,
		"f() { exit 2; }; f >/dev/null || true":    false,
		"test -e x && touch y || { : ${STOP:?}; }": false,
		"if grep -q x >/dev/null; then exit 2; fi": false,
	} {
		if got := observes("claude", event.PostToolUse, line); got != want {
			t.Errorf("%s: got %v", line, got)
		}
	}
	if observes("claude", event.UserPromptSubmit, "sleep 1") {
		t.Error("a hook on a prompt was taken for an observer")
	}
	if observes("gemini", event.PostToolUse, "check >/dev/null || true") {
		t.Error("Gemini CLI reads an answer from stderr too")
	}
}
