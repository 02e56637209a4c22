//go:build e2e

package e2e

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-json"

	"hookmux/e2e/rig"
	"hookmux/internal/state/trace"
)

// effect is what a session shows of its hooks. Scripts mark their words with said-.
type effect struct {
	Ran      string // the file that the tool wrote, if it ran
	Requests int
	Heard    string // the marked words that reached the model, sorted
}

type scriptCase struct {
	event   string
	scripts []string
	handler map[string]any // further keys of each handler
	// unlisted makes the call a notebook edit, which needs the user's permission and a read before it.
	unlisted bool
	native   effect
	// muxed is set for a deliberate difference.
	muxed *effect
}

func says(event, members string) string {
	return `echo '{"hookSpecificOutput": {"hookEventName": "` + event + `", ` + members + `}}'`
}

func decides(decision, reason string) string {
	return says("PreToolUse", `"permissionDecision": "`+decision+`", "permissionDecisionReason": "`+reason+`"`)
}

func scriptCases() map[string]scriptCase {
	const (
		pre, post, prompt, stop = "PreToolUse", "PostToolUse", "UserPromptSubmit", "Stop"
		exit2                   = "echo said-no >&2; exit 2"
		halt                    = `echo '{"continue": false, "stopReason": "said-halt"}'`
		once                    = "mkdir spoken 2>/dev/null || exit 0; "
	)
	deny, context := decides("deny", "said-no"), says(pre, `"additionalContext": "said-note"`)
	ran, refused := effect{"original", 2, ""}, effect{"", 2, "said-no"}
	closed := map[string]any{"onFailure": "block"}
	return map[string]scriptCase{
		"silence":             {event: pre, scripts: []string{"true"}, native: ran},
		"silence is no allow": {event: pre, scripts: []string{"true"}, unlisted: true, native: effect{"", 3, ""}},
		"deny":                {event: pre, scripts: []string{deny}, native: refused},
		"deny and exit 1":     {event: pre, scripts: []string{deny + "; exit 1"}, native: refused},
		"deny after text":     {event: pre, scripts: []string{"echo text; " + deny}, native: ran},
		"deny with a null":    {event: pre, scripts: []string{`echo '{"decision": "block", "reason": "said-no", "systemMessage": null}'`}, native: ran},
		"exit 2":              {event: pre, scripts: []string{exit2}, native: refused},
		"exit 2 and allow":    {event: pre, scripts: []string{decides("allow", "said-yes") + ";" + exit2}, native: refused},
		"exit 1":              {event: pre, scripts: []string{"echo said-oops >&2; exit 1"}, native: ran},
		"exit 1 fails closed": {event: pre, scripts: []string{"echo said-no >&2; exit 1"}, handler: closed, native: refused},
		"ask":                 {event: pre, scripts: []string{decides("ask", "said-no")}, native: refused},
		"allow":               {event: pre, scripts: []string{decides("allow", "said-yes")}, unlisted: true, native: effect{"notebook", 3, ""}},
		"defer":               {event: pre, scripts: []string{decides("defer", "said-later")}, native: effect{"", 1, ""}},
		"updatedInput":        {event: pre, scripts: []string{says(pre, `"updatedInput": {"command": "touch rewritten"}`)}, native: effect{"rewritten", 2, ""}},
		"context":             {event: pre, scripts: []string{context}, native: effect{"original", 2, "said-note"}},
		"plain text":          {event: pre, scripts: []string{"echo said-text"}, native: ran},
		"garbage":             {event: pre, scripts: []string{"echo '{said-garbage}'"}, native: ran},
		"timeout":             {event: pre, scripts: []string{deny + "; sleep 30"}, handler: map[string]any{"timeout": 1}, native: ran},
		"halt":                {event: pre, scripts: []string{halt}, native: effect{"original", 1, ""}},
		"halt beside deny":    {event: pre, scripts: []string{halt, deny}, native: effect{"", 1, ""}},
		"garbage beside deny": {event: pre, scripts: []string{"echo '{garbage}'", deny, context, decides("allow", "said-yes")}, native: effect{"", 2, "said-no said-note"}},
		"two denials":         {event: pre, scripts: []string{decides("deny", "said-first"), "sleep 3; " + deny}, native: refused, muxed: &effect{"", 2, "said-first said-no"}},

		"permission allowed": {event: "PermissionRequest", scripts: []string{says("PermissionRequest", `"decision": {"behavior": "allow"}`)}, unlisted: true, native: effect{"notebook", 3, ""}},
		"permission denied":  {event: "PermissionRequest", scripts: []string{says("PermissionRequest", `"decision": {"behavior": "deny", "message": "said-no"}`)}, unlisted: true, native: effect{"", 3, "said-no"}},
		"exit 2 after":       {event: post, scripts: []string{exit2}, native: effect{"original", 2, "said-no"}},
		"text with a prompt": {event: prompt, scripts: []string{"echo said-text"}, native: effect{"original", 2, "said-text"}},
		"prompt refused":     {event: prompt, scripts: []string{exit2}, native: effect{"", 0, ""}},
		"text at the start":  {event: "SessionStart", scripts: []string{"echo said-text"}, native: effect{"original", 2, "said-text"}},
		"stop refused":       {event: stop, scripts: []string{once + exit2}, native: effect{"original", 3, "said-no"}},
		"stop script gone":   {event: stop, scripts: []string{once + "echo 'said-no: No such file' >&2; exit 2"}, native: ran},
		"stop context":       {event: stop, scripts: []string{once + says(stop, `"additionalContext": "said-note"`)}, native: effect{"original", 3, "said-note"}, muxed: &ran},
	}
}

