// Package match answers as POSIX regular expressions and shell patterns do, where
// the answer is the same in every locale and implementation.
//
// [Parse] translates a pattern of any [Syntax] into Go's, in translate.go, and notes the texts on
// which implementations differ. [Regex.Match] and [Regex.Find] give up on those. [Glob] matches
// the shell's patterns.
//
// Python and JavaScript define their matches by backtracking, and have look-around. [Pattern] is
// the matcher for both, and each dialect has a file that reads it, such as python.go.
package match

import (
	"regexp"
	"strings"

	"hookmux/internal/rules/pattern/prefilter"
	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// Syntax is a way to write a pattern.
type Syntax uint8

// The syntaxes of grep, grep -E, grep -F and grep -P.
const (
	Basic Syntax = iota
	Extended
	Fixed
	Perl // also of jq
)

// Options say how a pattern is read.
type Options struct {
	Syntax     Syntax
	IgnoreCase bool
	Grep       bool // it is more lenient than the C library
	WholeLine  bool
	WholeWord  bool // only for Match
}

// sensitivity says on which texts a pattern's answer depends on the locale or the implementation.
type sensitivity uint8

const (
	toNothing sensitivity = iota
	toLetters             // those with letters, digits or spaces beyond ASCII
	toAny                 // those with anything beyond ASCII
	always
)

// Regex is a pattern. Most texts lack a literal that it needs, so it is compiled only on demand.
type Regex struct {
	budget     *process.Budget
	source     string // in Go's syntax
	needs      []prefilter.Clause
	ignoreCase bool
	locale     sensitivity
	anchored   bool // an anchor stands where the pattern may have consumed a newline beside it
	perl       bool
	nested     bool   // a repeated group holds a repetition or a choice
	ambiguous  bool   // it has a choice or a repeated group
	keep       int    // the empty group that stands for \K
	behind     string // the literal of a lookbehind
	compiled   *regexp.Regexp

	// Groups is the number of groups.
	Groups int
	// Stray says that a backslash stands before ordinary punctuation, of which some builds
	// of grep warn.
	Stray bool
}

// QuoteExtended returns the extended expression that matches text.
func QuoteExtended(text string) string { return quote(text, `\.[()*+?{|^$`) }

// Parse reads a pattern, and gives up on one that is invalid or draws a warning anywhere.
func Parse(b *process.Budget, pattern string, o Options) *Regex {
	b.Spend(32 * len(pattern))
	process.RequireText(pattern)
	if rest, flagged := strings.CutPrefix(pattern, "(?i)"); flagged && o.Syntax == Perl {
		pattern = rest
		o.IgnoreCase = true
	}
	re := &Regex{budget: b, ignoreCase: o.IgnoreCase}
	if o.IgnoreCase {
		process.RequireASCII(pattern, "a pattern that ignores case")
		re.locale = toLetters
	}
	switch o.Syntax {
	case Fixed:
		pattern = QuoteExtended(pattern)
	case Perl:
		pattern = re.fromPerl(pattern)
		re.locale = toAny
		re.perl = true
	}
	t := translator{Regex: re, rest: pattern, extended: o.Syntax != Basic, grep: o.Grep}
	if pattern != "" {
		re.needs = t.alternatives()
	}
	if t.rest != "" {
		process.GiveUp("has a pattern with an unmatched )")
	}
	re.source = t.out.String()
	if re.perl && re.nested {
		process.GiveUp("has a pattern on which a backtracking matcher may give out")
	}
	switch {
	case o.WholeLine && re.behind != "":
		process.Unmodelled("grep -x with a lookbehind")
	case o.WholeLine:
		re.source = `^(?:` + re.source + `)$`
	case o.WholeWord:
		if len(re.needs) == 0 {
			process.Unmodelled("grep -w with a pattern that has no literal")
		}
		re.source = `(?:^|\W)(?:` + re.source + `)(?:\W|$)`
		re.locale = max(re.locale, toLetters)
	}
	return re
}

// ligatures are the characters that jq, ignoring case, takes for several, of which one
// is ASCII: ß is ss.
const ligatures = "\u00df\u0149\u01f0\u1e96\u1e97\u1e98\u1e99\u1e9a\u1e9e" +
	"\ufb00\ufb01\ufb02\ufb03\ufb04\ufb05\ufb06"

// Possible reports whether text, or any part of it, could match.
func (re *Regex) Possible(text string) bool {
	if re.ignoreCase {
		re.budget.Spend(2 * len(text))
		if re.perl && strings.ContainsAny(text, ligatures) {
			process.RequireASCII(text, "a pattern that ignores case")
		}
		requireFoldable(text)
	}
	searched := prefilter.Text{Value: text}
	for _, literals := range re.needs {
		re.budget.Spend(len(literals) * (8 + len(text)/8))
		if !searched.Satisfies(literals) {
			return false
		}
	}
	return true
}

// requireFoldable gives up on the characters that only some programs fold to ASCII letters.
func requireFoldable(text string) {
	if !lex.ASCII(text) && strings.ContainsAny(text, foldsToASCII) {
		process.RequireASCII(text, "a pattern that ignores case")
	}
}

// engine returns the compiled pattern, if its answer on text is the answer.
func (re *Regex) engine(text string) *regexp.Regexp {
	switch {
	case re.locale == always:
		process.GiveUp("has a pattern that implementations read differently")
	case re.locale == toAny, re.locale == toLetters && strings.ContainsFunc(text, classified):
		process.RequireASCII(text, "a character class")
	}
	anchorUnclear := re.anchored && strings.Contains(text, "\n")
	if anchorUnclear || (re.perl && strings.ContainsAny(text, "\n\r\v")) {
		process.GiveUp("has a pattern that implementations read differently on several lines")
	}
	process.RequireText(text)
	if re.compiled == nil {
		flags := "(?s)"
		if re.ignoreCase {
			flags = "(?is)"
		}
		re.budget.Spend(16<<10 + 256*len(re.source))
		compiled, err := regexp.Compile(flags + re.source)
		if err != nil {
			process.GiveUp("has a pattern that is too large")
		}
		if !re.perl {
			compiled.Longest()
		}
		re.compiled = compiled
	}
	re.budget.Spend(len(text) * (16 + len(re.source)/2))
	return re.compiled
}

// classified reports whether some locale might take r for a letter, a digit or a space.
// Dashes, quotation marks, arrows, boxes and pictures are none of these anywhere.
func classified(r rune) bool {
	within := func(first, last rune) bool { return first <= r && r <= last }
	symbol := within(0x2010, 0x2027) || within(0x2190, 0x23ff) || within(0x2500, 0x2775)
	picture := within(0x1f300, 0x1faff)
	return r >= 0x80 && !symbol && !picture
}

// Match reports whether the pattern matches somewhere in text.
func (re *Regex) Match(text string) bool {
	return re.Possible(text) && re.engine(text).MatchString(text)
}

// Find returns the first match, or all of them, each as the offsets of itself and of its groups.
func (re *Regex) Find(text string, all bool) [][]int {
	if !re.Possible(text) {
		return nil
	}
	engine := re.engine(text)
	if !all {
		return engine.FindAllStringSubmatchIndex(text, 1)
	}
	if re.behind != "" && strings.Index(text, re.behind) != strings.LastIndex(text, re.behind) {
		process.Unmodelled("a lookbehind that matches twice")
	}
	const most = 256 // since each search may scan to the end
	found := engine.FindAllStringSubmatchIndex(text, most)
	re.budget.Spend(len(found) * len(text))
	for _, at := range found {
		if len(found) == most || (at[0] == at[1] && len(found) > 1 && !lex.ASCII(text)) {
			process.GiveUp("has a pattern that matches too often")
		}
		at[0] = max(at[0], at[2*re.keep])
	}
	return found
}
