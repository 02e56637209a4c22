package command

import (
	"cmp"
	"slices"
	"strings"
)

// runEach runs words once for each item, which takes the place of a placeholder.
func (a *Analysis) runEach(in *invocation, words []Field, placeholder string, items []Field) {
	a.Repeat(items, func(item Field) {
		filled := slices.Clone(words)
		for i, w := range words {
			n := strings.Count(w.Text, placeholder)
			a.Spend(len(w.Text) + n*len(item.Text))
			if n > 0 {
				text := strings.ReplaceAll(w.Text, placeholder, item.Text)
				filled[i] = Field{Text: text, From: a.Union(w.From, item.From)}
			}
		}
		a.runWrapped(in, filled)
	})
}

func (a *Analysis) xargs(in *invocation) {
	a.Plain = false
	input := a.Stdin
	if in.has("-a --arg-file") {
		input = Stream{Text: Unknown}
	}
	a.Stdin.Text = ""
	a.Stdin.Typed = false
	if len(in.wrapped) == 0 {
		a.print(input.Text)
		return
	}
	items := a.Lines(input)
	if placeholder, ok := in.value("-I -J -i --replace"); ok || in.has("-i --replace") {
		a.runEach(in, in.wrapped, cmp.Or(placeholder, "{}"), items)
		return
	}
	words := slices.Clone(in.wrapped)
	whole := in.has("-0 --null -d --delimiter")
	for _, item := range items {
		if whole || strings.Contains(item.Text, AnyDirs) {
			words = append(words, item)
			continue
		}
		for field := range strings.FieldsSeq(item.Text) {
			words = append(words, item.With(strings.Trim(field, `"'`)))
		}
	}
	a.runWrapped(in, words)
}

// withPlaceholder returns the command of fd or parallel with {} wherever an
// item goes. A part of an item, such as {.}, is taken for the whole.
func withPlaceholder(command []Field) []Field {
	words := slices.Clone(command)
	placed := false
	for i := range words {
		for _, variant := range [...]string{"{.}", "{/}", "{//}", "{/.}", "{1}", "{2}"} {
			words[i].Text = strings.ReplaceAll(words[i].Text, variant, "{}")
		}
		placed = placed || strings.Contains(words[i].Text, "{}")
	}
	if !placed {
		words = append(words, Field{Text: "{}"})
	}
	return words
}

// fd prints some paths below its starting points, or runs a command on them.
func (a *Analysis) fd(in *invocation) {
	starts := in.operands[min(1, len(in.operands)):]
	paths := a.found(search{starts: starts, names: []string{SomeName}, narrow: true})
	if len(in.wrapped) > 0 {
		a.runEach(in, withPlaceholder(in.wrapped), "{}", paths)
		return
	}
	for _, w := range paths {
		a.print(w.Text + "\n")
	}
}

// parallel hands its command to a shell, once for each word after ::: or each
// line of its input. With no command, those are the code.
func (a *Analysis) parallel(in *invocation) {
	a.Plain = false
	if in.has(in.row.inert) {
		return
	}
	isSeparator := func(w Field) bool { return strings.HasPrefix(w.Text, ":::") }
	command := in.wrapped
	items := []Field{{Text: Unknown}}
	if i := slices.IndexFunc(command, isSeparator); i >= 0 {
		if !strings.HasPrefix(command[i].Text, "::::") {
			items = slices.DeleteFunc(slices.Clone(command[i:]), isSeparator)
		}
		command = command[:i]
	} else if !in.has("-a --arg-file") {
		items = a.Lines(a.Stdin)
	}
	hasCommand := len(command) > 0
	placeholder, ok := in.value("-I")
	if !ok || placeholder == "" {
		placeholder = "{}"
		command = withPlaceholder(command)
	}
	if hasCommand && in.has("-q --quote") {
		a.runEach(in, command, placeholder, items)
		return
	}
	code := a.Concat(command)
	a.Repeat(items, func(item Field) {
		if hasCommand {
			item.Text = "'" + strings.ReplaceAll(item.Text, "'", `'\''`) + "'"
		}
		a.Spend(strings.Count(code.Text, placeholder) * len(item.Text))
		text := strings.ReplaceAll(code.Text, placeholder, item.Text)
		a.spawn(in, Stream{Text: text, From: a.Union(code.From, item.From)}, nil)
	})
}

// maxRounds is how often nested loops are gone round, all told, before the
// variable of an inner one is taken as unknown instead.
const maxRounds = 128

// Repeat runs the body of a loop for each item, and at least once.
func (a *Analysis) Repeat(items []Field, body func(Field)) {
	rounds := a.rounds
	left := a.Left
	if len(items) == 0 {
		items = []Field{{Text: SomeName}}
	}
	if rounds > 1 && rounds*len(items) > maxRounds {
		all := items[0]
		for _, item := range items[1:] {
			all = Field{Text: either(all.Text, item.Text), From: a.Union(all.From, item.From)}
		}
		items = []Field{all}
	}
	a.rounds *= len(items)
	repeats := a.Repeats
	for _, item := range items {
		a.Spend(WordCost)
		a.Repeats = true
		body(item)
		a.Left = left
	}
	a.Repeats = repeats
	a.rounds = rounds
}
