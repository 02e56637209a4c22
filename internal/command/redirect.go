package command

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// redirect connects the present frame's input and output, and returns the files opened.
func (a *analysis) redirect(list []*syntax.Redirect) (files []File) {
	for _, r := range list {
		fd := ""
		if r.N != nil {
			fd = r.N.Value
			a.Plain = a.Plain && fd[0] != '{' // {name}> assigns
		}
		var in stream
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			in = a.hereDocument(r)
		case syntax.WordHdoc:
			w := a.joined(r.Word, bare)
			in = stream{text: w.text + "\n", from: w.from}
		case syntax.RdrIn, syntax.DplIn:
			in.text = unknown
			for _, w := range a.fields(r.Word) {
				if w.pipe != nil {
					in = *w.pipe
				} else if r.Op == syntax.RdrIn {
					files = a.opened(files, w.text, false)
				}
			}
		default:
			if strings.HasPrefix(leadingText(r.Word.Parts), "!") {
				a.diverge()
			}
			for _, w := range a.fields(r.Word) {
				if r.Op != syntax.DplOut || !namesDescriptor(w.text) {
					files = a.opened(files, w.text, true)
				}
			}
			if fd == "" || fd == "1" {
				a.stdout = nil
			}
			continue
		}
		if fd == "" || fd == "0" {
			a.stdin = in
		}
	}
	return files
}

// namesDescriptor reports whether the word after >& is a descriptor to copy, move or close, and not a file.
func namesDescriptor(text string) bool {
	return strings.Trim(strings.TrimSuffix(text, "-"), "0123456789") == ""
}

func (a *analysis) opened(files []File, name string, write bool) []File {
	// Linux opens the file behind a stream anew, so <a >/dev/stdin empties a.
	a.inexact = a.inexact || (write && name != "/dev/null")
	if name == "" || isDevice(name) || a.remote {
		return files
	}
	file := a.file(a.dir, name)
	file.Write, file.Redirect = write, true
	if write || strings.HasPrefix(file.Path, "/dev/") { // bash opens a socket for /dev/tcp
		a.Plain = false
	}
	return append(files, file)
}

func (a *analysis) file(dir, name string) File {
	a.spend(wordCost + len(dir) + len(name))
	file := fileAt(resolve(dir, name))
	file.written = name
	file.Followed = strings.HasSuffix(name, "/") || path.Base(name) == "."
	return file
}

func (a *analysis) hereDocument(r *syntax.Redirect) stream {
	a.inexact = true
	mode := document
	if delimiter := r.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		mode = verbatim
	}
	w := a.joined(r.Hdoc, mode)
	return stream{text: w.text, from: w.from}
}
