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
	since := yamldoc.Choice("starting point", rule.SinceSession, rule.SincePrompt, rule.SinceEdit)
	return &shape{Name: "history", Keys: slices.Concat(g.pastCall.Keys, []yamldoc.Key{
		{
			Name: "since", Shape: since,
			Doc: "Look back to the start of the session (the default), the last prompt or the last edit.",
		},
		{
			Name: "ignore", Shape: textsShape(g),
			Doc: "With since: edit, globs for files whose edits do not count.",
		},
		{
			Name: "until", Shape: g.pastCall.Some(),
			Doc: "Look back no further than the latest call that fits this.",
		},
		{Name: "last", Shape: yamldoc.Positive.One(), Doc: "Look at only so many of the latest calls."},
		{
			Name: "at_least", Shape: yamldoc.Positive.One(),
			Doc: "So many calls must match. The default is 1.",
		},
	})}
}

func compileHistory(k clause) rule.Cond {
	n := k.value
	call := k.allOf(n, site{})
	d := &rule.Detail{
		Since:   cmp.Or(rule.Since(n.Get("since").Text()), rule.SinceSession),
		Last:    n.Get("last").Int(),
		AtLeast: max(n.Get("at_least").Int(), 1),
	}
	if d.Last > 0 && d.AtLeast > d.Last {
		k.Add(n.Get("at_least").At, `the last %d calls can never hold %d matches; raise "last"`,
			d.Last, d.AtLeast)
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
	wanted := max(c.AtLeast, 1)
	onLine := ev.judgeLineSoFar(c)
	if onLine.final {
		return truth(onLine.matches && wanted == 1)
	}
	memory := ev.world.Memory
	agent := ev.Event.Agent
	var before, now Summary
	if c.Last == 0 {
		before = memory.Summary(agent, c)
	}
	seen := 0
	for entry := range memory.History(agent) {
		if before.endsAt(entry) {
			now.Found += before.Found
			break
		}
		seen++
		if seen == 1 {
			now.Offset = entry.Offset
			now.Time = entry.Time
		}
		judged := ev.judgeEntry(c, entry, seen)
		if judged.matches {
			now.Found++
		}
		if now.Found == wanted || judged.final || seen == c.Last {
			break
		}
	}
	if c.Last == 0 && seen >= worthSummarizing {
		memory.Summarize(agent, c, now)
	}
	if onLine.matches {
		now.Found++
	}
	return truth(now.Found >= wanted)
}

// Summarize brings the Summary of each of a set's history conditions up to date,
// so that one which is seldom asked does not then have the whole session to judge.
func (s *Situation) Summarize(set *rule.Set) {
	for _, cond := range set.Histories() {
		if cond.Op == rule.History && cond.Last == 0 {
			s.Probe(cond)
		}
	}
}

// judgedEntry is what a history condition makes of one entry. A Scratch keeps it,
// so that a replay judges each entry once.
type judgedEntry struct {
	cond    *rule.Cond
	matches bool
	final   bool // the condition looks no further back
}

func (ev *evaluation) judgeEntry(c *rule.Cond, entry Entry, age int) *judgedEntry {
	if entry.judged == nil {
		entry.judged = new([]judgedEntry)
	}
	known := *entry.judged
	for i := range known {
		if known[i].cond == c {
			return &known[i]
		}
	}
	judged := judgedEntry{cond: c}
	wanted := &c.Sub[0]
	if entry.Tool == "" {
		isPrompt := func(c *rule.Cond) bool { return c.Op == rule.Prompt }
		judged.matches = wanted.Find(isPrompt) != nil && ev.pastPrompt(entry).Probe(wanted) == Yes
		judged.final = c.Since == rule.SincePrompt
	} else {
		past := ev.sharedPastCall(entry, age)
		lastEdit := c.Since == rule.SinceEdit && (entry.Edited || past.editsProject(c.Words))
		// A line that edits may also test, so it belongs to the time since itself.
		judged.matches = (!lastEdit || past.Event.Class == event.Shell) && past.Probe(wanted) == Yes
		judged.final = lastEdit || (len(c.Sub) > 1 && past.Probe(&c.Sub[1]) == Yes)
	}
	*entry.judged = append(known, judged)
	return &(*entry.judged)[len(known)]
}

// sharedPastCall is pastCall for the entry of some age, the newest being 1. Conditions
// share the recent ones, so that a shell line is analysed once for all of them.
func (s *Situation) sharedPastCall(entry Entry, age int) *Situation {
	const shared = 256
	if age > shared {
		return s.pastCall(entry)
	}
	if missing := age - len(s.past); missing > 0 {
		s.past = append(s.past, make([]*Situation, missing)...)
	}
	// Another process may have added to the history since the last condition looked.
	if past := s.past[age-1]; past == nil || !entry.is(past) {
		s.past[age-1] = s.pastCall(entry)
	}
	return s.past[age-1]
}

func (entry *Entry) is(past *Situation) bool {
	e := past.Event
	sameCall := e.Tool == entry.Tool && e.Command == entry.Command && e.Cwd == entry.Cwd
	sameFile := e.Path == entry.Path && len(e.Files) <= 1 && entry.Others == nil
	sameEnd := e.Failed() == entry.Failed && past.pending == entry.Pending && past.said == entry.Said
	return sameCall && sameFile && sameEnd
}

// pastCall returns the situation of the tool call that an entry records.
func (s *Situation) pastCall(entry Entry) *Situation {
	name := event.PostToolUse
	if entry.Failed {
		name = event.PostToolUseFailure
	}
	kind, _ := event.Lookup(name)
	e := &event.Event{Kind: kind, Cwd: entry.Cwd}
	e.Call = event.Call{
		Tool: entry.Tool, ToolType: s.world.Hosts.Tool(entry.Tool), Command: entry.Command,
	}
	if entry.Tool == DrainTool {
		e.Class = event.Shell
	}
	e.Touch(entry.Path, e.Class.Access())
	for _, path := range entry.Others {
		e.Touch(path, event.Writes)
	}
	past := s.with(e)
	past.pending = entry.Pending
	past.said = entry.Said
	return past
}

func (s *Situation) pastPrompt(entry Entry) *Situation {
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
