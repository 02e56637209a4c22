package otlp

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/state/trace"
)

// recordOf names each field by OpenTelemetry's semantic conventions where one fits, and else
// below hookmux.
func recordOf(l *trace.Line, o Options, now time.Time) record {
	var a attributes
	a.text("log.record.uid", strconv.FormatUint(l.Digest(), 16))
	a.text("session.id", l.Session)
	a.text("gen_ai.conversation.id", l.Session)
	a.text("gen_ai.agent.id", l.Agent)
	a.text("gen_ai.agent.name", l.AgentType)
	a.text("gen_ai.tool.name", l.Tool)
	a.text("gen_ai.tool.call.id", l.ToolUseID)
	if faulty(l.Exit) {
		a.text("error.type", string(l.Exit))
	}
	a.text("hookmux.host", l.Host)
	a.text("hookmux.event", l.Event)
	a.text("hookmux.exit", string(l.Exit))
	a.text("hookmux.decision", l.Decision)
	a.number("hookmux.duration_us", l.Micros)
	a.text("hookmux.prompt_id", l.PromptID)
	a.text("hookmux.permission_mode", l.PermissionMode)
	a.text("hookmux.rule_set", l.RuleSet)
	a.number("hookmux.edits", int64(l.Edits))
	a.flag("hookmux.ended_failing", endedFailing(l))
	if o.Subjects {
		a.text("hookmux.subject", l.Subject)
	}
	if o.Reasons {
		a.text("hookmux.error", l.Error)
	}
	var fired []string
	var rules, overrides []value
	for i := range l.Rules {
		r := &l.Rules[i]
		rules = append(rules, ruleOf(r, o))
		if r.Outcome.Hit() || r.Outcome == event.Red {
			fired = append(fired, r.ID)
		}
	}
	for _, override := range l.Overrides {
		var change attributes
		change.text("id", override.ID)
		change.text("change", override.Change)
		overrides = append(overrides, change.value())
	}
	a.texts("hookmux.fired", fired)
	a.list("hookmux.rules", rules)
	a.list("hookmux.overrides", overrides)

	level := severityOf(l)
	what := strings.TrimSpace(cmp.Or(l.Event, "unreadable event") + " " + l.Tool)
	body := what + ": " + cmp.Or(l.Decision, string(l.Exit))
	return record{
		Time: strconv.FormatInt(l.Time.UnixNano(), 10), Observed: strconv.FormatInt(now.UnixNano(), 10),
		Severity: level, SeverityText: level.String(),
		EventName: "hookmux.hook", Body: value{String: body}, Attributes: a,
	}
}

func ruleOf(r *trace.Rule, o Options) value {
	var a attributes
	a.text("id", r.ID)
	a.text("rev", r.Rev)
	a.text("kind", r.Kind)
	a.text("outcome", string(r.Outcome))
	if r.Outcome != event.Exempt || o.Reasons { // there it is the exemption's reason
		a.text("at", r.At)
	}
	a.text("action", r.Action)
	a.number("duration_us", r.Micros)
	a.number("code", int64(r.Code))
	a.number("edits", int64(r.Edits))
	if o.Reasons {
		a.text("reason", r.Reason)
	}
	if o.Subjects {
		a.texts("files", r.Files)
		a.texts("targets", r.Targets)
	}
	return a.value()
}

// faulty reports whether a run ended by a fault, and not for want of anything to do.
func faulty(exit trace.Exit) bool {
	sound := []trace.Exit{trace.OK, trace.NoConfig, trace.UnknownEvent, trace.ByUser}
	return !slices.Contains(sound, exit)
}

func endedFailing(l *trace.Line) bool { return l.Stop != nil && l.Stop.Failing }

func severityOf(l *trace.Line) severity {
	failed := func(r trace.Rule) bool { return r.Outcome == event.Error || r.Outcome == event.Timeout }
	switch {
	case faulty(l.Exit) || l.Error != "" || slices.ContainsFunc(l.Rules, failed):
		return failure
	case l.Decision == event.Deny.String() || l.Decision == event.Ask.String() || endedFailing(l):
		return warning
	}
	return info
}
