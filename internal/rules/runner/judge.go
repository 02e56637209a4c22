package runner

import (
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/child"
)

// The usual signs that a run has tested nothing. They excuse a bad exit status, so
// they take less than the phrases do, and some depend on their place in the output.
const (
	usualNoTests = `^(=+ )?(?i:no tests (ran|collected|found)|no test files found)\b` +
		`|^Ran 0 tests in |\A(\?\s.*\[no test files\]\n)+\z`
	// Where a test could print the same words, they count only at the start of the output.
	usualMissing = `^ERROR: (path cannot contain \[\]|file or directory not found: .*\[)|` +
		`: No module named '?pytest'?$|\AERROR: usage: ` +
		`|\A.*python[\d.]*: (No module named|can't open file) ` +
		`|\A\S*sh: (0: (cannot|Can't) open|(line )?\d+: cd:) ` +
		`|\Ag?make(\[\d+\])?: \*\*\* (No rule to make target [^,\n]*$|No targets specified)` +
		`|\Ago: (go\.mod file not found|cannot find main module)` +
		`|^npm (ERR!|error) (Missing script|could not determine executable|npx canceled` +
		`|enoent Could not read package\.json)`
)

// Patterns say how one runner speaks. Each list that is not empty replaces the usual signs.
type Patterns struct {
	Failures, NoTests, NotStarted []pattern.Regex
}

// Result is what became of a run.
type Result struct {
	Outcome  event.Outcome
	Failures []string // the lines that name a failing test, once each
	Cause    string   // the line that says why it could not start
}

// Judge reads a run of a command, given how it ended and its Plain output. A line that
// names a failing test outweighs every sign that nothing ran, since a test's own output
// can hold any of those.
func (p Patterns) Judge(command string, ran child.Result, output string) Result {
	if ran.TimedOut {
		return Result{Outcome: event.Timeout}
	}
	if ran.Err != nil {
		return Result{Outcome: event.NotStarted, Cause: ran.Err.Error()}
	}
	if !ran.OK() {
		if failures := p.failures(output); len(failures) > 0 {
			return Result{Outcome: event.Red, Failures: failures}
		}
		if causes := linesWith(p.NotStarted, usualMissing, output); len(causes) > 0 {
			return Result{Outcome: event.NotStarted, Cause: causes[0]}
		}
	}
	switch {
	case ran.NotStarted():
		trimmed := strings.TrimSpace(output)
		lastLine := trimmed[strings.LastIndexByte(trimmed, '\n')+1:]
		return Result{Outcome: event.NotStarted, Cause: lastLine}
	case len(linesWith(p.NoTests, usualNoTests, output)) > 0:
		return Result{Outcome: event.NoTests}
	case ran.OK():
		return Result{Outcome: event.Green}
	case collectedNothing(command, ran.Code, output):
		return Result{Outcome: event.NoTests}
	}
	return Result{Outcome: event.Red}
}

func (p Patterns) failures(output string) []string {
	if len(p.Failures) > 0 {
		return linesWith(p.Failures, "", output)
	}
	var lines []string
	for line := range strings.Lines(output) {
		if namesFailure(strings.TrimSuffix(line, "\n")) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return distinct(lines)
}

// collectedNothing recognises a pytest run that failed only for want of tests: by
// its exit status or, behind a script that changes that, by its summary.
func collectedNothing(command string, code int, output string) bool {
	const (
		status  = 5
		summary = `^(=+ )?(\d+ (deselected|skipped|warnings?)(, )?)+ in [\d.]+s`
		wrapped = `\b(Error|exit|status|code) 5\b`
	)
	isPytest := strings.Contains(command, "pytest") || strings.Contains(command, "py.test")
	if code == status && isPytest {
		return true
	}
	return len(linesWith(nil, summary, output)) > 0 &&
		(code == status || len(linesWith(nil, wrapped, output)) > 0)
}

// linesWith returns, once each, the lines on which a match starts. ^ and $ stand
// for the ends of a line, \A and \z for those of the output.
func linesWith(patterns []pattern.Regex, usual, output string) []string {
	if len(patterns) == 0 {
		patterns = []pattern.Regex{{Source: usual}}
	}
	var starts []int
	whole := &pattern.Text{Value: output}
	for _, p := range patterns {
		p.Source = "(?m)" + p.Source
		if p.Could(whole) {
			for _, span := range p.Regexp().FindAllStringIndex(output, -1) {
				blank := span[1] - span[0] - len(strings.TrimLeft(output[span[0]:span[1]], " \t\n"))
				starts = append(starts, strings.LastIndexByte(output[:span[0]+blank], '\n')+1)
			}
		}
	}
	slices.Sort(starts)
	var lines []string
	for _, start := range slices.Compact(starts) {
		line, _, _ := strings.Cut(output[start:], "\n")
		lines = append(lines, strings.TrimSpace(line))
	}
	return distinct(lines)
}

// distinct drops the lines that repeat an earlier one.
func distinct(lines []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(lines, func(line string) bool {
		repeats := seen[line]
		seen[line] = true
		return repeats
	})
}
