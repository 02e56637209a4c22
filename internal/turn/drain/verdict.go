package drain

import (
	"regexp"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/child"
)

// How the common runners speak, for an entry that has no patterns of its own.
const (
	usualFailures = `^(FAILED|FAIL|not ok)[ \t:]|^ERROR([ \t]|: \S+ \()|^\s*--- FAIL: ` +
		`|^ FAIL |^test .* FAILED$|^  ● |^panic: `
	usualNoTests = `^(=+ )?(?i:no tests (ran|collected|found)|no test files found)\b` +
		`|^Ran 0 tests in |\A(\?\s.*\[no test files\]\n)+\z`
	// Where a test could print the same words, they count only at the start of the output.
	usualMissing = `^ERROR: (path cannot contain \[\]|file or directory not found: .*\[)|` +
		`: No module named '?pytest'?$|\AERROR: usage: |\A.*python[\d.]*: (No module named|can't open file) ` +
		`|\A\S*sh: (0: (cannot|Can't) open|(line )?\d+: cd:) ` +
		`|\Ag?make(\[\d+\])?: \*\*\* (No rule to make target [^,\n]*$|No targets specified)` +
		`|\Ago: (go\.mod file not found|cannot find main module)` +
		`|^npm (ERR!|error) (Missing script|could not determine executable|npx canceled` +
		`|enoent Could not read package\.json)`
)

// verdict is what a finished command's output says.
type verdict struct {
	outcome  event.Outcome
	failures []string // the lines that name a failing test
	cause    string   // the line that says why it could not start
}

// judge reads a run. A line that names a failing test outweighs every sign that
// nothing ran, since a test's own output can hold any of those.
func judge(entry *rule.Drain, ran child.Result, output string) verdict {
	if ran.TimedOut {
		return verdict{outcome: event.Timeout}
	}
	if ran.Err != nil {
		return verdict{outcome: event.NotStarted, cause: ran.Err.Error()}
	}
	if !ran.OK() {
		if failures := linesWith(entry.Failures, usualFailures, output); len(failures) > 0 {
			return verdict{outcome: event.Red, failures: failures}
		}
		if causes := linesWith(entry.NotStarted, usualMissing, output); len(causes) > 0 {
			return verdict{outcome: event.NotStarted, cause: causes[0]}
		}
	}
	if ran.NotStarted() {
		trimmed := strings.TrimSpace(output)
		return verdict{outcome: event.NotStarted, cause: trimmed[strings.LastIndexByte(trimmed, '\n')+1:]}
	}
	if len(linesWith(entry.NoTests, usualNoTests, output)) > 0 {
		return verdict{outcome: event.NoTests}
	}
	if ran.OK() {
		return verdict{outcome: event.Green}
	}
	if collectedNothing(entry.Run, ran.Code, output) {
		return verdict{outcome: event.NoTests}
	}
	return verdict{outcome: event.Red}
}

// collectedNothing recognises a pytest run that failed only for want of tests: by
// its exit status or, behind a script that changes that, by its summary.
func collectedNothing(command string, code int, output string) bool {
	const (
		status  = 5
		summary = `^(=+ )?(\d+ (deselected|skipped|warnings?)(, )?)+ in [\d.]+s`
		wrapped = `\b(Error|exit|status|code) 5\b`
	)
	if code == status && (strings.Contains(command, "pytest") || strings.Contains(command, "py.test")) {
		return true
	}
	return len(linesWith(nil, summary, output)) > 0 && (code == status || len(linesWith(nil, wrapped, output)) > 0)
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
	seen := map[string]bool{}
	for _, start := range slices.Compact(starts) {
		line, _, _ := strings.Cut(output[start:], "\n")
		line = strings.TrimSpace(line)
		if !seen[line] {
			lines = append(lines, line)
			seen[line] = true
		}
	}
	return lines
}

// plain takes colours, redrawn progress lines and invalid bytes out of a command's output.
func plain(output string) string {
	output = strings.ReplaceAll(strings.ToValidUTF8(output, "\uFFFD"), "\r\n", "\n")
	if !strings.ContainsAny(output, "\x1b\r\x00") {
		return output
	}
	const noise = `\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b\n]*(\a|\x1b\\)|(?m:^.*\r)|[\x1b\x00]`
	return regexp.MustCompile(noise).ReplaceAllString(output, "")
}
