package tasks

import (
	"path"
	"runtime"
	"strings"

	"hookmux/internal/command"
)

// justfile is one run of just, in one module.
type justfile struct {
	*command.Analysis
	file, dir   string
	first       string // the recipe that runs if none is named
	recipes     map[string]*recipe
	aliases     map[string]string
	modules     map[string]string // each with its path, if that is given
	assignments map[string]string
	exported    map[string]bool
	exportsAll  bool

	values map[string]string // of the variables that have been worked out
	done   map[string]bool
}

type recipe struct {
	name         string
	parameters   []parameter
	dependencies string
	body         string // without its indentation

	interpreter string
	dir         string
	staysPut    bool // it runs where just was started
	isDefault   bool
	systems     string // those that it is for, if not all
}

type parameter struct {
	name, fallback     string
	variadic, exported bool
}

func parseJustfile(a *command.Analysis, file, contents string) *justfile {
	j := &justfile{
		Analysis: a, file: file, dir: path.Dir(file),
		recipes: map[string]*recipe{}, aliases: map[string]string{}, modules: map[string]string{},
		assignments: map[string]string{}, exported: map[string]bool{},
		values: map[string]string{}, done: map[string]bool{},
	}
	j.parse(file, contents)
	return j
}

func (j *justfile) parse(file, contents string) {
	next := &recipe{}
	for contents != "" {
		var line, block string
		line, contents = cutLine(contents)
		block, contents = cutIndented(contents)
		e := expression{justfile: j, rest: line}
		switch word, _ := cutWord(line); {
		case !e.more():
		case e.take("["):
			next.attributes(&e)
		case indexOutside(line, ":") == strings.Index(line, ":=") && strings.Contains(line, ":="):
			j.define(line + "\n" + block)
		case line == "set export":
			j.exportsAll = true
		case command.Listed("import import?", word) && !strings.Contains(line, ":"):
			imported := command.Resolve(path.Dir(file), j.evaluate(line[len(word):], nil))
			text, _ := j.Contents(imported)
			j.Enter(imported, func() { j.parse(imported, text) })
		case command.Listed("mod mod?", word) && !strings.Contains(line, ":"):
			e.rest = line[len(word):]
			name := e.token()
			j.modules[name] = strings.Trim(e.token(), `"'`)
		default:
			next.body = block
			if next.header(&e) && next.isForThisSystem() {
				j.recipes[next.name] = next
				if j.first == "" || next.isDefault {
					j.first = next.name
				}
			}
			next = &recipe{}
		}
	}
}

// cutIndented cuts off the lines that are indented or blank, and takes their margin away.
func cutIndented(text string) (block, rest string) {
	var out strings.Builder
	margin := ""
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " \t")
		if content == line && line != "\n" {
			break
		}
		if margin == "" && strings.TrimSpace(content) != "" {
			margin = line[:len(line)-len(content)]
		}
		if margin != "" {
			out.WriteString(strings.TrimPrefix(line, margin))
		}
		text = text[len(line):]
	}
	return out.String(), text
}

// define reads a line with :=.
func (j *justfile) define(line string) {
	left, value, _ := strings.Cut(line, ":=")
	keyword, name := cutWord(strings.TrimSpace(left))
	switch {
	case name == "":
		j.assignments[keyword] = value
	case keyword == "export":
		j.assignments[name] = value
		j.exported[name] = true
	case keyword == "alias":
		j.aliases[name] = (&expression{rest: value}).token()
	case name == "export":
		j.exportsAll = strings.Contains(value, "true")
	case name == "working-directory":
		j.dir = command.Resolve(j.dir, j.evaluate(value, nil))
	}
}

// attributes reads what follows a [.
func (r *recipe) attributes(e *expression) {
	for e.more() {
		name := e.token()
		value := ""
		if e.take("(") || e.take(":") {
			value = strings.Trim(e.token(), `"'`)
		}
		switch name {
		case "no-cd":
			r.staysPut = true
		case "working-directory":
			r.dir = value
		case "default":
			r.isDefault = true
		case "script":
			r.interpreter = value + " sh"
		case "linux", "macos", "unix", "windows", "openbsd":
			r.systems += " " + name
		}
	}
}

func (r *recipe) isForThisSystem() bool {
	system := strings.Replace(runtime.GOOS, "darwin", "macos", 1)
	return r.systems == "" || command.Listed(r.systems, system) ||
		(system != "windows" && command.Listed(r.systems, "unix"))
}

// header reads a recipe's first line, and reports whether it is one.
func (r *recipe) header(e *expression) bool {
	e.take("@")
	r.name = e.token()
	for e.more() {
		if e.take(":") {
			r.dependencies = e.rest
			return true
		}
		p := parameter{variadic: e.take("*") || e.take("+")}
		p.exported = e.take("$")
		p.name = e.token()
		if e.take("=") {
			p.fallback = e.skipValue()
		}
		r.parameters = append(r.parameters, p)
	}
	return false
}
