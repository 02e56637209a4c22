package command

import (
	"cmp"
	"slices"
	"strings"
)

// runEach runs words once for each item, which takes the place of a placeholder.
func (a *analysis) runEach(in *invocation, words []word, placeholder string, items []word) {
	a.repeat(items, func(item word) {
		filled := slices.Clone(words)
		for i, w := range words {
			n := strings.Count(w.text, placeholder)
			a.spend(len(w.text) + n*len(item.text))
			if n > 0 {
				text := strings.ReplaceAll(w.text, placeholder, item.text)
				filled[i] = word{text: text, from: a.union(w.from, item.from)}
			}
		}
		a.runWrapped(in, filled)
	})
}

func (a *analysis) xargs(in *invocation) {
	a.Plain = false
	input := a.stdin
	if in.has("-a --arg-file") {
		input = stream{text: unknown}
	}
	a.stdin.text, a.stdin.typed = "", false
	if len(in.wrapped) == 0 {
		a.print(input.text)
		return
	}
	items := a.lines(input)
	if placeholder, ok := in.value("-I -J -i --replace"); ok || in.has("-i --replace") {
		a.runEach(in, in.wrapped, cmp.Or(placeholder, "{}"), items)
		return
	}
	words, whole := slices.Clone(in.wrapped), in.has("-0 --null -d --delimiter")
	for _, item := range items {
		if whole || strings.Contains(item.text, anyDirs) {
			words = append(words, item)
			continue
		}
		for field := range strings.FieldsSeq(item.text) {
			words = append(words, item.with(strings.Trim(field, `"'`)))
		}
	}
	a.runWrapped(in, words)
}

// withPlaceholder returns the command of fd or parallel with {} wherever an
// item goes. A part of an item, such as {.}, is taken for the whole.
func withPlaceholder(command []word) []word {
	words, placed := slices.Clone(command), false
	for i := range words {
		for _, variant := range [...]string{"{.}", "{/}", "{//}", "{/.}", "{1}", "{2}"} {
			words[i].text = strings.ReplaceAll(words[i].text, variant, "{}")
		}
		placed = placed || strings.Contains(words[i].text, "{}")
	}
	if !placed {
		words = append(words, word{text: "{}"})
	}
	return words
}

// fd prints some paths below its starting points, or runs a command on them.
func (a *analysis) fd(in *invocation) {
	paths := a.found(search{starts: in.operands[min(1, len(in.operands)):], names: []string{someName}, narrow: true})
	if len(in.wrapped) > 0 {
		a.runEach(in, withPlaceholder(in.wrapped), "{}", paths)
		return
	}
	for _, w := range paths {
		a.print(w.text + "\n")
	}
}

// parallel hands its command to a shell, once for each word after ::: or each
// line of its input. With no command, those are the code.
func (a *analysis) parallel(in *invocation) {
	a.Plain = false
	if in.has(in.row.inert) {
		return
	}
	isSeparator := func(w word) bool { return strings.HasPrefix(w.text, ":::") }
	command, items := in.wrapped, []word{{text: unknown}}
	if i := slices.IndexFunc(command, isSeparator); i >= 0 {
		if !strings.HasPrefix(command[i].text, "::::") {
			items = slices.DeleteFunc(slices.Clone(command[i:]), isSeparator)
		}
		command = command[:i]
	} else if !in.has("-a --arg-file") {
		items = a.lines(a.stdin)
	}
	hasCommand := len(command) > 0
	placeholder, ok := in.value("-I")
	if !ok || placeholder == "" {
		placeholder, command = "{}", withPlaceholder(command)
	}
	if hasCommand && in.has("-q --quote") {
		a.runEach(in, command, placeholder, items)
		return
	}
	code := a.concat(command)
	a.repeat(items, func(item word) {
		if hasCommand {
			item.text = "'" + strings.ReplaceAll(item.text, "'", `'\''`) + "'"
		}
		a.spend(strings.Count(code.text, placeholder) * len(item.text))
		text := strings.ReplaceAll(code.text, placeholder, item.text)
		a.spawn(in, stream{text: text, from: a.union(code.from, item.from)}, nil)
	})
}
