package engine

import (
	"strings"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/shell"
	"hookmux/internal/rules/yamldoc"
	"hookmux/internal/text"
)

var _ = register(&fileCondition)

var fileCondition = condition{
	op: "file", doc: "A file on the disk.",
	levels: onEvent | onCommand, shape: fileShape,
	cost: costDisk, live: true, compile: compileFile, judge: (*inquiry).onDisk, show: showFile,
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
	cond.Age, cond.Words = file.Get("age").Duration(), k.subjectGlobs(file.Get("exists"))
	if cond.Words == nil && k.value == nil {
		k.Add(file.At, `"exists" is missing; add it, with a path`)
	} else if cond.Words == nil {
		cond.Words = []string{fileWord}
	}
	return cond
}

func (q *inquiry) onDisk(c *rule.Cond, cmd *shell.Command) Truth {
	result := No
	for i := 0; i < len(c.Words) && result != Yes; i++ {
		word := c.Words[i]
		if strings.HasPrefix(word, fileWord) {
			result = max(result, q.aboutSubject(word, cmd, func(glob string) Truth { return q.exists(c, glob) }))
			continue
		}
		dir, word := q.dirOf(cmd), pattern.SpellCases(word)
		if pattern.IsGlob(word) {
			dir = pattern.Literal(dir)
		}
		result = max(result, q.exists(c, q.fromHome(dir, word)))
	}
	return result
}

// exists holds if a file that fits the glob is as new, and has the text, that the condition asks for.
func (q *inquiry) exists(c *rule.Cond, glob string) Truth {
	m := q.world.Machine
	fresh := func(glob string) bool {
		changed, ok := m.Stat(glob)
		return ok && (c.Age == 0 || q.world.Now.Sub(changed) <= c.Age)
	}
	if c.Regex == nil {
		return truth(fresh(glob))
	}
	for _, path := range m.Glob(glob) {
		contents, ok := m.Read(path)
		if ok && fresh(pattern.Literal(path)) && q.text(c, &pattern.Text{Value: text.Decode(contents)}) == Yes {
			return Yes
		}
	}
	return No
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