func TestScriptsBehaveAsUnderTheHost(t *testing.T) {
	t.Parallel()
	for name, c := range scriptCases() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got := c.play(c.project(t)); got != c.native {
				t.Errorf("natively: %+v, want %+v", got, c.native)
			}
			p, want := c.project(t), c.native
			if c.muxed != nil {
				want = *c.muxed
			}
			p.run("hookmux", "migrate")
			wantCount(t, p.read(".claude/settings.json"), "sh hook-", 0)
			if got := c.play(p); got != want {
				t.Errorf("under hookmux: %+v, want %+v", got, want)
			}
			ranScript := func(line trace.Line) bool { return line.Event == c.event && len(line.Rules) == len(c.scripts) }
			if !slices.ContainsFunc(p.trace(), ranScript) {
				t.Error("the scripts' run is not in the trace")
			}
		})
	}
}

// project has the case's scripts in its settings.
func (c scriptCase) project(t *testing.T) project {
	p := newProject(t, "")
	var handlers []map[string]any
	for i, script := range c.scripts {
		file := "hook-" + string(rune('a'+i)) + ".sh"
		p.must(p.Write(file, script+"\n"))
		handler := map[string]any{"type": "command", "command": "sh " + file}
		maps.Copy(handler, c.handler)
		handlers = append(handlers, handler)
	}
	settings, err := json.Marshal(map[string]any{"hooks": map[string]any{c.event: []any{map[string]any{"hooks": handlers}}}})
	p.must(err)
	p.must(p.Write(".claude/settings.json", string(settings)))
	return p
}

func (c scriptCase) play(p project) (got effect) {
	const notebook = "a.ipynb"
	p.must(p.Write(notebook, `{"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": []}`))
	calls := []rig.Reply{rig.Bash("touch original")}
	if c.unlisted {
		insert := rig.Input{"notebook_path": p.Path(notebook), "edit_mode": "insert", "cell_type": "code", "new_source": "inserted"}
		calls = []rig.Reply{rig.Read(p.Path(notebook)), rig.Call("NotebookEdit", insert)}
	}
	s := p.play(rig.Scenario{Prompts: []string{"Go."}, Replies: calls})
	if strings.Contains(p.read(notebook), "inserted") {
		got.Ran = "notebook"
	}
	for _, file := range []string{"original", "rewritten"} {
		if p.exists(file) {
			got.Ran += file
		}
	}
	if got.Requests = len(s.Requests); got.Requests > 0 {
		heard := regexp.MustCompile(`said-\w+`).FindAllString(s.Requests[got.Requests-1].Text(), -1)
		slices.Sort(heard)
		got.Heard = strings.Join(slices.Compact(heard), " ")
	}
	return got
}
