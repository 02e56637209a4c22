package engine

import (
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
	"hookmux/internal/text"
)

var _ = register(&fileCondition)

var fileCondition = condition{
	op: "file", doc: "A file on the disk.",
	levels: onEvent | onCommand, shape: fileShape,
	cost: costDisk, live: true, compile: compileFile, judge: (*evaluation).onDisk, show: showFile,
}

func fileShape(g grammar) *shape {
	return &shape{Name: "file", Keys: []yamldoc.Key{
		{
			Name: "exists", Shape: textsShape(g),
			Doc: `Paths or globs, from the worktree's root. "{file}" is the file that the rule is about.`,
		},
		{
			Name: "contains", Shape: searchShape(g),
			Doc: `A regular expression for its text. Alone, it is about "{file}".`,
		},
		{Name: "age", Shape: yamldoc.Duration.One(), Doc: "It changed at most this long ago."},
	}}
}

func compileFile(k clause) rule.Cond {
	file := k.value
	k.value = file.Get("contains")
	cond := compileSearch(k)
	if cond.Detail == nil {
		cond.Detail = &rule.Detail{}
	}
	cond.Age = file.Get("age").Duration()
	cond.Words = k.subjectGlobs(file.Get("exists"))
	if cond.Words == nil && k.value == nil {
		k.Add(file.At, `"exists" is missing; add it, with a path`)
	} else if cond.Words == nil {
		cond.Words = []string{fileWord}
	}
	return cond
}

func (ev *evaluation) onDisk(c *rule.Cond, cmd *command.Command) Truth {
	result := No
	for i := 0; i < len(c.Words) && result != Yes; i++ {
		word := c.Words[i]
		if isException(word) {
			continue
		}
		if strings.HasPrefix(word, fileWord) {
			exists := func(glob string) Truth { return ev.exists(c, glob) }
			result = max(result, ev.aboutSubject(word, cmd, exists))
			continue
		}
		dir := ev.dirOf(cmd)
		word = pattern.SpellCases(word)
		if pattern.IsGlob(word) {
			dir = pattern.Literal(dir)
		}
		result = max(result, ev.exists(c, ev.fromHome(dir, word)))
	}
	return result
}

// exists holds if a file that fits the glob is as new, and has the text,
// that the condition asks for.
func (ev *evaluation) exists(c *rule.Cond, glob string) Truth {
	m := ev.world.Machine
	fresh := func(glob string) bool {
		changed, ok := m.Stat(glob)
		return ok && (c.Age == 0 || ev.world.Now.Sub(changed) <= c.Age)
	}
	isWanted := func(word string) bool { return !isException(word) }
	kept := pattern.Globs(slices.DeleteFunc(slices.Clone(c.Words), isWanted))
	if c.Regex == nil && len(kept) == 0 {
		return truth(fresh(glob))
	}
	for _, path := range m.Glob(glob) {
		excepted := len(kept) > 0 && !kept.Match(ev.place(path, kept))
		if !excepted && fresh(pattern.Literal(path)) && (c.Regex == nil || ev.contains(c, path)) {
			return Yes
		}
	}
	return No
}

func isException(glob string) bool { return strings.HasPrefix(glob, "!") }

// contains searches a file as it is saved, and with plain line ends, so that $
// holds before a CR LF.
func (ev *evaluation) contains(c *rule.Cond, path string) bool {
	saved, ok := ev.world.Machine.Read(path)
	saved = text.Decode(saved)
	has := func(contents string) bool { return ev.text(c, &pattern.Text{Value: contents}) == Yes }
	plain := strings.ReplaceAll(saved, "\r\n", "\n")
	return ok && (has(saved) || (plain != saved && has(plain)))
}

func showFile(c *rule.Cond) string {
	keys := "exists: " + Listed(c.Words)
	if c.Regex != nil {
		keys += ", contains: " + showSearch(c)
	}
	if c.Age > 0 {
		keys += ", age: " + c.Age.String()
	}
	return "{" + keys + "}"
}
