package tasks

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"hookmux/internal/command"
)

// makefile is one run of make: what its files say, and how far it has got.
type makefile struct {
	*command.Analysis
	variables map[string]variable
	exports   []string
	rules     []*makeRule
	firstGoal string

	made     map[string]bool
	locals   map[string]variable // automatic and target-specific, and the arguments of call
	testing  bool                // a condition is being expanded
	inRecipe bool
	stopped  bool // by $(error)
}

// makeRule is a rule, or a line that gives its targets a variable.
type makeRule struct {
	targets       string
	prerequisites string
	assignment    string
	recipe        []string
}

const (
	makeOptions = "-C --directory -f --file --makefile -I --include-dir -o --old-file -W " +
		"--what-if -E --eval"
	makeRunsNothing = "--dry-run --just-print --recon --question --touch --help --version"
)

func followMake(a *command.Analysis, words []string) {
	files, goals, settings, runs := sortMakeWords(words)
	if !runs {
		return
	}
	m := &makefile{Analysis: a, variables: map[string]variable{}, made: map[string]bool{}}
	// What is set on the command line holds in each make that this one starts.
	if inherited, known := a.Variable("MAKEFLAGS"); known {
		settings = slices.Concat(inherited, settings)
	}
	a.Export("MAKEFLAGS", settings...)
	for _, setting := range settings {
		if name, value, ok := strings.Cut(setting.Text, "="); ok {
			name = strings.TrimRight(name, ":+?")
			m.variables[name] = variable{text: value, fixed: true}
			m.exports = append(m.exports, name)
		}
	}
	m.variables["MAKECMDGOALS"] = variable{text: strings.Join(goals, " ")}
	if files == nil {
		file, contents, _ := firstOf(a, a.Dir, "GNUmakefile Makefile makefile")
		m.parse(path.Base(file), contents)
	}
	for _, file := range files {
		m.include(file)
	}
	if goals == nil {
		goals = strings.Fields(cmp.Or(m.test("$(.DEFAULT_GOAL)"), m.firstGoal))
	}
	for _, goal := range goals {
		m.update(goal, true)
	}
}

func sortMakeWords(words []string) (files, goals []string, settings []command.Field, runs bool) {
	for len(words) > 0 {
		word := words[0]
		if !isFlag(word) {
			if strings.Contains(word, "=") {
				settings = append(settings, command.Field{Text: word})
			} else if strings.Trim(word, "0123456789") != "" { // as in -j 4
				goals = append(goals, word)
			}
			words = words[1:]
			continue
		}
		if word[1] != '-' { // a cluster, whose last flag may have a value
			end := strings.IndexAny(word+"j", "CfIoWEjlO")
			if strings.ContainsAny(word[:end], "nqthv") {
				return nil, nil, nil, false
			}
			if end < len(word) {
				words[0] = strings.TrimSuffix("-"+word[end:end+1]+"="+word[end+1:], "=")
			}
		}
		var flag, value string
		switch flag, value, words = cutFlag(words, makeOptions); {
		case command.Listed(makeRunsNothing, flag):
			return nil, nil, nil, false
		case command.Listed("-f --file --makefile", flag):
			files = append(files, value)
		}
	}
	return files, goals, settings, true
}

// update follows a target's prerequisites, and then its recipe.
func (m *makefile) update(target string, isGoal bool) {
	if m.made[target] || m.stopped || command.IsMarked(target) {
		return
	}
	m.made[target] = true
	m.Descend()
	defer m.Ascend()
	outer := m.locals
	defer func() { m.locals = outer }()
	m.locals = map[string]variable{}
	maps.Copy(m.locals, outer)

	rules, stem := m.rulesFor(target, isGoal)
	var prerequisites, recipe []string
	for _, rule := range rules {
		if rule.assignment != "" {
			m.assign(rule.assignment, m.locals, false)
		}
		needed := strings.NewReplacer("%", stem, "|", " ").Replace(rule.prerequisites)
		prerequisites = append(prerequisites, strings.Fields(needed)...)
		recipe = append(recipe, rule.recipe...)
	}
	for _, prerequisite := range prerequisites {
		m.update(prerequisite, false)
	}
	mayBeCurrent := !isGoal || len(prerequisites) == 0
	if recipe == nil || (mayBeCurrent && m.isFile(target)) {
		return
	}
	all := strings.Join(prerequisites, " ")
	first, _, _ := strings.Cut(all, " ")
	for _, pair := range [...][2]string{
		{"@", target}, {"@D", path.Dir(target)}, {"@F", path.Base(target)},
		{"*", stem}, {"<", first}, {"^", all}, {"+", all}, {"?", all},
	} {
		m.locals[pair[0]] = variable{text: pair[1], expanded: true}
	}
	m.cook(recipe)
}

