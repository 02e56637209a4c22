package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
)

var _ = register(&historyCondition)

var historyCondition = condition{
	op: rule.History, doc: "Tool calls that this agent has finished.",
	levels: onEvent, shape: historyShape,
	cost: costDisk + 2, compile: compileHistory, judge: (*evaluation).history, show: showHistory,
}

func historyShape(g grammar) *shape {
	return &shape{Name: "history", Keys: slices.Concat(g.pastCall.Keys, []yamldoc.Key{
		{
			Name: "since", Shape: yamldoc.Choice("starting point", rule.SinceSession, rule.SincePrompt, rule.SinceEdit),
			Doc: "Look back to the start of the session (the default), the last prompt or the last edit.",
		},
		{Name: "ignore", Shape: textsShape(g), Doc: "With since: edit, globs for files whose edits do not count."},
		{Name: "until", Shape: g.pastCall.Some(), Doc: "Look back no further than the latest call that fits this."},
		{Name: "last", Shape: yamldoc.Positive.One(), Doc: "Look at only so many of the latest calls."},
		{Name: "at_least", Shape: yamldoc.Positive.One(), Doc: "So many calls must match. The default is 1."},
	})}
}

func compileHistory(k clause) rule.Cond {
	n := k.value
	call := k.allOf(n, site{})
	d := &rule.Detail{
		Since: cmp.Or(rule.Since(n.Get("since").Text()), rule.SinceSession),
		Last:  n.Get("last").Int(), AtLeast: max(n.Get("at_least").Int(), 1),
	}
	if d.Last > 0 && d.AtLeast > d.Last {
		k.Add(n.Get("at_least").At, `the last %d calls can never hold %d matches; raise "last"`, d.Last, d.AtLeast)
	}
	cond := rule.Cond{Sub: []rule.Cond{call}, Detail: d}
	if until := n.Get("until"); until != nil {
		cond.Sub = append(cond.Sub, join(rule.Any, k.each(until, site{})))
	}
	if ignore := n.Get("ignore"); ignore != nil {
		cond.Words = k.Globs(ignore)
		if d.Since != rule.SinceEdit {
			k.Add(ignore.KeyAt, `"ignore" names edits that do not count, so it needs "since: edit"`)
		}
	}
	return cond
}

func showHistory(c *rule.Cond) string {
	keys := Describe(c.Sub[0])
	if c.Since != rule.SinceSession {
		keys += ", since: " + string(c.Since)
	}
	if len(c.Words) > 0 {
		keys += ", ignore: " + Listed(c.Words)
	}
	if len(c.Sub) > 1 {
		keys += ", until: {" + Describe(c.Sub[1]) + "}"
	}
	if c.Last > 0 {
		keys += ", last: " + strconv.Itoa(c.Last)
	}
	if c.AtLeast > 1 {
		keys += ", at_least: " + strconv.Itoa(c.AtLeast)
	}
	return "{" + strings.TrimPrefix(keys, ", ") + "}"
}

// worthSummarizing is how many entries a condition must have judged for its Summary to be kept.
const worthSummarizing = 16

// history holds if enough of the agent's past tool calls satisfy the condition.
// Each is judged as the event that it was, by this same evaluator. It looks back
// only as far as the condition's Summary, so its cost does not grow with the session.
func (ev *evaluation) history(c *rule.Cond, _ *command.Command) Truth {
	memory, agent := ev.world.Memory, ev.Event.Agent
	var before, now Summary
	if c.Last == 0 {
		before = memory.Summary(agent, c)
	}
	wanted, seen := max(c.AtLeast, 1), 0
	for entry := range memory.History(agent) {
		if before.endsAt(entry) {
			now.Found += before.Found
			break
		}
		seen++
		if seen == 1 {
			now.Offset, now.Time = entry.Offset, entry.Time
		}
		v := ev.reading(c, entry, seen)
		if v.matches {
			now.Found++
		}
		if now.Found == wanted || v.final || seen == c.Last {
			break
		}
	}
	if c.Last == 0 && seen >= worthSummarizing {
		memory.Summarize(agent, c, now)
	}
	return truth(now.Found >= wanted)
}

