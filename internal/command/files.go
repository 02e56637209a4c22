package command

import (
	"path"
	"slices"
	"strings"

	"hookmux/internal/sys/paths"
)

// useValues acts on the values of a command's flags.
func (a *Analysis) useValues(in *invocation) {
	for _, v := range in.values {
		in.Options = append(in.Options, Option{v.flag, Display(v.Text)})
		switch v.role {
		case workDir:
			a.Spend(len(in.dir))
			in.dir = Resolve(in.dir, v.Text)
			in.setDir(in.dir)
		case code:
			a.spawn(in, a.Concat(slices.Concat([]Field{v.Field}, in.takeWrapped(v.flag))), nil)
		case archive:
			v.role = read
			if in.has(in.row.reads) {
				v.role = written
			}
			fallthrough
		default:
			toStream := IsDevice(v.Text) || v.Text == "-"
			if (v.role == written && !toStream) || v.role == into {
				a.Plain = false
			}
			onlyNamed := (v.role == filter || in.Program == "ssh-keygen") && in.has(in.row.inert)
			if !onlyNamed {
				a.use(in, v.Text, v.role)
			}
		}
	}
}

// takeWrapped returns the words that env -S adds to its code, or the program that go adds.
func (in *invocation) takeWrapped(flag string) (words []Field) {
	switch flag {
	case "-S", "--split-string":
		words = in.wrapped
		in.wrapped = nil
	case "-exec", "-toolexec":
		words = []Field{{Text: SomeName}}
	}
	return words
}

// useOperands notes the files that a command's operands name.
func (a *Analysis) useOperands(in *invocation) {
	row := in.row
	edits := in.has(row.edits)
	reads := in.has(row.reads)
	inert := in.has(row.inert)
	removes := in.has(row.removes)
	if library, _ := in.value(row.edits); row.kind == awk {
		edits = strings.HasPrefix(library, "inplace")
	}
	if inert && !edits {
		return
	}
	switch row.kind {
	case copies, moves, links, mirrors:
		a.useCopies(in)
		return
	case patches:
		a.usePatch(in)
		return
	case checksOut:
		a.useCheckout(in)
		return
	}
	skip := 0
	if in.has(row.instead) {
		skip = 1
	}
	for i, w := range in.operands {
		switch role := row.operand(i + skip); {
		case row.kind == dd:
			a.useDD(in, w.Text)
		case row.kind == expandsGlobs:
			a.use(in, Wild(w.Text), role)
		case role == code:
			a.spawn(in, a.Concat([]Field{w}), nil)
		case role == presumed && i > 0 && takesData(in.operands[i-1].Text):
		case edits && role != data:
			a.use(in, w.Text, written)
		case removes && (reads || role == read):
			a.use(in, w.Text, read)
			a.use(in, w.Text, removed)
		case removes && len(row.operands) == 1:
			a.use(in, w.Text, removed)
		case reads:
			a.use(in, w.Text, read)
		default:
			a.use(in, w.Text, role)
		}
	}
}

// takesData reports whether a word that is passed on to a script is a flag whose value is
// no file to read.
func takesData(text string) bool {
	return isFlag(text) && anyProgram.option(text).values == string(data)
}

// use notes the file that text names in a role, if it names one.
func (a *Analysis) use(in *invocation, text string, as role) {
	isMagic := in.Program == "git" && len(text) > 1 && text[0] == ':' && strings.IndexByte("!^(", text[1]) >= 0
	if isMagic && (as == revision || as == read) {
		return // a pathspec that leaves files out
	}
	switch as {
	case read, written, removed:
	case query:
		in.queries = append(in.queries, text)
		return
	case revision:
		if _, name, ok := strings.Cut(text, ":"); ok {
			text = name
		} else if !looksLikePath(text) {
			return
		}
	case presumed:
		if !looksLikePath(text) {
			return
		}
	case upload:
		name, file, _ := strings.Cut(text, "@")
		if name != "" && !strings.HasSuffix(name, "=") {
			return
		}
		text, _, _ = strings.Cut(file, ";")
	case filter:
		if text == "" || text[0] == '!' {
			return
		}
		text = AnyDirs + "/" + Wild(text)
	default:
		return
	}
	if a.Remote && as == removed && text != "" {
		a.removeRemotely(in, text)
	}
	if text != "" && text != "-" && !IsDevice(text) && !a.Remote {
		file := a.File(in.dir, text)
		file.Write = as == written || as == removed
		file.Remove = as == removed
		file.Shallow = as == written && Listed("mkdir touch", in.Program)
		in.Files = append(in.Files, file)
	}
}

func looksLikePath(text string) bool {
	return strings.ContainsAny(text, "./") && !strings.ContainsAny(text, " \t\n*?=:(){}|\\\"") &&
		(!strings.Contains(text, "..") || strings.Contains(text, "../"))
}

// useCopies notes the files of cp, mv, ln and their kin.
func (a *Analysis) useCopies(in *invocation) {
	sources := in.operands
	target := "."
	isDir := true
	if i := slices.IndexFunc(in.values, func(v value) bool { return v.role == into }); i >= 0 {
		target = in.values[i].Text
	} else if last := len(sources) - 1; last > 0 {
		sources, target = sources[:last], sources[last].Text
		isDir = last > 1 || strings.HasSuffix(target, "/") || Listed(". ..", path.Base(target))
	}
	// Whether "backup" is a directory cannot be known, so both readings count.
	hasEnding := strings.Contains(strings.TrimPrefix(path.Base(target), "."), ".")
	mayBeDir := isDir || (!hasEnding && !in.has("-T --no-target-directory"))
	local := !isRemote(target) && !IsDevice(target)
	copied := written
	if in.has(rsyncDeletes) { // it removes what the source lacks
		copied = removed
		if isRemote(target) {
			a.mirrorRemotely(in, sources, target)
		}
	}
	if local && !isDir {
		named := len(in.Files)
		a.use(in, target, written)
		if len(in.Files) > named {
			in.Files[named].Shallow = mayBeDir // then what lands in it is noted below
		}
	}
	for _, source := range sources {
		if !isRemote(source.Text) && in.row.kind != links {
			a.use(in, source.Text, read)
		}
		if in.row.kind == moves || (in.has(in.row.removes) && !isRemote(source.Text)) {
			a.use(in, source.Text, removed)
		}
		if in.row.kind == mirrors && strings.HasSuffix(source.Text, "/") {
			source.Text += Star // the contents, not the directory
		}
		if local && mayBeDir {
			a.use(in, target+"/"+path.Base(source.Text[strings.IndexByte(source.Text, ':')+1:]), copied)
		}
	}
}

// isRemote reports whether an operand has the form host:path. A drive is no host.
func isRemote(text string) bool {
	host, _, ok := strings.Cut(text, ":")
	return ok && !strings.Contains(host, "/") && !paths.IsAbs(paths.Form(text))
}

func (a *Analysis) useDD(in *invocation, operand string) {
	switch key, name, _ := strings.Cut(operand, "="); key {
	case "if":
		a.use(in, name, read)
	case "of":
		a.Plain = false
		a.use(in, name, written)
	}
}

// File describes the file that a name stands for in a directory.
func (a *Analysis) File(dir, name string) File {
	a.Spend(WordCost + len(dir) + len(name))
	file := fileAt(Resolve(dir, name))
	file.written = name
	file.Followed = strings.HasSuffix(name, "/") || path.Base(name) == "."
	return file
}