// rulesFor returns the rules that name a target and, if none has a recipe, the pattern
// rule that fits it best. Those that compile one kind of file into another are left out.
func (m *makefile) rulesFor(target string, isGoal bool) (rules []*makeRule, stem string) {
	m.Spend(len(m.rules) * command.PointerCost)
	var best *makeRule
	for _, rule := range m.rules {
		if command.Listed(rule.targets, target) {
			rules = append(rules, rule)
		} else if rule.recipe != nil && strings.Contains(rule.targets, "%") {
			for pattern := range strings.FieldsSeq(rule.targets) {
				s, fits := stemOf(pattern, target)
				counts := isGoal || (pattern != "%" && !strings.Contains(pattern, "%."))
				if fits && counts && (best == nil || len(s) < len(stem)) {
					best, stem = rule, s
				}
			}
		}
	}
	hasRecipe := func(rule *makeRule) bool { return rule.recipe != nil }
	if best == nil || slices.ContainsFunc(rules, hasRecipe) || (rules != nil && stem == target) {
		return rules, command.Unknown
	}
	return append(rules, best), stem
}

// stemOf returns what the % of a pattern stands for in a word.
func stemOf(pattern, word string) (stem string, fits bool) {
	prefix, suffix, wild := strings.Cut(pattern, "%")
	if !wild {
		return "", pattern == word
	}
	stem, starts := strings.CutPrefix(word, prefix)
	stem, ends := strings.CutSuffix(stem, suffix)
	return stem, starts && ends
}

// isFile reports whether a target is a file that exists, and so may need no work.
func (m *makefile) isFile(target string) bool {
	isPhony := func(rule *makeRule) bool {
		return rule.targets == ".PHONY" && command.Listed(rule.prerequisites, target)
	}
	file := command.Resolve(m.Dir, target)
	return !slices.ContainsFunc(m.rules, isPhony) &&
		slices.Contains(m.Entries(path.Dir(file)), path.Base(file))
}

// cook follows a recipe, each line in a shell of its own.
func (m *makefile) cook(recipe []string) {
	var lines []string
	m.inRecipe = true
	for _, written := range recipe {
		for rest := m.expand(m.withoutUnsetPrefix(written)); rest != "" && !m.stopped; {
			var line string
			line, rest = cutLine(rest)
			lines = append(lines, strings.TrimLeft(line, "@-+ \t"))
		}
	}
	m.inRecipe = false
	if slices.ContainsFunc(m.rules, func(rule *makeRule) bool { return rule.targets == ".ONESHELL" }) {
		lines = []string{strings.Join(lines, "\n")}
	}
	m.Subshell(func() {
		for _, name := range m.exports {
			m.Export(name, command.Field{Text: m.value(name)})
		}
		for _, line := range lines {
			if !onlyPrints(line) {
				m.Start(command.Bash, line, m.Dir, nil)
			}
		}
	})
}

// withoutUnsetPrefix takes off a line what nothing sets, as $(Q) and $(SUDO) often are not.
func (m *makefile) withoutUnsetPrefix(line string) string {
	reference, starts := strings.CutPrefix(strings.TrimLeft(line, "@-+ \t"), "$(")
	name, rest, _ := strings.Cut(reference, ")")
	if !starts || strings.TrimFunc(name, command.InName) != "" || strings.HasPrefix(rest, "/") {
		return line
	}
	if _, set := m.lookup(name); set {
		return line
	}
	return rest
}

// onlyPrints spares the reading of a comment or a plain echo, which half of all lines are.
func onlyPrints(line string) bool {
	return line == "" || line[0] == '#' ||
		(strings.HasPrefix(line, "echo ") && !strings.ContainsAny(line, "$`;&|<>\n"))
}