// Summarize brings the Summary of each of a set's history conditions up to date,
// so that one which is seldom asked does not then have the whole session to judge.
func (s *Situation) Summarize(set *rule.Set) {
	for _, cond := range set.Histories() {
		if cond.Last == 0 {
			s.Probe(cond)
		}
	}
}

// reading is what a history condition makes of one entry. A Scratch keeps it,
// so that a replay judges each entry once.
type reading struct {
	cond    *rule.Cond
	matches bool
	final   bool // the condition looks no further back
}

func (ev *evaluation) reading(c *rule.Cond, entry Entry, age int) *reading {
	if entry.readings == nil {
		entry.readings = new([]reading)
	}
	known := *entry.readings
	for i := range known {
		if known[i].cond == c {
			return &known[i]
		}
	}
	v := reading{cond: c, final: c.Since == rule.SincePrompt && entry.Tool == ""}
	if entry.Tool == "" {
		v.matches = c.Sub[0].Find(func(c *rule.Cond) bool { return c.Op == rule.Prompt }) != nil &&
			ev.revivePrompt(entry).Probe(&c.Sub[0]) == Yes
	} else {
		past := ev.recall(entry, age)
		v.final = c.Since == rule.SinceEdit && (entry.Edited || past.editsProject(c.Words))
		// A line that edits may also test, so it belongs to the time since itself.
		v.matches = (!v.final || past.Event.Class == event.Shell) && past.Probe(&c.Sub[0]) == Yes
		v.final = v.final || len(c.Sub) > 1 && past.Probe(&c.Sub[1]) == Yes
	}
	*entry.readings = append(known, v)
	return &(*entry.readings)[len(known)]
}

// recall returns the call for an entry, the newest having age 1. Conditions
// share the recent ones, so that a shell line is analysed once for all of them.
func (s *Situation) recall(entry Entry, age int) *Situation {
	const shared = 256
	if age > shared {
		return s.revive(entry)
	}
	if missing := age - len(s.past); missing > 0 {
		s.past = append(s.past, make([]*Situation, missing)...)
	}
	// Another process may have added to the history since the last condition looked.
	if past := s.past[age-1]; past == nil || !entry.is(past) {
		s.past[age-1] = s.revive(entry)
	}
	return s.past[age-1]
}

func (entry *Entry) is(past *Situation) bool {
	e := past.Event
	return e.Tool == entry.Tool && e.Command == entry.Command && e.Path == entry.Path && e.Cwd == entry.Cwd &&
		e.Failed() == entry.Failed && past.pending == entry.Pending && past.said == entry.Said &&
		len(e.Files) <= 1 && entry.Others == nil
}

func (s *Situation) revive(entry Entry) *Situation {
	name := event.PostToolUse
	if entry.Failed {
		name = event.PostToolUseFailure
	}
	kind, _ := event.Lookup(name)
	e := &event.Event{Kind: kind, Cwd: entry.Cwd}
	e.Tool, e.ToolType, e.Command = entry.Tool, s.world.Hosts.Tool(entry.Tool), entry.Command
	if entry.Tool == DrainTool {
		e.Class = event.Shell
	}
	e.Touch(entry.Path, e.Class.Access())
	for _, path := range entry.Others {
		e.Touch(path, event.Writes)
	}
	past := s.with(e)
	past.pending, past.said = entry.Pending, entry.Said
	return past
}

func (s *Situation) revivePrompt(entry Entry) *Situation {
	kind, _ := event.Lookup(event.UserPromptSubmit)
	return s.with(&event.Event{Kind: kind, Prompt: entry.Prompt})
}

// editsProject reports whether the call writes a file of the project that is not ignored.
func (s *Situation) editsProject(ignored pattern.Globs) bool {
	ev := evaluation{Situation: s}
	return slices.ContainsFunc(s.Written(), func(path string) bool {
		return s.rootOf(path) != "" && (len(ignored) == 0 || !ignored.Match(ev.place(path, ignored)))
	})
}
