package tasks

import (
	"cmp"
	"path"
	"strings"

	"hookmux/internal/command"
)

const (
	justNames   = "justfile Justfile .justfile JUSTFILE"
	justOptions = "-f --justfile -d --working-directory --shell --shell-arg --color " +
		"--dotenv-filename -E --dotenv-path --tempdir"
	justRunsNothing = "-n --dry-run -l --list -s --show --summary --evaluate --dump --fmt -e " +
		"--edit --choose --init --variables --groups -h --help -V --version --usage -c --command"
)

func followJust(a *command.Analysis, words []string) {
	var file, dir string
	overrides := map[string]string{}
	for len(words) > 0 && (isFlag(words[0]) || strings.Contains(words[0], "=")) {
		var flag, value string
		switch flag, value, words = cutFlag(words, justOptions); {
		case command.Listed(justRunsNothing, flag):
			return
		case command.Listed("-f --justfile", flag):
			file = command.Resolve(a.Dir, value)
		case command.Listed("-d --working-directory", flag):
			dir = command.Resolve(a.Dir, value)
		case flag == "--set" && len(words) > 1:
			overrides[words[0]] = words[1]
			words = words[2:]
		case !isFlag(flag):
			overrides[flag] = value
		}
	}
	var contents string
	if file != "" {
		contents, _ = a.Contents(file)
	} else {
		from := a.Dir
		if len(words) > 0 && strings.Contains(words[0], "/") { // just api/test
			from, words[0] = command.Resolve(from, path.Dir(words[0])), path.Base(words[0])
		}
		file, contents, _ = nearest(a, from, justNames)
	}
	j := parseJustfile(a, file, contents)
	j.dir = cmp.Or(dir, j.dir)
	j.values = overrides
	j.invoke(words)
}

// invoke follows the recipes that words name. Each takes as many words as it has parameters.
func (j *justfile) invoke(words []string) {
	if len(words) == 0 {
		words = []string{j.first}
	}
	for len(words) > 0 {
		name, below, nested := strings.Cut(words[0], "::")
		words = words[1:]
		if module := j.module(name); module != nil {
			if nested {
				words = append([]string{below}, words...)
			}
			j.Enter(module.file, func() { module.invoke(words) })
			return
		}
		r := j.recipes[cmp.Or(j.aliases[name], name)]
		if r == nil {
			return
		}
		taken := min(len(r.parameters), len(words))
		if taken > 0 && r.parameters[len(r.parameters)-1].variadic {
			taken = len(words)
		}
		j.run(r, words[:taken])
		words = words[taken:]
	}
}

func (j *justfile) module(name string) *justfile {
	place, declared := j.modules[name]
	if !declared {
		return nil
	}
	names := name + ".just " + name + "/mod.just " + name + "/justfile " + name + "/.justfile"
	if place != "" {
		names = place + " " + place + "/mod.just " + place + "/justfile"
	}
	file, contents, _ := firstOf(j.Analysis, path.Dir(j.file), names)
	return parseJustfile(j.Analysis, path.Clean(file), contents)
}

// run follows a recipe between its dependencies.
func (j *justfile) run(r *recipe, args []string) {
	key := r.name + " " + strings.Join(args, " ")
	if j.done[key] {
		return
	}
	j.done[key] = true
	j.Spend(len(key) + len(r.dependencies) + command.WordCost)
	j.Descend()
	defer j.Ascend()
	locals := map[string]string{}
	for i, p := range r.parameters {
		switch {
		case i < len(args) && p.variadic:
			locals[p.name] = strings.Join(args[i:], " ")
		case i < len(args):
			locals[p.name] = args[i]
		case p.fallback != "":
			locals[p.name] = j.evaluate(p.fallback, locals)
			args = append(args, locals[p.name])
		case !p.variadic:
			return // just refuses the call
		default:
			locals[p.name] = ""
		}
	}
	before, after, _ := strings.Cut(r.dependencies, "&&")
	j.runDependencies(before, locals)
	j.Subshell(func() { j.cook(r, args, locals) })
	j.runDependencies(after, locals)
}

func (j *justfile) runDependencies(list string, locals map[string]string) {
	e := expression{justfile: j, rest: list, locals: locals}
	for e.more() {
		bracketed := e.take("(")
		name := e.token()
		var args []string
		for bracketed && e.more() && !e.take(")") {
			args = append(args, e.sum())
		}
		if r := j.recipes[name]; r != nil {
			j.run(r, args)
		}
	}
}

// cook follows a recipe's body: as one script if it names its interpreter, else line by line.
func (j *justfile) cook(r *recipe, args []string, locals map[string]string) {
	for name := range j.assignments {
		if j.exportsAll || j.exported[name] {
			j.Export(name, command.Field{Text: j.variable(name)})
		}
	}
	for _, p := range r.parameters {
		if j.exportsAll || p.exported {
			j.Export(p.name, command.Field{Text: locals[p.name]})
		}
	}
	params := []command.Field{{Text: r.name}}
	for _, arg := range args {
		params = append(params, command.Field{Text: arg})
	}
	dir := command.Resolve(j.dir, cmp.Or(r.dir, "."))
	if r.staysPut {
		dir = j.Dir
	}
	body := j.interpolate(r.body, locals)
	if r.interpreter != "" {
		body = "#!" + r.interpreter + "\n" + body
	}
	if strings.HasPrefix(body, "#!") {
		if language, ok := command.ScriptLanguage("", body); ok {
			j.Start(language, body, dir, params)
		}
		return
	}
	for body != "" {
		var line string
		line, body = cutLine(body)
		if line = strings.TrimLeft(line, "@- \t"); !onlyPrints(line) {
			j.Start(command.Bash, line, dir, params)
		}
	}
}

func (j *justfile) interpolate(body string, locals map[string]string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(body, "{{")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		if body, found = strings.CutPrefix(rest, "{{"); found {
			out.WriteString("{{")
			continue
		}
		rest, body, _ = strings.Cut(rest, "}}")
		out.WriteString(j.evaluate(rest, locals))
	}
}
