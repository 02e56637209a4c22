package explain

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"hookmux/internal/event"
	"hookmux/internal/report/why"
	"hookmux/internal/rules/rule"
	"hookmux/internal/text"
)

const widest = 240 // bytes of one cell; --json has all of it

// Print writes the report for a person. show shortens a path. Unless all are wanted, a long
// list of rules that do not apply is folded into their names.
func (r *Report) Print(out io.Writer, show func(path string) string, all bool) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i := range cells {
			cells[i] = text.Line(text.Head(cells[i], widest))
		}
		fmt.Fprintln(w, "  "+strings.TrimRight(strings.Join(cells, "\t"), "\t"))
	}
	fmt.Fprintln(w, text.Line(r.headline))
	if len(r.Commands)+len(r.Unparsed) > 0 || r.Error != "" {
		fmt.Fprintln(w, "\nCommands")
	}
	for _, c := range r.Commands {
		row(cmp.Or(c.Program, "?"), c.facts(show))
	}
	for _, code := range r.Unparsed {
		row("?", "does not parse: "+code)
	}
	if r.Error != "" {
		row("?", r.Error)
	}
	fmt.Fprintln(w, "\nRules")
	if len(r.Rules) == 0 {
		row("none yet; `hookmux rules` lists the built-in ones")
	}
	unrun := ""
	shown, folded := r.fold(all)
	for _, v := range shown {
		row(v.name(), v.word(), v.brief())
		if words := cmp.Or(v.Input, v.Text, v.Fate()); words != "" && v.Outcome != event.Error {
			row("", "", "→ "+words)
		}
		heard := v.Action == rule.Check || (v.Action == rule.Launch && !v.Skipped && !v.Background)
		if r.Decision != string(rule.Deny) && v.Outcome == event.Fired && heard {
			unrun = " (checks and scripts were not run, and could change it)"
		}
	}
	if folded != nil {
		fmt.Fprintf(w, "  %d do not apply, and --all says why: %s\n",
			len(folded), strings.Join(folded, ", "))
	}
	if r.Held != "" {
		unrun += " (the Stop budget lets the turn end: " + r.Held + ")"
	}
	fmt.Fprintf(w, "\nDecision: %s%s\n", r.Decision, unrun)
	return w.Flush()
}

// fold takes out the rules that have nothing to do with the event, if they are many.
func (r *Report) fold(all bool) (shown []Row, folded []string) {
	const few = 3
	for _, v := range r.Rules {
		if v.Outcome == event.NoMatch || v.Outcome == why.NotRouted {
			folded = append(folded, v.name())
		} else {
			shown = append(shown, v)
		}
	}
	if all || len(folded) <= few {
		return r.Rules, nil
	}
	return shown, folded
}

func (v Row) name() string {
	if v.Scope != "" {
		return v.ID + " (" + v.Scope + ")"
	}
	return v.ID
}

// brief cuts short the conditions that a built-in lacks, which can fill a screen. The JSON
// has them whole.
func (v Row) brief() string {
	const longest = 72
	if v.Builtin && v.Outcome == event.NoMatch {
		return text.Head(v.Because, longest)
	}
	return v.Because
}

func (v Row) word() string {
	action := string(v.Action)
	if v.Action == rule.Launch {
		action = "script"
	}
	switch {
	case v.Outcome == event.Fired:
		return action
	case action != "":
		return fmt.Sprintf("%s (%s)", action, v.Outcome)
	}
	return strings.ReplaceAll(string(v.Outcome), "_", " ")
}

// facts lists what is known of a command, under the keys that a shell condition has.
func (c Command) facts(show func(string) string) string {
	var facts []string
	add := func(key string, values []string, form func(string) string) {
		if len(values) == 0 {
			return
		}
		words := make([]string, len(values))
		for i, value := range values {
			words[i] = text.Quote(form(value))
		}
		facts = append(facts, key+": "+strings.Join(words, " "))
	}
	add("args", c.Args, strings.Clone)
	add("flags", c.Flags, strings.Clone)
	add("via", c.Via, strings.Clone)
	add("chain", c.Chain, strings.Clone)
	add("reads", c.Reads, show)
	add("writes", c.Writes, show)
	add("fed_by", c.FedBy, strings.Clone)
	add("executes", c.Runs, strings.Clone)
	if dir := cmp.Or(show(c.Dir), "?"); dir != "." {
		facts = append(facts, "in: "+dir)
	}
	if c.Unknown {
		facts = append(facts, "unknown: true")
	}
	return strings.Join(facts, "   ")
}
