package sh

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/process"
)

func (e *expansion) transform(value string, x *syntax.Expansion, c quoting) string {
	switch x.Op {
	case syntax.LowerAll, syntax.UpperAll:
		e.requireBash("${name,,}")
		process.RequireASCII(value, "a change of case")
		if x.Word != nil {
			process.Unmodelled("a change of case by pattern")
		}
		if x.Op == syntax.UpperAll {
			return strings.ToUpper(value)
		}
		return strings.ToLower(value)
	case syntax.RemSmallPrefix, syntax.RemLargePrefix, syntax.RemSmallSuffix, syntax.RemLargeSuffix:
		if c == inDocument {
			process.Unmodelled("a pattern in a here-document")
		}
		return e.trim(value, x)
	}
	process.Unmodelled("the operator", x.Op.String())
	return ""
}

// patternFor expands the pattern of an operator that is to work on value.
func (e *expansion) patternFor(value string, w *syntax.Word) string {
	if value == "" && runsCommand(w) {
		process.Unmodelled("a command in a pattern") // bash would not run it
	}
	process.RequireText(value)
	return e.glob(w)
}

func (e *expansion) trim(value string, x *syntax.Expansion) string {
	pattern := e.patternFor(value, x.Word)
	prefix := x.Op == syntax.RemSmallPrefix || x.Op == syntax.RemLargePrefix
	longest := x.Op == syntax.RemLargePrefix || x.Op == syntax.RemLargeSuffix
	for size := range len(value) + 1 {
		if longest {
			size = len(value) - size
		}
		removed, kept := value[:size], value[size:]
		if !prefix {
			kept, removed = value[:len(value)-size], value[len(value)-size:]
		}
		if match.Glob(e.Budget, pattern, removed) {
			return kept
		}
	}
	return value
}

func (e *expansion) replace(value string, r *syntax.Replace) string {
	if value == "" && runsCommand(r.With) {
		process.Unmodelled("a command in a replacement")
	}
	pattern := e.patternFor(value, r.Orig)
	with := e.text(r.With)
	anchored := pattern == "" || strings.ContainsAny(pattern[:1], "#%/")
	onlyStars := strings.Trim(pattern, "*") == ""
	miscounted := strings.Contains(pattern, "[!]") // bash takes that ] for the end, and finds nothing
	if e.nocasematch || anchored || onlyStars || miscounted || strings.ContainsAny(with, `&\`) {
		process.GiveUp("has a replacement that versions of bash read differently")
	}
	if r.With != nil && r.With.Lit() != with {
		e.requireBash("quotes in a replacement")
	}
	var out strings.Builder
	for start := 0; start < len(value); start++ {
		end := len(value)
		if !strings.Contains(pattern, "*") {
			end = min(end, start+len(pattern))
		}
		for end > start && !match.Glob(e.Budget, pattern, value[start:end]) {
			end--
		}
		if end == start {
			out.WriteByte(value[start])
			continue
		}
		e.Spend(len(with))
		out.WriteString(with)
		if !r.All {
			return out.String() + value[end:]
		}
		start = end - 1
	}
	return out.String()
}

func (e *expansion) slice(value string, bounds *syntax.Slice) string {
	if bounds.Offset == nil {
		process.Unmodelled("this substring")
	}
	start := e.arithmetic(bounds.Offset)
	length := len(value)
	if bounds.Length != nil {
		length = e.arithmetic(bounds.Length)
	}
	if length < 0 || -start > len(value) {
		process.Unmodelled("this substring")
	}
	if start < 0 {
		process.RequireASCII(value[len(value)+start:], "a substring")
		return value[len(value)+start:][:min(length, -start)]
	}
	end := min(start+length, len(value))
	process.RequireASCII(value[:end], "a substring")
	return value[min(start, end):end]
}
