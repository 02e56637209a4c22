package trace

import (
	"os"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/sys/disk"
	"hookmux/internal/text"
)

// Append writes one line to the trace in the directory state. It masks secrets,
// shortens text and writes home as ~. The run that fills a file also rotates it.
func Append(state, home string, line *Line) error {
	size, err := disk.Append(Path(state), encode(line, home))
	if err != nil {
		_ = disk.Touch(gapPath(state))
		return err
	}
	if bound, _ := Bound(os.Getenv(SizeVariable)); size >= bound/parts {
		return rotate(state, bound)
	}
	return nil
}

// encode follows the tags of Line. It uses no reflection and, for the usual line, one allocation.
func encode(l *Line, home string) []byte {
	const usualHead, usualRule = 640, 96
	o := make(event.Object, 0, usualHead+usualRule*len(l.Rules))
	name := func(key, value string) { o.Text(key, text.Head(value, maxName)) }
	var clock [len(`"2006-01-02T15:04:05.000Z"`)]byte

	o.Int("v", Version)
	o.JSON("ts", string(appendTime(clock[:0], l.Time)))
	o.AnyText("session_id", text.Head(l.Session, maxName))
	o.AnyText("event", text.Head(l.Event, maxName))
	name("tool", l.Tool)
	name("exit", string(l.Exit))
	name("decision", l.Decision)
	o.Int("us", l.Micros)
	name("run_id", l.Run)
	name("host", l.Host)
	name("rule_set", l.RuleSet)
	name("agent_id", l.Agent)
	name("agent_type", l.AgentType)
	name("prompt_id", l.PromptID)
	name("tool_use_id", l.ToolUseID)
	name("permission_mode", l.PermissionMode)
	o.Text("subject", subject(l, home))
	o.Text("error", brief(l.Error, home, maxReason))
	o.NonZero("edits", int64(l.Edits))
	o.NonZero("queued", int64(l.Queued))
	o.NonZero("delivered", int64(l.Delivered))
	o.Flag("skill", l.Skill)
	if l.Stop != nil {
		o.Nested("stop", func() { l.Stop.encode(&o) })
	}
	if len(l.Overrides) > 0 {
		o.Objects("overrides", len(l.Overrides), func(i int) { l.Overrides[i].encode(&o, home) })
	}
	o.Objects("rules", len(l.Rules), func(i int) { l.Rules[i].encode(&o, home) })
	return o.Line()
}

// appendTime writes a JSON string: RFC 3339 in UTC, to the millisecond. That layout has a
// short path in package time, which one with a fraction has not.
func appendTime(b []byte, t time.Time) []byte {
	t = t.UTC()
	b = t.AppendFormat(append(b, '"'), time.RFC3339)
	ms := t.Nanosecond() / int(time.Millisecond)
	b = append(b[:len(b)-1], '.', byte('0'+ms/100), byte('0'+ms/10%10), byte('0'+ms%10))
	return append(b, 'Z', '"')
}

func (s *Stop) encode(o *event.Object) {
	o.Int("spent", int64(s.Spent))
	o.Int("budget", int64(s.Budget))
	o.Flag("failing", s.Failing)
}

func (v *Override) encode(o *event.Object, home string) {
	o.AnyText("id", v.ID)
	o.Text("change", v.Change)
	o.Text("by", brief(v.By, home, maxName))
}

func (r *Rule) encode(o *event.Object, home string) {
	o.AnyText("id", r.ID)
	o.Text("kind", r.Kind)
	o.Text("outcome", string(r.Outcome))
	o.Text("at", text.Head(r.At, maxName))
	o.Text("rev", r.Rev)
	o.Text("action", r.Action)
	o.Text("reason", Reason(r.Reason, home))
	o.Text("sentence", brief(r.Sentence, home, maxSubject))
	o.Text("replaces", r.Replaces)
	o.NonZero("us", r.Micros)
	o.NonZero("code", int64(r.Code))
	o.JSON("files", pathList(r.Files, home))
	o.JSON("targets", pathList(r.Targets, home))
	o.NonZero("edits", int64(r.Edits))
}

// pathList returns the first few paths as JSON, or "" if there are none.
func pathList(paths []string, home string) string {
	if len(paths) == 0 {
		return ""
	}
	return event.List(paths[:min(len(paths), maxPaths)], func(path string) string {
		return event.Quote(brief(path, home, maxName))
	})
}
