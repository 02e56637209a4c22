package sh

import (
	"errors"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/process"
)

const (
	maxScript = 128 << 10
	// maxOpenings bounds the stack of the parser, which recurses without a limit of its own.
	maxOpenings = 4096
)

// parse reads a whole text. A shell reads statement by statement, so a fault in a branch
// that is not taken can still end it: every part must be one that the shell accepts too.
func (s *shell) parse(src *source) []*syntax.Stmt {
	text := src.text
	s.reach(src, syntax.Pos{})
	s.Spend(32 * len(text))
	process.RequireText(text)
	if len(text) > maxScript || strings.Count(text, "(")+strings.Count(text, "{") > maxOpenings {
		process.GiveUp("is too large")
	}
	line := uint(0)
	for content := range strings.Lines(text) {
		line++
		if reason := misread(content); reason != "" {
			s.reach(src, syntax.NewPos(0, line, 1))
			process.GiveUp(reason)
		}
	}
	file, err := parseAs(s.dialect, text)
	if lacking, ok := errors.AsType[syntax.LangError](err); ok {
		s.reach(src, lacking.Pos)
		process.GiveUp("uses syntax that this shell lacks:", lacking.Feature)
	}
	if fault, ok := errors.AsType[syntax.ParseError](err); ok {
		s.reach(src, fault.Pos)
		process.GiveUp("cannot be parsed:", fault.Text)
	}
	if err != nil {
		process.GiveUp("cannot be parsed")
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		if node != nil && !s.accepts(node, text) {
			s.reach(src, node.Pos())
			process.GiveUp("has syntax that a shell may read differently")
		}
		return true
	})
	return file.Stmts
}

// parsers keeps the parser's buffers, of which a fresh set for each script costs page faults.
var parsers sync.Pool

func parseAs(d dialect, text string) (*syntax.File, error) {
	parser, reused := parsers.Get().(*syntax.Parser)
	if !reused {
		parser = syntax.NewParser()
	}
	defer parsers.Put(parser)
	*parser = syntax.Parser{} // Parse leaves some state of the last text
	variant := syntax.LangBash
	if d == dash {
		variant = syntax.LangPOSIX
	}
	syntax.Variant(variant)(parser)
	continues := strings.Contains(text, "\\\n") // only then can a comment matter
	syntax.KeepComments(continues)(parser)
	return parser.Parse(strings.NewReader(text), "")
}

// misread says why the parser would not read a line as a shell does.
func misread(line string) string {
	joined, continues := strings.CutSuffix(line, "\\\n")
	switch {
	case strings.Contains(line, "\r"):
		return "has Windows line endings"
	case strings.ContainsAny(line, "\x01\x7f"), strings.HasPrefix(line, "\ufeff"):
		return "has a control character"
	case strings.HasSuffix(line, `\`):
		return "ends in a backslash"
	case continues && joined != "" && strings.ContainsAny(joined[len(joined)-1:], `$\<>(`):
		return "continues a line within an operator"
	}
	return ""
}
