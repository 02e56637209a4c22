package cmd

import (
	"path"
	"strings"

	"hookmux/internal/command"
)

const builtins = "rd rmdir del erase type copy move ren rename md mkdir mklink dir cd chdir " +
	"pushd popd echo set call start exit goto setlocal endlocal title cls pause"

// simple follows one command, and returns the one that prints its output.
func (r *reader) simple(text string) *command.Command {
	r.Spend(len(text))
	end := strings.IndexAny(text+" ", ` /\.,;=(:"`)
	name := strings.ToLower(text[:end])
	rest := text[end:]
	switch {
	case len(text) == len("D:") && rest == ":":
		name, rest = "cd", text+`\`
	case name == "echo" && rest != "":
		rest = rest[1:]
	case !command.Listed(builtins, name) || (strings.HasPrefix(rest, ".") && name != "cd"):
		return r.launch(words(text))
	}
	s := command.SortSwitches(spaced(words(rest)), "min max wait low high normal")
	c := r.Builtin(name, s.Switches, s.Operands)
	paths := r.Paths(s.Operands)
	switch name {
	case "rd", "rmdir":
		if s.Has("/s") {
			return r.Like(c, "rm -r", paths...)
		}
		return r.Like(c, "rmdir", paths...)
	case "del", "erase":
		return r.remove(c, paths, s.Has("/s"))
	case "type":
		return r.Like(c, "cat", paths...)
	case "copy", "move":
		if len(paths) == 1 {
			paths = append(paths, command.Field{Text: "."})
		}
		if name == "copy" {
			return r.Like(c, "cp", paths...)
		}
		return r.Like(c, "mv", paths...)
	case "ren", "rename":
		if len(paths) == 2 {
			return r.Like(c, "mv -T", paths[0], paths[1].With(path.Dir(paths[0].Text)+"/"+paths[1].Text))
		}
	case "md", "mkdir":
		return r.Like(c, "mkdir -p", paths...)
	case "mklink":
		if len(paths) == 2 {
			return r.Like(c, "ln -s", paths[1], paths[0])
		}
	case "dir":
		return r.Like(c, "ls", paths...)
	case "cd", "chdir", "pushd":
		if len(paths) == 0 {
			return r.Like(c, "pwd")
		}
		dir := command.Field{Text: r.Concat(paths).Text} // it needs no quotes around spaces
		return r.Like(c, strings.Replace(name, "chdir", "cd", 1), dir)
	case "popd":
		return r.Like(c, name)
	case "echo":
		twin := r.Like(c, name, command.Field{Text: rest})
		if command.IsUnknown(rest) {
			twin.Expands = r.expanded
		}
		return twin
	case "set":
		return r.set(c, strings.TrimSpace(rest))
	case "exit", "goto":
		r.Left = true
	case "call":
		r.Evaluate(c, command.Stream{Text: rest})
	case "start":
		r.start(c, rest)
	}
	return c
}

// spaced parts a switch from the path to which it clings, as in rd a\b/s.
func spaced(words []command.Field) (parted []command.Field) {
	for _, w := range words {
		at := strings.IndexByte(w.Text, '/')
		if at > 0 && command.Listed("/s /q /s/q /q/s", strings.ToLower(w.Text[at:])) {
			parted = append(parted, w.With(w.Text[:at]))
			w.Text = w.Text[at:]
		}
		parted = append(parted, w)
	}
	return parted
}

func (r *reader) launch(words []command.Field) *command.Command {
	if len(words) == 0 {
		return nil
	}
	name := strings.ToLower(words[0].Text)
	if path.Ext(name) == ".bat" && !strings.ContainsAny(name, `/\`) {
		words[0].Text = "./" + words[0].Text // cmd looks in its folder first
	}
	return r.Launch(words)
}

// remove follows del. With /s it looks for a pattern in every folder below.
func (r *reader) remove(c *command.Command, paths []command.Field, below bool) *command.Command {
	if !below {
		return r.Like(c, "rm", paths...)
	}
	for i, w := range paths {
		if dir, name := path.Split(w.Text); command.IsMarked(name) && !command.IsUnknown(name) {
			paths[i].Text = dir + command.AnyDirs + "/" + name
		}
	}
	return r.Like(c, "rm -r", paths...)
}

func (r *reader) set(c *command.Command, text string) *command.Command {
	computed := strings.HasPrefix(text, "/")
	if computed {
		_, text, _ = strings.Cut(text, " ")
	}
	if inner, quoted := strings.CutPrefix(text, `"`); quoted {
		text = inner
		if end := strings.LastIndexByte(inner, '"'); end >= 0 {
			text = inner[:end]
		}
	}
	name, value, assigns := strings.Cut(text, "=")
	switch {
	case !assigns:
		return r.ListVariables(c, name+"*")
	case computed:
		value = command.Unknown
	}
	r.SetEnvironment(name, command.Field{Text: value})
	return c
}

// start follows start ["TITLE"] [/SWITCH]... COMMAND.
func (r *reader) start(c *command.Command, text string) {
	p := parser{work: r.Analysis, code: text}
	r.Subshell(func() {
		titled := false
		for p.skip(); p.code != ""; p.skip() {
			if p.code[0] != '/' && (titled || p.code[0] != '"') {
				break
			}
			word := p.word("")
			titled = titled || word[0] == '"'
			if p.skip(); strings.EqualFold(word, "/d") {
				r.Dir = command.Resolve(r.Dir, r.WindowsPath(unquote(p.word(""))))
			}
		}
		r.Evaluate(c, command.Stream{Text: p.code})
	})
}
