package process

import (
	"strings"

	"hookmux/internal/script/predict/identity"
	"hookmux/internal/script/predict/lex"
	"hookmux/internal/sys/paths"
)

// Tool is what a shell or a small program has said that it is.
type Tool struct {
	Maker string // the first column of the table of banners, or "system"
	Version
}

// banner is how one implementation of some tools answers --version.
type banner struct {
	maker string
	names string // of the tools, separated by spaces; "" is any
	start string // up to the version; NAME stands for the tool's name
	least Version
}

// banners lists the implementations with which the models are compared.
var banners = [...]banner{
	{"bash", "sh bash", "GNU bash, version ", Version{Major: 3, Minor: 2}},
	{"dash", "sh dash", "NAME: 0: Illegal option --", Version{}},
	{"coreutils", "", "NAME (GNU coreutils) ", Version{Major: 8, Minor: 30}},
	{"uutils", "", "NAME (uutils coreutils) ", Version{Minor: 1}},
	{"grep", "grep", "NAME (GNU grep) ", Version{Major: 3}},
	{"sed", "sed", "NAME (GNU sed) ", Version{Major: 4}},
	{"findutils", "xargs", "NAME (GNU findutils) ", Version{Major: 4}},
	{"gawk", "awk", "GNU Awk ", Version{Major: 4}},
	{"mawk", "awk", "mawk ", Version{Major: 1, Minor: 3}},
	{"jq", "jq", "jq-", Version{Major: 1, Minor: 6}},
	{"git", "git", "git version ", Version{Major: 2}},
}

// Tool identifies the running program, wherever it is installed. It gives up on a
// wrapper, and on any other program that goes by the same name.
func (p *Process) Tool() Tool {
	name := p.Name
	dir, file := paths.Split(p.Program.Path)
	sealed := !GNU && file == name && lex.Listed(dir, "/bin/ /usr/bin/")
	switch {
	case !p.Program.Native || p.dispatches():
		GiveUp("runs", p.Program.Found+", which may not be the usual", name)
	case sealed && !lex.Listed(name, "sh bash dash"):
		return Tool{Maker: "system"} // the tools of macOS have no --version, and cannot be replaced
	}
	args := []string{"--version"}
	if name == "awk" {
		args = []string{"-W", "version"}
	}
	q := p.question(args)
	q.Env = []string{"LANGUAGE=C"}
	q.Read = func(reply identity.Reply) identity.Answer { return readBanner(name, reply) }
	said := p.answer(q)
	return Tool{said.get("maker"), parseVersion(said.get("version"))}
}

// dispatches reports whether the program is a link to one of another name, such as mise or
// Volta. That would answer for the tool in one folder, and might fail or choose anew in the next.
func (p *Process) dispatches() bool {
	file := paths.Base(p.Program.Path)
	return !strings.Contains(file, p.Name) && !strings.Contains(file, "coreutils")
}

func readBanner(name string, reply identity.Reply) identity.Answer {
	line, _, _ := strings.Cut(reply.Stdout+reply.Stderr, "\n")
	if at := strings.Index(line, "/"+name); at >= 0 && line[0] == '/' {
		line = line[at+strings.LastIndex(line[at:], "/"+name)+1:] // it calls itself by its path
	}
	for _, b := range banners {
		version, fits := strings.CutPrefix(line, strings.Replace(b.start, "NAME", name, 1))
		named := b.names == "" || lex.Listed(name, b.names)
		if fits && named && parseVersion(version).AtLeast(b.least.Major, b.least.Minor) {
			return identity.Answer{Facts: "maker " + b.maker + "\nversion " + version}
		}
	}
	return identity.Answer{Doubt: "may not be the usual " + name}
}
