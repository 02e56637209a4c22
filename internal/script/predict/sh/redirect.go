package sh

import (
	"os"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/process"
)

// redirected is what a command's redirections leave to be done after it.
type redirected struct {
	needed   bool
	outer    process.Streams
	inner    process.Streams
	producer *process.Input // the output of a process substitution
	mayBreak bool           // nothing shows if that is not read to its end
}

func (s *shell) redirect(list []*syntax.Redirect) redirected {
	undo := redirected{outer: s.Streams}
	stores := s.stores
	status := s.substitution
	substituted := s.substituted
	for _, r := range list {
		descriptor := ""
		if r.N != nil {
			descriptor = r.N.Value
		}
		// Shells differ on whether such a word sees the redirections before it.
		if s.Streams != undo.outer && (runsCommand(r.Word) || runsCommand(r.Hdoc)) {
			process.Unmodelled("a command substitution in a later redirection")
		}
		switch r.Op {
		case syntax.RdrIn, syntax.WordHdoc, syntax.Hdoc, syntax.DashHdoc:
			if descriptor != "" && descriptor != "0" {
				process.Unmodelled("descriptor", descriptor)
			}
			if undo.producer != nil {
				process.Unmodelled("another input after a process substitution")
			}
			s.In = s.input(r, &undo)
		case syntax.RdrOut, syntax.AppOut:
			discarded := s.discard(r.Word) // first, since a write says more than an odd descriptor
			*s.output(descriptor) = discarded
		case syntax.RdrAll, syntax.AppAll:
			s.Out = s.discard(r.Word)
			s.Err = s.Out
		case syntax.DplOut:
			*s.output(descriptor) = *s.output(r.Word.Lit())
		case syntax.RdrClob, syntax.RdrInOut:
			s.discard(r.Word)
			fallthrough
		default:
			process.Unmodelled("the redirection", r.Op.String())
		}
	}
	s.statusUnclear = s.unclearStatus()
	s.substitution = status
	s.substituted = substituted
	if s.stores != stores {
		process.Unmodelled("an assignment within a redirection")
	}
	undo.inner = s.Streams
	undo.needed = list != nil
	return undo
}

func (s *shell) restore(undo redirected) {
	if !undo.needed {
		return
	}
	s.checkUnwinding()
	if undo.producer != nil && undo.producer.Text != "" && !undo.mayBreak {
		process.GiveUp("has a pipe that may break")
	}
	if s.Streams != undo.inner {
		process.Unmodelled("exec within a redirected command")
	}
	s.Streams = undo.outer
}

func runsCommand(word *syntax.Word) (found bool) {
	if word != nil {
		syntax.Walk(word, func(node syntax.Node) bool {
			switch node.(type) {
			case *syntax.CmdSubst, *syntax.ProcSubst:
				found = true
			}
			return !found
		})
	}
	return found
}

func (s *shell) output(descriptor string) **process.Output {
	switch descriptor {
	case "", "1":
		return &s.Out
	case "2":
		return &s.Err
	}
	process.Unmodelled("descriptor", descriptor)
	return nil
}

func (s *shell) discard(target *syntax.Word) *process.Output {
	if name := s.filename(target); name != os.DevNull {
		process.GiveUp("writes to", name)
	}
	return &process.Output{Sink: process.Discarded}
}

func (s *shell) filename(word *syntax.Word) string {
	e := expansion{shell: s}
	e.word(word)
	for _, p := range e.pieces {
		if p.origin != quoted && strings.ContainsAny(p.text, "*?[{"+s.separators()) {
			process.GiveUp("has an ambiguous redirection")
		}
	}
	name := e.String()
	if strings.HasPrefix(name, "/dev/tcp/") || strings.HasPrefix(name, "/dev/udp/") {
		process.Connects.GiveUp("")
	}
	return name
}

func (s *shell) input(r *syntax.Redirect, undo *redirected) *process.Input {
	switch r.Op {
	case syntax.WordHdoc:
		if _, quoted := r.Word.Parts[0].(*syntax.DblQuoted); !quoted || len(r.Word.Parts) > 1 {
			s.requireBash("an unquoted here-string") // earlier versions split it
		}
		return &process.Input{Text: s.text(r.Word) + "\n"}
	case syntax.Hdoc, syntax.DashHdoc:
		return &process.Input{Text: s.document(r)}
	}
	p, substitutes := r.Word.Parts[0].(*syntax.ProcSubst)
	if substitutes && p.Op == syntax.CmdIn && len(r.Word.Parts) == 1 {
		return s.produce(p, undo)
	}
	name := s.filename(r.Word)
	if name == "/dev/stdin" && s.In.Pipe {
		return s.In
	}
	text, exists := s.ReadFile(s.Path(s.Dir, name))
	if !exists {
		process.GiveUp("cannot find", name)
	}
	return &process.Input{Text: text}
}

// produce runs a process substitution, which really runs beside what follows.
func (s *shell) produce(p *syntax.ProcSubst, undo *redirected) *process.Input {
	s.checkSubstitution(p.Stmts)
	sub := s.fork()
	before := *s.In
	sub.Out = &process.Output{}
	if s.In != s.Payload || s.forked {
		// Within a pipeline, versions of bash give it different input.
		sub.In = &process.Input{Unknown: true}
	}
	sub.tested = false
	sub.errexitUnclear = s.errexit || s.errexitUnclear
	sub.stmts(p.Stmts)
	s.In.Unknown = s.In.Unknown || *s.In != before
	undo.producer = &process.Input{Text: sub.Out.String(), Pipe: true, Unknown: sub.Out.Unknown}
	undo.mayBreak = len(p.Stmts) == 1 && sub.diesQuietly
	return undo.producer
}

// document returns the text of a here-document.
func (s *shell) document(r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	if r.Op == syntax.DashHdoc {
		process.Unmodelled("<<-")
	}
	if plain := r.Word.Lit(); plain == "" || strings.Contains(plain, `\`) {
		return r.Hdoc.Lit()
	}
	e := expansion{shell: s}
	e.parts(r.Hdoc.Parts, inDocument)
	return e.String()
}
