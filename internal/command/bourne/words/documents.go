package words

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Document is the body of a here-document.
type Document struct {
	From, To int    // where it lies in the line, without its delimiter
	Verbatim bool   // the shell expands nothing in it
	Program  string // that reads it, if the line spells that out
	Word     *syntax.Word
}

// Documents lists the here-documents of a line, in order, without those inside another.
// A line that does not parse has none.
func Documents(line string) (documents []Document) {
	if !strings.Contains(line, "<<") {
		return nil
	}
	file, err := Parse(line)
	if err != nil {
		return nil
	}
	bodies := map[syntax.Node]bool{}
	syntax.Walk(file, func(node syntax.Node) bool {
		if stmt, ok := node.(*syntax.Stmt); ok {
			for _, redirect := range stmt.Redirs {
				if redirect.Hdoc != nil {
					bodies[redirect.Hdoc] = true
					documents = append(documents, documentOf(line, stmt, redirect))
				}
			}
		}
		return !bodies[node]
	})
	slices.SortFunc(documents, func(a, b Document) int { return a.From - b.From })
	return documents
}

func documentOf(line string, stmt *syntax.Stmt, redirect *syntax.Redirect) Document {
	d := Document{Word: redirect.Hdoc}
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
		d.Program = call.Args[0].Lit()
	}
	var delimiter string
	for piece := range Pieces(redirect.Word) {
		delimiter += piece.Text
	}
	d.Verbatim = delimiter != redirect.Word.Lit()
	d.From = strings.LastIndexByte(line[:redirect.Hdoc.Pos().Offset()], '\n') + 1
	d.To = d.From
	for text := range strings.Lines(line[d.From:]) {
		if redirect.Op == syntax.DashHdoc && strings.Trim(text, "\t\r\n") == delimiter {
			break
		}
		if strings.TrimRight(text, "\r\n") == delimiter {
			break
		}
		d.To += len(text)
	}
	return d
}
