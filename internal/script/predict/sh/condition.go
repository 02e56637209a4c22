package sh

import (
	"io/fs"
	"os"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/sys/disk"
)

const numericTests = "-eq -ne -lt -le -gt -ge"

// test evaluates what stands between [[ and ]].
func (s *shell) test(x syntax.TestExpr) bool {
	// The parser nests to the right whatever the operators, so precedence is applied here.
	someHeld := false
	allHold := true
	for x != nil {
		negated := false
		for {
			not, ok := x.(*syntax.UnaryTest)
			if !ok || not.Op != syntax.TsNot {
				break
			}
			negated = !negated
			x = not.X
		}
		term := x
		ends := true
		if b, ok := x.(*syntax.BinaryTest); ok && logical(b) {
			term = b.X
			x = b.Y
			ends = b.Op == syntax.OrTest
		} else {
			x = nil
		}
		if !someHeld && allHold {
			allHold = s.primary(term) != negated
		}
		if ends {
			someHeld = someHeld || allHold
			allHold = true
		}
	}
	return someHeld
}

func logical(b *syntax.BinaryTest) bool { return b.Op == syntax.AndTest || b.Op == syntax.OrTest }

func (s *shell) primary(x syntax.TestExpr) bool {
	defer s.Nesting.Enter().Leave()
	s.Step()
	switch x := x.(type) {
	case *syntax.Word:
		return s.text(x) != ""
	case *syntax.ParenTest:
		return s.test(x.X)
	case *syntax.UnaryTest:
		if word, ok := x.X.(*syntax.Word); ok && x.Op != syntax.TsNot {
			return s.unaryTest(x.Op.String(), s.text(word))
		}
	case *syntax.BinaryTest:
		if !logical(x) {
			return s.comparison(s.text(x.X.(*syntax.Word)), x.Op, x.Y.(*syntax.Word))
		}
	}
	process.Unmodelled("this condition")
	return false
}

func (s *shell) comparison(left string, operator syntax.BinTestOperator, right *syntax.Word) bool {
	switch operator {
	case syntax.TsMatch, syntax.TsMatchShort, syntax.TsNoMatch:
		return s.matches(right, left) == (operator != syntax.TsNoMatch)
	case syntax.TsReMatch:
		return s.rematch(left, s.regex(right))
	}
	if !lex.Listed(operator.String(), numericTests) {
		process.Unmodelled("the test", operator.String())
	}
	return compare(integer(left), operator.String(), integer(s.text(right)))
}

// matches applies a pattern of case or of [[.
func (s *shell) matches(pattern *syntax.Word, text string) bool {
	s.Spend(len(text) / 8)
	process.RequireText(text)
	if s.nocasematch {
		return match.FoldedGlob(s.Budget, s.glob(pattern), text)
	}
	return match.Glob(s.Budget, s.glob(pattern), text)
}

// rematch models =~, and sets BASH_REMATCH.
func (s *shell) rematch(text, pattern string) bool {
	if pattern == "" {
		process.Unmodelled("=~ with an empty pattern")
	}
	options := match.Options{Syntax: match.Extended, IgnoreCase: s.nocasematch}
	re := match.Parse(s.Budget, pattern, options)
	found := re.Find(text, false)
	groups := variable{array: true}
	if found != nil {
		for i, group := range re.Submatches(text, found[0]) {
			groups.items = append(groups.items, group.Text)
			if group.Unclear {
				groups.unclear = append(groups.unclear, i)
			}
		}
	}
	s.store("BASH_REMATCH", groups)
	return found != nil
}

// testCommand models test and [.
func (s *shell) testCommand(args []string) bool {
	switch n := len(args); {
	case n == 0:
		return false
	case n == 1:
		return args[0] != ""
	case n == 2 && args[0] == "!":
		return args[1] == ""
	case n == 2:
		return s.unaryTest(args[0], args[1])
	case n == 3 && (args[1] == "=" || (args[1] == "==" && s.dialect != dash)):
		return args[0] == args[2]
	case n == 3 && args[1] == "!=":
		return args[0] != args[2]
	case n == 3 && lex.Listed(args[1], numericTests):
		return compare(integer(args[0]), args[1], integer(args[2]))
	case n <= 4 && args[0] == "!" && args[1] != "!":
		return !s.testCommand(args[1:])
	case n > 4:
		return s.joinedTests(args)
	}
	process.Unmodelled("this form of test")
	return false
}

// joinedTests models two or more tests with -a or -o between them, if no operand could
// be an operator.
func (s *shell) joinedTests(args []string) bool {
	someHeld := false
	allHold := true
	for {
		end := slices.IndexFunc(args, func(arg string) bool { return arg == "-a" || arg == "-o" })
		if end < 0 {
			end = len(args)
		}
		term := args[:end]
		odd := func(i int) bool { return term[i] != "" && strings.ContainsAny(term[i][:1], "-!()=<>") }
		if (len(term) != 2 && (len(term) != 3 || odd(0))) || odd(len(term)-1) || term[0] == "!" {
			process.Unmodelled("this form of test")
		}
		allHold = s.testCommand(term) && allHold
		if end == len(args) {
			return someHeld || allHold
		}
		if args[end] == "-o" {
			someHeld = someHeld || allHold
			allHold = true
		}
		args = args[end+1:]
	}
}

func (s *shell) unaryTest(operator, operand string) bool {
	switch operator {
	case "-z":
		return operand == ""
	case "-n":
		return operand != ""
	case "-t":
		if lex.Listed(operand, "0 1 2") {
			return false // they are pipes or files
		}
	case "-L", "-h":
		info, err := os.Lstat(s.Path(s.Dir, operand))
		return err == nil && info.Mode()&fs.ModeSymlink != 0
	case "-r":
		return disk.Allows(s.Path(s.Dir, operand), disk.View)
	case "-w":
		return disk.Allows(s.Path(s.Dir, operand), disk.Write)
	case "-x":
		return disk.Allows(s.Path(s.Dir, operand), disk.Execute)
	case "-e", "-f", "-d", "-s":
		s.Spend(process.LookCost)
		info, err := os.Stat(s.Path(s.Dir, operand))
		return err == nil && (operator == "-e" ||
			(operator == "-f" && info.Mode().IsRegular()) ||
			(operator == "-d" && info.IsDir()) ||
			(operator == "-s" && info.Size() > 0))
	}
	process.Unmodelled("the test", operator)
	return false
}
