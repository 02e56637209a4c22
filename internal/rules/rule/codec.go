package rule

import (
	"encoding/binary"
	"slices"

	"hookmux/internal/rules/pattern"
)

// Encode returns the set in the form that Decode reads. Source is left out.
// The form belongs to one build: it has no version, and its reader must check
// that the bytes are intact.
func (s *Set) Encode() []byte {
	var c codec
	s.recalls = s.Recalls()
	c.head(s)
	for _, r := range s.Rules {
		r.foldWhen()
		var body codec
		body.rule(&r)
		c.record(&r.On, new(false), new(string(body.out)))
	}
	for _, script := range s.Scripts {
		script.foldWhen()
		var body codec
		body.script(&script)
		c.record(&script.On, new(true), new(string(body.out)))
	}
	return c.out
}

func (t *Trigger) foldWhen() {
	if t.When != nil {
		t.When = new(fold(*t.When))
	}
}

// Decode returns a set with only those rules and scripts that are on one of the events.
// Its strings are parts of data, so little is allocated and nothing compiled.
// Some of its conditions are Folded.
func Decode(data string, events Events) *Set {
	c := codec{in: data, reading: true}
	s := &Set{}
	c.head(s)
	var rules, scripts []string
	for c.in != "" {
		var on Events
		var isScript bool
		var body string
		switch c.record(&on, &isScript, &body); {
		case on&events == 0:
			s.whole = data
		case isScript:
			scripts = append(scripts, body)
		default:
			rules = append(rules, body)
		}
	}
	s.Rules = make([]Rule, len(rules))
	for i, body := range rules {
		c.in = body
		c.rule(&s.Rules[i])
	}
	s.Scripts = slices.Grow(s.Scripts, len(scripts))[:len(scripts)]
	for i, body := range scripts {
		c.in = body
		c.script(&s.Scripts[i])
	}
	return s
}

// codec reads or writes. Each type is described once, so the two cannot drift.
type codec struct {
	reading bool
	in      string
	out     []byte
}

func (c *codec) head(s *Set) {
	text(c, &s.Hash)
	number(c, &s.StopBudget)
	number(c, &s.SessionBudget)
	number(c, &s.DrainWait)
	number(c, &s.recalls)
	texts(c, &s.Extended)
	texts(c, &s.Ignored)
	for i := range length(c, &s.Overrides) {
		o := &s.Overrides[i]
		text(c, &o.ID)
		text(c, &o.Change)
		text(c, &o.By)
		text(c, &o.From)
		number(c, &o.On)
	}
	for i := range length(c, &s.Drains) {
		c.drain(&s.Drains[i])
	}
}

// record is an encoded rule or script, with what tells whether it is worth decoding.
func (c *codec) record(on *Events, isScript *bool, body *string) {
	number(c, on)
	c.flag(isScript)
	text(c, body)
}

func (c *codec) trigger(t *Trigger) {
	text(c, &t.ID)
	text(c, &t.Rev)
	number(c, &t.Mode)
	c.flag(&t.Local)
	c.flag(&t.Locked)
	c.flag(&t.SecondHand)
	number(c, &t.On)
	text(c, &t.Matcher.Source)
	c.regex(&t.Matcher.Regex)
	if present(c, &t.When) {
		c.cond(t.When)
	}
	if present(c, &t.Unless) {
		c.cond(t.Unless)
	}
	if present(c, &t.Limits) {
		c.limits(t.Limits)
	}
}

func (c *codec) rule(r *Rule) {
	c.trigger(&r.Trigger)
	number(c, &r.Class)
	for i := range length(c, &r.Actions) {
		c.action(&r.Actions[i])
	}
	text(c, &r.Replaces)
}

func (c *codec) script(s *Script) {
	c.trigger(&s.Trigger)
	text(c, &s.If)
	texts(c, &s.Hosts)
	text(c, &s.Command)
	c.flag(&s.Direct)
	texts(c, &s.Args)
	number(c, &s.Timeout)
	c.flag(&s.FailClosed)
	c.flag(&s.AlwaysStart)
	c.flag(&s.Background)
	c.flag(&s.Budget)
}

