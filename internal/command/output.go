package command

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/sys/paths"
)

// output says what a program prints, where its words alone decide that.
type output uint8

const (
	anything output = iota
	nothing
	aName        // a number, a date or the like
	itsInput     // some of its input's lines, if it reads no file
	someInput    // as itsInput, but fewer
	matches      // grep
	itsWords     // echo
	aFormat      // printf
	aTempPath    // mktemp
	aListing     // ls
	localPaths   // paths below the working directory
	trackedPaths // git ls-files
	theDir       // pwd
	theTop       // git rev-parse --show-toplevel
	aParent      // dirname
	aBase        // basename
	aRealPath    // realpath
	aProgram     // which
)

// output returns what a command prints.
func (a *Analysis) output(in *invocation) string {
	first := ""
	if len(in.operands) > 0 {
		first = in.operands[0].Text
	} else if len(in.wrapped) > 0 {
		first = in.wrapped[0].Text
	}
	text := Unknown
	switch in.row.prints {
	case nothing:
		return ""
	case matches:
		return a.matches(in)
	case itsInput, someInput:
		if (len(in.Files) == 0 || in.Files[0].Write) && !IsDevice(first) && !in.has(in.row.recasts) {
			a.Stdout.typed = a.Stdout.typed || a.Stdin.Typed
			if in.row.prints == someInput {
				return strings.ReplaceAll(a.Stdin.Text, Star, picked)
			}
			return a.Stdin.Text
		}
	case aFormat:
		a.Stdout.earlier = a.Union(a.Stdout.earlier, a.Concat(in.operands).From)
		return a.format(in.operands)
	case itsWords:
		all := a.Concat(in.operands)
		a.Stdout.earlier = a.Union(a.Stdout.earlier, all.From)
		text = all.Text
		if strings.Contains(text, `\`) {
			a.Diverge()
		}
		if in.has("-e") || (a.Language == Zsh && !in.has("-E -r")) {
			text = Unescape(text)
		}
	case aName:
		text = SomeName
	case aTempPath:
		text = a.tempPath(in, first)
	case aListing:
		text = listing(in)
	case localPaths:
		if in.has("--name-only -l --files-with-matches") {
			text = somePath
		}
	case trackedPaths:
		text = trackedListing(in)
	case theDir:
		text = in.dir
	case theTop:
		if top := a.Place.Project; in.has("--show-toplevel") && paths.Inside(top, in.dir) {
			text = top
		}
	case aParent:
		if !strings.HasSuffix(first, Unknown) {
			text = path.Dir(strings.TrimSuffix(first, "/"))
		}
	case aBase:
		text = strings.ReplaceAll(path.Base(first), Unknown, SomeName)
		if len(in.operands) == 2 {
			text = strings.TrimSuffix(text, in.operands[1].Text)
		}
	case aRealPath:
		text = Resolve(in.dir, first)
	case aProgram:
		text = Unknown + "/bin/" + path.Base(first)
	}
	return text + "\n"
}

// matches returns what grep prints: with -l the files that it searches, else
// lines of its input. Of a tree's listing it is taken to drop the top.
func (a *Analysis) matches(in *invocation) string {
	var lines []string
	switch {
	case in.has("-l -L --files-with-matches"):
		for _, file := range in.operands[min(len(in.operands), in.patterns()):] {
			if !IsMarked(file.Text) && (in.Program == "rg" || in.has("-r -R --recursive")) {
				file.Text += "/" + somePath
			}
			lines = append(lines, file.Text)
		}
		if len(lines) == 0 {
			lines = []string{somePath}
		}
	case len(in.operands) > in.patterns() || in.has(in.row.recasts):
		lines = []string{Unknown}
	default:
		a.Stdout.typed = a.Stdout.typed || a.Stdin.Typed
		for _, line := range a.Lines(a.Stdin) {
			lines = append(lines, line.Text)
		}
	}
	if slices.ContainsFunc(lines, IsMarked) {
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "." })
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), Star, picked) + "\n"
}

// patterns returns how many of grep's operands are not files.
func (in *invocation) patterns() int {
	if in.has(in.row.instead) {
		return 0
	}
	return 1
}

// format is printf, with each directive taken as %s.
func (a *Analysis) format(operands []Field) string {
	if len(operands) == 0 {
		return ""
	}
	var out strings.Builder
	format := Unescape(operands[0].Text)
	args := operands[1:]
	for {
		a.Spend(len(format))
		left := len(args)
		for rest := format; rest != ""; {
			text, directive, _ := strings.Cut(rest, "%")
			out.WriteString(text)
			directive = strings.TrimLeft(directive, "-+ #.0123456789")
			if strings.HasPrefix(directive, "%") {
				out.WriteByte('%')
			} else if directive != "" && len(args) > 0 {
				out.WriteString(args[0].Text)
				args = args[1:]
			}
			rest = directive[min(1, len(directive)):]
		}
		if len(args) == 0 || len(args) == left {
			return out.String()
		}
	}
}

// tempPath returns the path that mktemp makes of a template. The Xs stay: the
// name is new, so a wildcard would wrongly take in files that exist.
func (a *Analysis) tempPath(in *invocation, template string) string {
	dir, _ := in.value("-p --tmpdir")
	if dir == "" && (template == "" || in.has("-t -p --tmpdir")) {
		dir = a.Scalar("TMPDIR")
	}
	return path.Join(dir, cmp.Or(template, "tmp.XXXXXXXXXX"))
}

// listing returns patterns for the names that ls prints.
func listing(in *invocation) string {
	if in.has("-l -R") {
		return Unknown
	}
	var names []string
	for _, w := range in.operands {
		if IsMarked(w.Text) || in.has("-d") {
			names = append(names, w.Text)
		} else if path.Clean(w.Text) == "." {
			names = append(names, Star)
		} else {
			names = append(names, picked)
		}
	}
	return cmp.Or(strings.Join(names, "\n"), Star)
}

// Unescape interprets the backslashes of $'...' and of printf's format.
func Unescape(text string) string {
	var out []byte
	for {
		before, after, _ := strings.Cut(text, `\`)
		if after == "" {
			return strings.ToValidUTF8(string(out)+text, "\uFFFD")
		}
		out = append(out, before...)
		r, wide, rest, err := strconv.UnquoteChar(text[len(before):], '"')
		switch {
		case err == nil && wide:
			out = append(out, string(r)...)
		case err == nil:
			out = append(out, byte(r))
		case after[0] == '\'':
			out = append(out, '\'')
			rest = after[1:]
		case after[0] == '0': // a separator, as in printf '%s\0'
			out = append(out, '\n')
			rest = after[1:]
		default:
			out = append(out, '\\')
			rest = after
		}
		text = rest
	}
}
