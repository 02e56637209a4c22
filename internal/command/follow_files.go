package command

import (
	"path"
	"slices"
	"strings"

	"hookmux/internal/text"
)

// Contents returns what a file will hold by now: what the line has written to it, or else
// what the disk has. It is for the second reading.
func (a *Analysis) Contents(file string) (contents string, ok bool) {
	if IsMarked(file) || a.Remote {
		return "", false
	}
	return a.contentsAfter(a.Commands, file)
}

func (a *Analysis) contentsAfter(commands []*Command, file string) (contents string, ok bool) {
	a.Spend(len(commands))
	for i, c := range slices.Backward(commands) {
		at := slices.IndexFunc(c.Files, func(f File) bool { return f.Write && f.Path == file })
		if at < 0 || Listed("chmod chown chgrp touch", c.Program) {
			continue
		}
		appends := c.Files[at].Append
		switch f := c.Files[at]; {
		case f.Redirect:
			contents = f.Printed
		case c.Program == "tee":
			contents = c.stdin
			appends = slices.Contains(c.Flags, "-a") || slices.Contains(c.Flags, "--append")
		case Listed("cp mv install", c.Program) && len(c.Args) == 2 && !f.Remove:
			return a.contentsAfter(commands[:i], Resolve(c.startDir, c.Args[0].Text))
		default:
			return "", false
		}
		if appends {
			earlier, _ := a.contentsAfter(commands[:i], file)
			contents = earlier + contents
		}
		return contents, true
	}
	if a.Place.Beyond.Read == nil {
		return "", false
	}
	a.Spend(lookupCost / 8)
	contents, ok = a.Place.Beyond.Read(file)
	a.Spend(len(contents))
	contents = strings.ReplaceAll(text.Decode(contents), "\r\n", "\n")
	return strings.ToValidUTF8(contents, "\uFFFD"), ok && !strings.Contains(contents, "\x00")
}

// Entries returns the names that the disk has in a directory. It is for the second reading.
func (a *Analysis) Entries(dir string) []string {
	if a.Place.Beyond.List == nil || IsMarked(dir) || a.Remote {
		return nil
	}
	a.Spend(lookupCost / 8)
	return a.Place.Beyond.List(dir)
}

// sourceFiles returns the files of which a stream is a copy, by a redirect or by cat.
func sourceFiles(s Stream) (files []string) {
	if s.File != "" {
		return []string{s.File}
	}
	if len(s.From) != 1 || s.From[0].Program != "cat" || !IsUnknown(s.Text) {
		return nil
	}
	for _, f := range s.From[0].Files {
		if !f.Write && !f.Pattern {
			files = append(files, f.Path)
		}
	}
	return files
}

// isInstalled reports whether a file is part of a tool, and so no script of the user's.
func isInstalled(file string) bool {
	const (
		system  = "/bin/ /sbin/ /usr/ /etc/ /nix/ /opt/homebrew/"
		folders = "/node_modules/ /site-packages/ /vendor/bin/ /.venv/ /venv/ /.nvm/ /.sdkman/"
	)
	for start := range strings.SplitSeq(system, " ") {
		if strings.HasPrefix(file, start) && !strings.HasPrefix(file, "/usr/src/") {
			return true
		}
	}
	for folder := range strings.SplitSeq(folders, " ") {
		if strings.Contains(file, folder) {
			return true
		}
	}
	return Listed("gradlew mvnw configure", path.Base(file)) // a tool has generated these
}

// followFile hands body what a file holds, at second hand.
func (a *Analysis) followFile(file string, body func(contents string)) {
	if IsMarked(file) || a.Remote || isInstalled(file) {
		return
	}
	a.further(func() {
		if contents, ok := a.Contents(file); ok {
			a.Followed = true
			body(contents)
		}
	})
}

// runFile follows a script that a command starts. Params starts with the script's name.
func (a *Analysis) runFile(in *invocation, language Language, file string, params []Field) {
	a.followFile(file, func(code string) { a.runScript(in, language, code, params) })
}

func (a *Analysis) runScript(in *invocation, language Language, code string, params []Field) {
	a.Enter(in.dir+" "+a.Concat(params).Text, func() {
		a.child(in, func() { a.Start(language, code, in.dir, params) })
	})
}