func (c *codec) cond(n *Cond) {
	text(c, &n.Op)
	number(c, &n.N)
	texts(c, &n.Words)
	c.regexes(&n.Regex)
	for i := range length(c, &n.Sub) {
		c.cond(&n.Sub[i])
	}
	if present(c, &n.Detail) {
		text(c, &n.Name)
		c.regexes(&n.Except)
		c.flag(&n.Lines)
		c.flag(&n.Prose)
		number(c, &n.Age)
		text(c, &n.Since)
		number(c, &n.Last)
		number(c, &n.AtLeast)
	}
}

func (c *codec) limits(l *Limits) {
	for i := range length(c, &l.Exempt) {
		c.cond(&l.Exempt[i].When)
		text(c, &l.Exempt[i].Reason)
		text(c, &l.Exempt[i].Until)
	}
	text(c, &l.Once)
	number(c, &l.Within)
	text(c, &l.CountPer)
	number(c, &l.At)
	number(c, &l.Every)
}

func (c *codec) action(a *Action) {
	text(c, &a.Verb)
	text(c, &a.Text)
	c.flag(&a.FromFile)
	if present(c, &a.Exec) {
		texts(c, &a.Exec.Commands)
		text(c, &a.Exec.Dir)
		number(c, &a.Exec.Timeout)
		c.flag(&a.Exec.Optional)
	}
	for i := range length(c, &a.Fields) {
		text(c, &a.Fields[i].Name)
		text(c, &a.Fields[i].Value)
		c.flag(&a.Fields[i].JSON)
		c.regex(&a.Fields[i].Replace)
	}
}

func (c *codec) drain(d *Drain) {
	text(c, &d.ID)
	text(c, &d.Rev)
	number(c, &d.Mode)
	texts(c, &d.Files)
	for i := range length(c, &d.Map) {
		text(c, &d.Map[i].From)
		texts(c, &d.Map[i].To)
	}
	text(c, &d.Run)
	text(c, &d.Dir)
	text(c, &d.Nearest)
	number(c, &d.Timeout)
	text(c, &d.Runner)
	if present(c, &d.When) {
		c.cond(d.When)
	}
	if present(c, &d.Unless) {
		c.cond(d.Unless)
	}
	c.flag(&d.Parallel)
	text(c, &d.OnRed)
	c.regexes(&d.Failures)
	c.regexes(&d.NoTests)
	c.regexes(&d.NotStarted)
}

func (c *codec) regexes(list *[]pattern.Regex) {
	for i := range length(c, list) {
		c.regex(&(*list)[i])
	}
}

func (c *codec) regex(r *pattern.Regex) {
	text(c, &r.Source)
	text(c, &r.Needs)
}

func (c *codec) flag(b *bool) {
	n := 0
	if *b {
		n = 1
	}
	number(c, &n)
	*b = n == 1
}

func number[T ~int | ~int32 | ~int64 | ~uint8 | ~uint64](c *codec, n *T) {
	if !c.reading {
		c.out = binary.AppendUvarint(c.out, uint64(*n))
		return
	}
	value, size := binary.Uvarint([]byte(c.in[:min(len(c.in), binary.MaxVarintLen64)]))
	*n, c.in = T(value), c.in[size:]
}

func text[T ~string](c *codec, s *T) {
	n := len(*s)
	if number(c, &n); c.reading {
		*s, c.in = T(c.in[:n]), c.in[n:]
	} else {
		c.out = append(c.out, *s...)
	}
}

func texts[L ~[]string](c *codec, list *L) {
	for i := range length(c, list) {
		text(c, &(*list)[i])
	}
}

// length handles the size of a list, whose items the caller then visits.
func length[L ~[]T, T any](c *codec, list *L) int {
	n := len(*list)
	if number(c, &n); c.reading && n > 0 {
		*list = make(L, n)
	}
	return n
}

// present handles whether a pointer is set; if so the caller visits its value.
func present[T any](c *codec, p **T) bool {
	set := *p != nil
	if c.flag(&set); c.reading && set {
		*p = new(T)
	}
	return set
}
