package tasks

import (
	"path"
	"slices"
	"strings"

	"hookmux/internal/command"
)

// variable is one of make's.
type variable struct {
	text     string
	expanded bool // it was given by :=
	fixed    bool // it was given on the command line, or by override
}

// conditional is an open ifeq or the like.
type conditional struct {
	holds command.Outcome // for the present branch
	taken command.Outcome // for any branch so far
}

// cutLine cuts after the first line that does not end in a backslash.
func cutLine(text string) (line, rest string) {
	for end := 0; ; end++ {
		length := strings.IndexByte(text[end:], '\n')
		if length < 0 {
			return text, ""
		}
		if end += length; end == 0 || text[end-1] != '\\' {
			return text[:end], text[end+1:]
		}
	}
}

func (m *makefile) include(name string) {
	file := command.Resolve(m.Dir, name)
	if strings.Contains(path.Base(file), ".env") || path.Ext(file) == ".d" {
		return // secrets, or what a compiler has written
	}
	if strings.Contains(path.Base(file), "*") {
		for _, entry := range m.Entries(path.Dir(file)) {
			if fits, _ := path.Match(path.Base(file), entry); fits && !strings.Contains(entry, "*") {
				m.include(path.Dir(name) + "/" + entry)
			}
		}
	} else if contents, ok := m.Contents(file); ok {
		m.Enter(file, func() { m.parse(name, contents) })
	}
}

// parse reads one file. Of a conditional that cannot be decided, each branch counts.
func (m *makefile) parse(name, contents string) {
	m.variables["MAKEFILE_LIST"] = variable{text: m.variables["MAKEFILE_LIST"].text + " " + name}
	var open []conditional
	var rule *makeRule
	for contents != "" {
		var line string
		line, contents = cutLine(contents)
		reached := command.Succeeds
		for _, c := range open {
			reached = min(reached, c.holds)
		}
		if rule != nil && strings.HasPrefix(line, "\t") {
			if reached != command.Fails {
				rule.recipe = append(rule.recipe, line[1:])
			}
			continue
		}
		line = withoutComment(line)
		word, rest := cutWord(line)
		switch {
		case line == "":
		case command.Listed("ifeq ifneq ifdef ifndef else endif", word):
			open = m.branch(open, word, rest)
		case word == "define":
			var body string
			body, contents, _ = strings.Cut("\n"+contents, "\nendef")
			if reached != command.Fails {
				name, _ := cutWord(rest)
				m.variables[strings.TrimRight(name, ":=")] = variable{text: strings.TrimSpace(body)}
			}
		case reached == command.Fails:
		case command.Listed("include -include sinclude", word):
			for file := range strings.FieldsSeq(m.expand(rest)) {
				m.include(file)
			}
		default:
			rule = m.statement(line, reached == command.Undecided)
		}
	}
}

func withoutComment(line string) string {
	if i := strings.IndexByte(line, '#'); i == 0 || (i > 0 && line[i-1] != '\\') {
		line = line[:i]
	}
	return strings.TrimSpace(strings.ReplaceAll(line, "\\\n", " "))
}

func cutWord(line string) (word, rest string) {
	if end := strings.IndexAny(line, " \t("); end > 0 {
		return line[:end], strings.TrimSpace(line[end:])
	}
	return line, ""
}

// branch carries out a conditional's directive.
func (m *makefile) branch(open []conditional, directive, rest string) []conditional {
	switch last := len(open) - 1; {
	case directive != "else" && directive != "endif":
		holds := m.condition(directive, rest)
		return append(open, conditional{holds, holds})
	case last < 0:
	case directive == "endif":
		return open[:last]
	default:
		holds := command.Succeeds
		if rest != "" {
			holds = m.condition(cutWord(rest))
		}
		open[last] = conditional{min(holds, -open[last].taken), max(holds, open[last].taken)}
	}
	return open
}

