package bourne

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
)

// output is a statement's standard output, where that goes to a file.
type output struct {
	*command.Sink
	file int // which of those that its redirects open
}

// redirect connects the present frame's input and output, and returns the files opened.
func (r *reader) redirect(list []*syntax.Redirect) (files []command.File) {
	for _, redirect := range list {
		fd := ""
		if redirect.N != nil {
			fd = redirect.N.Value
			r.Plain = r.Plain && fd[0] != '{' // {name}> assigns
		}
		var in command.Stream
		switch redirect.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			in = r.hereDocument(redirect)
		case syntax.WordHdoc:
			w := r.joined(redirect.Word, bare)
			in = command.Stream{Text: w.Text + "\n", From: w.From}
		case syntax.RdrIn, syntax.DplIn:
			in.Text = command.Unknown
			for _, w := range r.fields(redirect.Word) {
				if w.Pipe != nil {
					in = *w.Pipe
				} else if redirect.Op == syntax.RdrIn {
					files = r.opened(files, w.Text, false)
					in.File = command.Resolve(r.Dir, w.Text)
				}
			}
		default:
			if strings.HasPrefix(leadingText(redirect.Word.Parts), "!") {
				r.Diverge()
			}
			earlier := len(files)
			for _, w := range r.fields(redirect.Word) {
				if redirect.Op != syntax.DplOut || !namesDescriptor(w.Text) {
					files = r.opened(files, w.Text, true)
				}
			}
			for i := earlier; i < len(files); i++ {
				files[i].Append = redirect.Op == syntax.AppOut || redirect.Op == syntax.AppAll ||
					redirect.Op == syntax.RdrInOut
			}
			if fd == "" || fd == "1" {
				r.Stdout = nil
				if len(files) > earlier {
					r.Stdout = &command.Sink{}
					r.output = output{r.Stdout, earlier}
				}
			}
			continue
		}
		if fd == "" || fd == "0" {
			r.Stdin = in
		}
	}
	return files
}

// namesDescriptor reports whether the word after >& is a descriptor to copy, move or close,
// and not a file.
func namesDescriptor(text string) bool {
	return strings.Trim(strings.TrimSuffix(text, "-"), "0123456789") == ""
}

func (r *reader) opened(files []command.File, name string, write bool) []command.File {
	// Linux opens the file behind a stream anew, so <a >/dev/stdin empties a.
	r.Inexact = r.Inexact || (write && name != "/dev/null")
	if name == "" || command.IsDevice(name) || r.Remote {
		return files
	}
	file := r.File(r.Dir, name)
	file.Write = write
	file.Redirect = true
	if write || strings.HasPrefix(file.Path, "/dev/") { // bash opens a socket for /dev/tcp
		r.Plain = false
	}
	return append(files, file)
}

func (r *reader) hereDocument(redirect *syntax.Redirect) command.Stream {
	r.Inexact = true
	mode := document
	if delimiter := redirect.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		mode = verbatim
	}
	w := r.joined(redirect.Hdoc, mode)
	return command.Stream{Text: w.Text, From: w.From}
}
