package baseline

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"hookmux/internal/sys/scope"
)

// Failure is a failing test or a finding.
type Failure struct {
	Key   string   // is the same from run to run: it has no line number and no duration
	Lines []string // how the runner has put it
	// Header and Footer are the lines that name its file and its package, if the runner has such.
	Header, Footer string
	// Hides is set if it keeps other failures from showing, as code that does not compile does.
	Hides bool
}

// Describe returns the lines of some failures. Neighbours share their header and footer.
func Describe(failures []Failure) (lines []string) {
	for i, f := range failures {
		if f.Header != "" && (i == 0 || failures[i-1].Header != f.Header) {
			lines = append(lines, f.Header)
		}
		lines = append(lines, f.Lines...)
		if f.Footer != "" && (i == len(failures)-1 || failures[i+1].Footer != f.Footer) {
			lines = append(lines, f.Footer)
		}
	}
	return lines
}

// Tally counts failures by the digests of their keys. A file can have one finding twice.
type Tally map[string]int

// Count returns the tally of some failures.
func Count(failures []Failure) Tally {
	tally := Tally{}
	for _, f := range failures {
		tally[scope.Hash(f.Key)]++
	}
	return tally
}

// Join raises each count to that in another tally.
func (t Tally) Join(other Tally) {
	for key, n := range other {
		t[key] = max(t[key], n)
	}
}

// Common returns what two tallies share.
func (t Tally) Common(other Tally) Tally {
	common := Tally{}
	for key, n := range other {
		common[key] = min(t[key], n)
	}
	return common
}

// Covers reports whether the tally has all that another has.
func (t Tally) Covers(other Tally) bool { return maps.Equal(t.Common(other), other) }

// Beyond returns the failures of which there are more than the tally has.
func (t Tally) Beyond(failures []Failure) []Failure {
	now := Count(failures)
	return slices.DeleteFunc(slices.Clone(failures), func(f Failure) bool {
		return now[scope.Hash(f.Key)] <= t[scope.Hash(f.Key)]
	})
}

// Read names the failures in the plain output of a ready-made runner's red run. It returns
// none if there may be others, as when the run ended at a panic or a syntax error.
func Read(runner, output string) []Failure {
	if runner == "turbo" {
		return readTasks(output)
	}
	i := slices.IndexFunc(dialects[:], func(d dialect) bool { return d.runner == runner })
	if i < 0 {
		return nil
	}
	return dialects[i].read(output)
}

// Whole stands for the failures of a run that Read cannot name: each line that it printed,
// without what differs from run to run.
func Whole(output string) (failures []Failure) {
	varying := regexp.MustCompile(`(?i)\b\d+(\.\d+)? ?([mµnu]?s|sec|seconds)\b|0x[0-9a-f]+|` +
		`\d{4}-\d\d-\d\d|\b\d+:\d\d:\d\d([.,]\d+)?|:\d+(:\d+)?\b|\(\d+,\d+\)|` +
		`\b(line|goroutine|seed:?) \d+|\d+ pass(ed|ing)?\b|\(cached\)|\[ *\d+%\]|^[.FEsx]+\s`)
	failures = []Failure{{Key: "it fails"}} // even if it prints nothing
	for line := range strings.Lines(output) {
		key := strings.Join(strings.Fields(varying.ReplaceAllString(line, "")), " ")
		failures = append(failures, Failure{Key: key})
	}
	return failures
}

// LacksMore reports whether a run in the copy misses a file that the real run does not. Its
// failures may then be the copy's own.
func LacksMore(inCopy, present string) bool {
	missing := regexp.MustCompile(`(?i)no such file or directory|ENOENT|no module named|` +
		`cannot find (module|package)|failed to (resolve|load)|not a git repository`)
	return len(missing.FindAllString(inCopy, -1)) > len(missing.FindAllString(present, -1))
}

// dialect says how a runner names its failures. Each member is a regular expression for a
// line, or "". The groups of a match are what counts toward a key.
type dialect struct {
	runner   string
	failure  string
	harmless string // looks like a failure, and is none
	detail   string // a line that belongs to the failure above it
	// vague is a failure that names only a file, so the next line that says anything is part of it.
	vague  string
	hiding string // is a failure that Hides others. It names its own place, and takes no footer
	parent string // is a failure to which the indented failures below it belong
	header string // names the file of the failures below it
	footer string // names the package of the failures above it
	recap  string // from here on, failures are only repeated
	ending string // is there if the run came to its end
	cutOff string // is there if it did not
}

