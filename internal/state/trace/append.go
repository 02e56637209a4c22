package trace

import (
	"os"
	"strconv"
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

// encode uses no reflection and, for the usual line, one allocation.
func encode(l *Line, home string) []byte {
	const usualHead, usualRule = 640, 96
	b := make(object, 0, usualHead+usualRule*len(l.Rules))
	b = strconv.AppendInt(append(b, lineStart...), Version, 10)
	b = append(appendTime(append(b, `,"ts":"`...), l.Time), '"')
	b = event.AppendString(b.key("session_id"), text.Head(l.Session, maxName))
	b = event.AppendString(b.key("event"), text.Head(l.Event, maxName))
	b = b.name("tool", l.Tool).name("exit", string(l.Exit)).name("decision", l.Decision)
	b = strconv.AppendInt(b.key("us"), l.Micros, 10)
	b = b.name("run_id", l.Run).name("host", l.Host)
	b = b.name("rule_set", l.RuleSet).name("agent_id", l.Agent).name("agent_type", l.AgentType)
	b = b.name("prompt_id", l.PromptID).name("tool_use_id", l.ToolUseID).name("permission_mode", l.PermissionMode)
	b = b.text("subject", subject(l, home)).text("error", brief(l.Error, home, maxReason))
	b = b.number("edits", int64(l.Edits)).number("queued", int64(l.Queued)).number("delivered", int64(l.Delivered))
	if l.Skill {
		b = append(b, `,"skill":true`...)
	}
	if l.Stop != nil {
		b = b.stop(l.Stop)
	}
	b = append(b.overrides(l.Overrides, home), `,"rules":[`...)
	for i := range l.Rules {
		if i > 0 {
			b = append(b, ',')
		}
		b = b.rule(&l.Rules[i], home)
	}
	return append(b, "]}\n"...)
}

// appendTime writes RFC 3339 in UTC, to the millisecond.
func appendTime(b []byte, t time.Time) []byte {
	t = t.UTC()
	b = t.AppendFormat(b, time.RFC3339)
	ms := t.Nanosecond() / int(time.Millisecond)
	return append(b[:len(b)-1], '.', byte('0'+ms/100), byte('0'+ms/10%10), byte('0'+ms%10), 'Z')
}

// object is a JSON object that already has a member. Its methods add another,
// unless the value is empty.
type object []byte

func (b object) key(name string) object {
	return append(append(append(b, ',', '"'), name...), '"', ':')
}

func (b object) text(name, value string) object {
	if value == "" {
		return b
	}
	return event.AppendString(b.key(name), value)
}

func (b object) name(name, value string) object { return b.text(name, text.Head(value, maxName)) }

func (b object) number(name string, value int64) object {
	if value == 0 {
		return b
	}
	return strconv.AppendInt(b.key(name), value, 10)
}

func (b object) paths(name string, paths []string, home string) object {
	if len(paths) == 0 {
		return b
	}
	b = append(b.key(name), '[')
	for _, path := range paths[:min(len(paths), maxPaths)] {
		b = append(event.AppendString(b, brief(path, home, maxName)), ',')
	}
	return append(b[:len(b)-1], ']')
}

func (b object) stop(s *Stop) object {
	b = strconv.AppendInt(append(b, `,"stop":{"spent":`...), int64(s.Spent), 10)
	b = strconv.AppendInt(b.key("budget"), int64(s.Budget), 10)
	if s.Failing {
		b = append(b, `,"failing":true`...)
	}
	return append(b, '}')
}

func (b object) overrides(overrides []Override, home string) object {
	if len(overrides) == 0 {
		return b
	}
	b = append(b.key("overrides"), '[')
	for _, o := range overrides {
		b = event.AppendString(append(b, `{"id":`...), o.ID)
		b = append(b.text("change", o.Change).text("by", brief(o.By, home, maxName)), '}', ',')
	}
	return append(b[:len(b)-1], ']')
}

func (b object) rule(r *Rule, home string) object {
	b = event.AppendString(append(b, `{"id":`...), r.ID)
	b = b.text("kind", r.Kind).text("outcome", string(r.Outcome)).name("at", r.At).text("rev", r.Rev)
	b = b.text("action", r.Action).text("reason", brief(r.Reason, home, maxReason))
	b = b.text("sentence", brief(r.Sentence, home, maxSubject)).text("replaces", r.Replaces)
	b = b.number("us", r.Micros).number("code", int64(r.Code))
	b = b.paths("files", r.Files, home).paths("targets", r.Targets, home).number("edits", int64(r.Edits))
	return append(b, '}')
}
