package command

import (
	"path"
	"slices"
	"strings"
)

// interpreter says how a program is given code in a language other than a shell's.
type interpreter struct {
	language Language
	flags    string // whose value is the code
}

// interpreterNamed returns the row for a program without its version, or one with no flags.
func interpreterNamed(name string) interpreter {
	switch name {
	case "python", "pypy", "ipython":
		return interpreter{Python, "-c"}
	case "node", "nodejs", "tsx", "ts-node", "ts-node-esm", "vite-node", "bun", "deno", "zx":
		return interpreter{JavaScript, "-e --eval -p --print -pe"}
	case "ruby":
		return interpreter{Ruby, "-e"}
	case "perl":
		return interpreter{Perl, "-e -E"}
	case "php":
		return interpreter{PHP, "-r"}
	}
	return interpreter{}
}

const frameworks = "manage.py django-admin flask rails artisan"

// frameworkShell returns the row for a command such as manage.py shell, with the words
// after those.
func frameworkShell(words []Field) (row interpreter, rest []Field, ok bool) {
	for i := 1; i < min(len(words), 4); i++ {
		switch path.Base(words[i-1].Text) + " " + words[i].Text {
		case "manage.py shell", "manage.py shell_plus", "django-admin shell", "flask shell":
			return interpreter{Python, "-c --command"}, words[i+1:], true
		case "rails runner", "rails r", "rails console", "rails c":
			return interpreter{Ruby, ""}, words[i+1:], true
		case "artisan tinker":
			return interpreter{PHP, "--execute"}, words[i+1:], true
		}
	}
	return row, nil, false
}

// followFramework follows the code that a framework's shell is given, or fed.
func (a *Analysis) followFramework(in *invocation, row interpreter, words []Field) {
	if code, ok := valueAmong(words, row.flags); ok {
		a.runInline(in, row.language, code, nil)
		return
	}
	isCode := func(w Field) bool { return !isFlag(w.Text) && strings.ContainsAny(w.Text, ".( ") }
	if i := slices.IndexFunc(words, isCode); i >= 0 && row.flags == "" { // rails runner
		if name := words[i].Text; path.Ext(name) == ".rb" {
			a.runFile(in, Ruby, Resolve(in.dir, name), words[i:])
		} else {
			a.runInline(in, row.language, name, nil)
		}
		return
	}
	a.runInput(in, row.language, nil)
}

// valueAmong finds a flag's value in words that no row has sorted.
func valueAmong(words []Field, flags string) (value string, ok bool) {
	for i, w := range words {
		switch flag, attached, isAttached := strings.Cut(w.Text, "="); {
		case !Listed(flags, flag):
		case isAttached:
			return attached, true
		case i+1 < len(words):
			return words[i+1].Text, true
		}
	}
	return "", false
}

// followInterpreter follows the code that an interpreter is given: in a word, as its input,
// or in a file. It reports false if it is given none.
func (a *Analysis) followInterpreter(in *invocation, row interpreter) bool {
	var lines []string
	for _, v := range in.values {
		if Listed(row.flags, v.flag) {
			lines = append(lines, v.Text)
		}
	}
	operands := in.operands
	beforeOperands := in.words[:min(len(in.words), len(in.words)-len(operands)+1)]
	if code, ok := valueAmong(beforeOperands, row.flags); ok && len(lines) < 2 {
		lines = []string{code}
	}
	verb := ""
	if Listed("bun deno tsx", in.Program) && len(operands) > 1 &&
		Listed("run eval watch", operands[0].Text) {
		verb, operands = operands[0].Text, operands[1:]
	}
	switch {
	case lines != nil:
		code := strings.Join(lines, "\n")
		a.runInline(in, row.language, code, operands)
		if in.has("-p --print") && strings.Contains(code, "process.env") {
			printed := "console.log(" + strings.TrimRight(code, "; \n") + "\n)"
			a.runInline(in, row.language, printed, operands)
		}
	case verb == "eval":
		a.runInline(in, row.language, operands[0].Text, operands[1:])
	case in.has("--version -V --help -h --check --test"):
	case Listed("node ruby", in.Program) && in.has("-c"): // it only checks the syntax
	case in.Program == "deno" && len(operands) > 0 && operands[0].Text == "task":
		return false
	case len(operands) == 0 || Listed("- /dev/stdin", operands[0].Text):
		a.runInput(in, row.language, operands[min(len(operands), 1):])
	case in.Program == "bun" && !Listed(".js .mjs .cjs .ts .mts .cts", path.Ext(operands[0].Text)):
		return false
	case row.language.inFiles():
		a.runFile(in, row.language, Resolve(in.dir, operands[0].Text), operands)
	}
	return true
}

// inFiles reports whether whole files are read. That takes a way to tell what is reached.
func (l Language) inFiles() bool { return l != Perl && l != PHP }

func (a *Analysis) runInline(in *invocation, language Language, code string, args []Field) {
	params := slices.Concat([]Field{{Text: "-"}}, args)
	a.further(func() { a.child(in, func() { a.Start(language, code, in.dir, params) }) })
}

func (a *Analysis) runInput(in *invocation, language Language, args []Field) {
	if code := strings.TrimSpace(a.Stdin.Text); code != "" && code != Unknown {
		a.runInline(in, language, a.Stdin.Text, args)
	}
	for _, file := range sourceFiles(a.Stdin) {
		if language.inFiles() {
			a.runFile(in, language, file, slices.Concat([]Field{{Text: "-"}}, args))
		}
	}
}