func (d dialect) read(output string) []Failure {
	compile := func(source string) *regexp.Regexp {
		if source == "" {
			source = `[^\s\S]`
		}
		return regexp.MustCompile("(?m)" + source)
	}
	ended := d.ending == "" || compile(d.ending).MatchString(output)
	if !ended || compile(d.cutOff).MatchString(output) {
		return nil
	}
	if at := compile(d.recap).FindStringIndex(output); at != nil {
		output = output[:at[0]]
	}
	r := reading{failure: compile(d.failure), detail: compile(d.detail), vague: compile(d.vague)}
	r.parent = compile(d.parent)
	r.hiding = compile(d.hiding)
	harmless := compile(d.harmless)
	header, footer := compile(d.header), compile(d.footer)
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, " \t\n")
		if harmless.MatchString(line) || r.take(line) {
			continue
		}
		if name, is := groups(header, line); is {
			r.header = name
			r.headerLine = line
		} else if name, is := groups(footer, line); is {
			if !r.place(name, line) {
				return nil
			}
		}
	}
	return r.failures
}

// place gives the latest failures their footer. It reports whether there were any, since
// otherwise the package has failed for an unknown cause.
func (r *reading) place(name, footer string) (found bool) {
	for ; r.placed < len(r.failures); r.placed++ {
		if f := &r.failures[r.placed]; !f.Hides {
			f.Key += " " + name
			f.Footer = footer
			found = true
		}
	}
	return found
}

// reading is the state of a dialect's pass over an output.
type reading struct {
	failure, detail, vague *regexp.Regexp
	parent, hiding         *regexp.Regexp
	within                 string // the key of the parent above
	failures               []Failure
	header, headerLine     string
	placed                 int  // the failures that have had their footer
	open                   bool // the last failure may have more details
	wantsCause             int  // so many vague failures wait for their next line
}

// take reports whether a line names a failure, or belongs to one.
func (r *reading) take(line string) bool {
	const mostLines = 8
	if !r.detail.MatchString(line) {
		r.within = ""
	}
	if key, is := groups(r.failure, line); is {
		if r.parent.MatchString(line) {
			r.within = key
		} else {
			key = r.within + key
		}
		failure := Failure{Key: r.header + " " + key, Lines: []string{line}, Header: r.headerLine}
		failure.Hides = r.hiding.MatchString(line)
		r.failures = append(r.failures, failure)
		r.open = true
		if r.vague.MatchString(line) {
			r.wantsCause++
		}
		return true
	}
	if line == "" {
		return true
	}
	for ; r.wantsCause > 0; r.wantsCause-- {
		r.failures[len(r.failures)-r.wantsCause].Key += " " + withoutPlaces(line)
	}
	r.open = r.open && r.detail.MatchString(line)
	if last := len(r.failures) - 1; r.open && len(r.failures[last].Lines) < mostLines {
		r.failures[last].Lines = append(r.failures[last].Lines, line)
	}
	return r.open
}

func groups(re *regexp.Regexp, line string) (joined string, matches bool) {
	found := re.FindStringSubmatch(line)
	if found == nil {
		return "", false
	}
	return withoutPlaces(strings.Join(found[1:], " ")), true
}

// withoutPlaces drops the numbers in "already defined on line 12" and "a.go:3:7", and evens spaces.
func withoutPlaces(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		file, rest, _ := strings.Cut(word, ":")
		afterLine := i > 0 && strings.HasSuffix(words[i-1], "line")
		switch {
		case afterLine:
			words[i] = strings.TrimLeft(word, "0123456789")
		case strings.Contains(file, ".") && strings.Trim(rest, "0123456789:),") == "":
			words[i] = file
		}
	}
	return strings.Join(words, " ")
}

// readTasks reads Turborepo's output, in which each line starts with its task's name.
func readTasks(output string) (failures []Failure) {
	failed := regexp.MustCompile(`(?m)^ *Failed: +(.*)`).FindStringSubmatch(output)
	if failed == nil {
		return nil
	}
	for task := range strings.SplitSeq(strings.TrimSpace(failed[1]), ", ") {
		var own strings.Builder
		for line := range strings.Lines(output) {
			if rest, is := strings.CutPrefix(line, strings.Replace(task, "#", ":", 1)+": "); is {
				own.WriteString(rest)
			}
		}
		text := own.String()
		found := slices.Concat(Read("vitest", text), Read("jest", text), Read("bun-test", text))
		if len(found) == 0 {
			return nil
		}
		for _, f := range found {
			f.Key = task + f.Key
			f.Header = strings.TrimSpace(task + " " + f.Header)
			failures = append(failures, f)
		}
	}
	return failures
}