// followShell follows the file that a shell is given: by name, as its input, or by $(cat).
func (a *Analysis) followShell(in *invocation) {
	input := a.Stdin
	params := slices.Concat([]Field{{Text: in.Program}}, in.operands)
	switch {
	case in.has("-n --version --help"):
		return
	case in.has("-s") || len(in.operands) == 0:
	case in.has("-c"):
		input = a.Concat(in.operands[:1])
		params = nil
		if input.Text != Unknown {
			return
		}
	case in.operands[0].Text != "-":
		a.runFile(in, in.row.speaks, Resolve(in.dir, in.operands[0].Text), in.operands)
		return
	}
	a.followFed(input, func(code string) { a.runScript(in, in.row.speaks, code, params) })
}

// followFed hands body each file of which a stream is a copy. Such a file lies on this
// machine, also if a command on another one is fed it.
func (a *Analysis) followFed(input Stream, body func(contents string)) {
	remote := a.Remote
	for _, file := range sourceFiles(input) {
		a.Remote = false
		a.followFile(file, func(contents string) {
			a.Remote = remote
			body(contents)
		})
	}
	a.Remote = remote
}

// followSource reads a file in the present shell. It leaves alone what only sets that up,
// and may hold secrets.
func (a *Analysis) followSource(in *invocation) {
	if len(in.operands) == 0 {
		return
	}
	file := Resolve(in.dir, in.operands[0].Text)
	name := path.Base(file)
	if name == "activate" || strings.Contains(name, ".env") ||
		strings.HasPrefix(file, a.Place.Home+"/.") {
		return
	}
	a.followFile(file, func(code string) {
		outer := a.Scope
		if len(in.operands) > 1 {
			a.Params = in.operands
		}
		a.Set("BASH_SOURCE", in.operands[0])
		a.Enter(file, func() { a.read(code) })
		a.Forget("BASH_SOURCE", outer.Names)
		a.Params = outer.Params
		a.Left = outer.Left
	})
}

// followProgram follows a program that is named by its path, if that is a script.
func (a *Analysis) followProgram(in *invocation) {
	file := Resolve(a.Dir, in.words[0].Text)
	a.followFile(file, func(code string) {
		if language, ok := ScriptLanguage(file, code); ok {
			a.runScript(in, language, code, in.words)
		}
	})
}

// isOwnModule reports whether what python -m runs may be the project's. The usual tools are
// spared a look at the disk.
func isOwnModule(in *invocation) bool {
	const usual = "pytest unittest pip venv mypy pyright ruff black isort flake8 pylint py_compile " +
		"compileall build twine tox nox django flask uvicorn alembic pre_commit json.tool http.server"
	return in.row == &anyProgram && !Listed(usual, in.Program)
}

// followModule follows python -m NAME, if that module or package lies below the working directory.
func (a *Analysis) followModule(in *invocation) {
	for _, ending := range [...]string{".py", "/__main__.py"} {
		file := Resolve(in.dir, strings.ReplaceAll(in.Program, ".", "/")+ending)
		a.runFile(in, Python, file, slices.Concat([]Field{{Text: file}}, in.words[1:]))
	}
}

// ScriptLanguage tells a script's language by its first line, or else by its name.
func ScriptLanguage(file, code string) (language Language, ok bool) {
	first, _, _ := strings.Cut(code, "\n")
	interpreter, marked := strings.CutPrefix(first, "#!")
	switch ending := path.Ext(file); {
	case strings.EqualFold(ending, ".ps1"):
		return PowerShell, true
	case Listed(".bat .cmd", strings.ToLower(ending)):
		return Cmd, true
	case marked:
	case ending == ".py": // as uv run takes it
		return Python, true
	default:
		return Bash, ending == "" || Listed(".sh .bash", ending)
	}
	for word := range strings.FieldsSeq(interpreter) {
		if language, ok = languageOf(word); ok {
			break
		}
	}
	return language, ok
}

// languageOf returns the language of the scripts that a program runs, if it has a reader.
func languageOf(program string) (language Language, ok bool) {
	name := programName(program)
	if row := interpreterNamed(strings.TrimRight(name, "0123456789.")); row.flags != "" {
		return row.language, row.language.inFiles()
	}
	if name == "uv" { // uv run --script
		return Python, true
	}
	row := programNamed(name)
	return row.speaks, row.kind == shell
}