func (m *makefile) condition(directive, operands string) command.Outcome {
	switch directive {
	case "ifdef":
		return command.Compare(m.test("$("+operands+")"), "!=", "")
	case "ifndef":
		return -m.condition("ifdef", operands)
	case "ifneq":
		return -m.condition("ifeq", operands)
	}
	sides := strings.Fields(strings.NewReplacer(`"`, " _", "'", " _").Replace(operands))
	if inner, bracketed := strings.CutPrefix(operands, "("); bracketed {
		sides = splitArguments(strings.TrimSuffix(inner, ")"), 2)
	} else if len(sides) == 4 { // "a" "b"
		sides = []string{sides[0], sides[2]}
	}
	if len(sides) != 2 {
		return command.Undecided
	}
	return command.Compare(m.test(sides[0]), "=", m.test(sides[1]))
}

// statement reads an assignment or a rule, and returns the rule.
func (m *makefile) statement(line string, doubtful bool) *makeRule {
	at := indexOutside(line, ":=")
	if at < 0 || line[at] == '=' || strings.HasPrefix(strings.TrimLeft(line[at:], ":"), "=") {
		m.assign(line, m.variables, doubtful)
		return nil
	}
	rule := &makeRule{targets: m.words(line[:at])}
	rest := strings.TrimLeft(line[at:], ":")
	switch at = indexOutside(rest, ";=:"); {
	case at < 0:
		rule.prerequisites = m.words(rest)
	case rest[at] == ';':
		rule.prerequisites = m.words(rest[:at])
		rule.recipe = []string{rest[at+1:]}
	case strings.HasPrefix(strings.TrimLeft(rest[at:], ":"), "="):
		rule.assignment = strings.TrimSpace(rest)
	}
	first, _, _ := strings.Cut(rule.targets, " ")
	isSpecial := strings.HasPrefix(first, ".") || strings.Contains(first, "%") || rule.assignment != ""
	if m.firstGoal == "" && !isSpecial {
		m.firstGoal = first
	}
	m.rules = append(m.rules, rule)
	return rule
}

// words expands a list of names, and leaves one space between them.
func (m *makefile) words(list string) string {
	list = strings.TrimSpace(m.expand(list))
	if strings.Contains(list, "\t") {
		return strings.Join(strings.Fields(list), " ")
	}
	return list
}

// assign carries out an assignment, or an export. A doubtful one may not be reached.
func (m *makefile) assign(line string, into map[string]variable, doubtful bool) {
	word, rest := cutWord(line)
	if command.Listed("export override", word) {
		line = rest
	}
	left, text, assigns := strings.Cut(line, "=")
	name := strings.TrimSpace(m.expand(strings.TrimRight(left, ":+?!")))
	if word == "export" {
		m.exports = slices.Concat(m.exports, strings.Fields(name))
	}
	old, isSet := m.lookup(name)
	v := variable{text: strings.TrimSpace(text), fixed: word == "override"}
	switch {
	case !assigns || (old.fixed && !v.fixed) || (strings.HasSuffix(left, "?") && isSet):
		return
	case strings.HasSuffix(left, "!"):
		v.text = command.Unknown
	case strings.HasSuffix(left, ":"):
		v.text = m.expand(v.text)
		v.expanded = true
	case strings.HasSuffix(left, "+") && isSet:
		if v.expanded = old.expanded; v.expanded {
			v.text = m.expand(v.text)
		}
		v.text = old.text + " " + v.text
		m.Spend(len(v.text) / command.PointerCost)
		doubtful = false
	}
	// Of two spellings of one program, as docker compose and docker-compose, either will do.
	if doubtful && isSet && old.text != v.text && !sameStart(old.text, v.text) {
		v.text = command.Unknown
	}
	into[name] = v
}

func sameStart(x, y string) bool {
	start := func(s string) string { return s[:len(s)-len(strings.TrimLeftFunc(s, command.IsLetter))] }
	return start(x) != "" && start(x) == start(y)
}

// indexOutside finds one of some characters that is in no $(...).
func indexOutside(text, chars string) int {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case depth == 0 && strings.IndexByte(chars, c) >= 0:
			return i
		case c == '(' || c == '{':
			depth++
		case (c == ')' || c == '}') && depth > 0:
			depth--
		}
	}
	return -1
}

// splitArguments cuts text at its own commas, into at most n parts.
func splitArguments(text string, n int) (parts []string) {
	for len(parts) != n-1 {
		at := indexOutside(text, ",")
		if at < 0 {
			break
		}
		parts = append(parts, text[:at])
		text = text[at+1:]
	}
	return append(parts, text)
}
