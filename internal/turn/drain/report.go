package drain

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
	"hookmux/internal/text"
	"hookmux/internal/turn/baseline"
)

const (
	reportRoom  = 3000 // bytes, for all the runs of one entry
	longestLine = 300
)

// merge makes one result of an entry's runs. The worst outcome stands for all.
func merge(entry *rule.Drain, runs []run) Result {
	result := summarize(entry, runs)
	for len(runs) > 0 {
		root := runs[0].root
		n := 1
		for n < len(runs) && runs[n].root == root {
			n++
		}
		part := summarize(entry, runs[:n])
		w := Worktree{Root: root, Outcome: part.Trace.Outcome, At: part.Trace.At, Report: part.Report}
		for _, r := range runs[:n] {
			if r.Outcome == event.Red {
				w.Failing = append(w.Failing, r.failing(r.counts))
			}
		}
		result.Worktrees = append(result.Worktrees, w)
		runs = runs[n:]
	}
	return result
}

func summarize(entry *rule.Drain, runs []run) Result {
	result := Result{Entry: entry}
	t := &result.Trace
	*t = trace.Rule{
		ID: entry.ID, Kind: trace.DrainKind, Rev: entry.Rev, Outcome: event.NoMatch, At: "files",
	}
	var red []run
	var messages []string
	var why string
	var worst int
	tested := slices.ContainsFunc(runs, run.tested)
	for _, r := range runs {
		outweighed := tested && r.foundNoTests() // a dependent's tests may be the edit's only ones
		tellsMore := r.severity() > worst || (r.severity() == worst && r.at == Covered)
		if tellsMore && !outweighed {
			t.Outcome = r.Outcome
			t.At = string(r.at)
			t.Code = r.code
			why = r.why
			worst = r.severity()
		}
		t.Files = append(t.Files, relative(r.root, r.files)...)
		t.Targets = append(t.Targets, relative(r.root, r.targets)...)
		t.Edits += r.edits
		t.Micros += r.took.Microseconds()
		if r.Outcome == event.Red {
			red = append(red, r)
		} else if message := r.message(); message != "" && !outweighed {
			messages = append(messages, "hookmux: "+message)
			result.Notices = append(result.Notices, Notice{"hookmux: " + message, r.subject()})
		}
	}
	result.Report = report(red)
	result.Message = strings.Join(slices.Compact(messages), "\n")
	t.Reason = cmp.Or(result.Report, result.Message, why)
	result.Notices = slices.Compact(result.Notices)
	if t.Outcome == event.Red {
		t.Action = string(entry.OnRed)
	}
	return result
}

func (r run) severity() int {
	outcome := r.Outcome
	if r.at == atOthers { // no verdict yet, which a green run beside it must not hide
		outcome = event.Busy
	}
	if r.at == atUnread { // nor this, which is no pass
		outcome = event.RedBefore
	}
	return slices.Index([]event.Outcome{
		event.NoMatch, event.Skipped, event.Shadow, event.NoTests, event.Green, event.RedBefore,
		event.Busy, event.NotStarted, event.Timeout, event.Error, event.Red,
	}, outcome)
}

// tested reports whether tests have run for the job, the drain's or the agent's.
func (r run) tested() bool {
	ran := r.Outcome == event.Green || r.Outcome == event.Red || r.Outcome == event.RedBefore
	return r.runner.Tests && (ran || r.at == Covered || r.at == atUnread)
}

// name is the entry, with its directory if that is not the root.
func (r run) name() string {
	if r.dir == r.root {
		return r.entry.ID
	}
	return r.entry.ID + " (in " + text.Line(relative(r.root, []string{r.dir})[0]) + ")"
}

// foundNoTests reports whether the run has shown that nothing tests the edits.
func (r run) foundNoTests() bool {
	hasNoTarget := r.untested && r.runner.Tests && r.skip == "" && r.entry.Mode == rule.Enforce
	return r.at != atUnread && (r.Outcome == event.NoTests || hasNoTarget)
}

// subject names what the run's message is about, if that will be the same at the next stop.
func (r run) subject() string {
	switch {
	case r.foundNoTests():
		return r.entry.ID + " has no tests"
	case r.at == atUnread:
		return r.entry.ID + " does not read all"
	case r.Outcome == event.NotStarted && r.at != atTooMany:
		return r.entry.ID + " cannot start"
	case r.Outcome == event.RedBefore:
		return fmt.Sprint(r.name(), " fails as before: ", slices.Sorted(maps.Keys(r.counts)))
	}
	return ""
}

// message tells the user why a run did not judge the code.
func (r run) message() string {
	const kept = "The edits stay queued for the next stop."
	cause := text.Line(text.Head(r.Cause, longestLine))
	log := ""
	if r.log != "" && r.code != 0 {
		log = " Log: " + r.log
	}
	switch {
	case r.foundNoTests() && len(r.files) > 0:
		files := text.Line(text.Head(strings.Join(relative(r.dir, r.files), ", "), longestLine))
		return fmt.Sprintf("%s found no tests to run for %s.%s", r.name(), files, log)
	case r.at == atUnread:
		files := text.Line(text.Head(strings.Join(relative(r.dir, r.unreadFiles()), ", "), longestLine))
		return fmt.Sprintf("%s has not checked all of %s. The project's settings, a build tag or "+
			"a feature leave it out, or other packages import an old build of it.", r.name(), files)
	case r.at == atAccepted:
		return r.name() + " still fails, but only in the ways that you have accepted." + log
	case r.Outcome == event.RedBefore:
		first := strings.Join(r.Failures[:min(len(r.Failures), 3)], "; ")
		first = text.Line(text.Head(first, longestLine))
		return fmt.Sprintf("%s fails, but only as it did before this session's edits, "+
			"so the turn is not blocked%s.%s", r.name(), strings.TrimRight(": "+first, ":. "), log)
	case r.at == atOthers:
		return fmt.Sprintf("%s fails only with the unfinished edits of a subagent. %s", r.name(), kept)
	case r.at == atTooMany:
		return fmt.Sprintf("%s could not start: %d edited files are too many for one command line. "+
			"Run the tests yourself.", r.name(), len(r.causes))
	case r.Outcome == event.NotStarted:
		return fmt.Sprintf("%s could not start, so the edits are untested: %s. "+
			"Install the runner where hooks can find it, or change the entry.",
			r.name(), strings.TrimSuffix(cmp.Or(cause, fmt.Sprint("exit status ", r.code)), "."))
	case r.Outcome == event.Timeout:
		return fmt.Sprintf("%s timed out after %s and was stopped, so the edits are untested. "+
			"If it needs longer, raise its \"timeout\".%s", r.name(), r.entry.Timeout, log)
	case r.Outcome == event.Busy:
		return fmt.Sprintf("%s did not run: another drain is busy in %s. %s",
			r.entry.ID, text.Line(r.root), kept)
	case r.Outcome == event.Error:
		return fmt.Sprintf("%s did not run: %s. %s", r.entry.ID, cause, kept)
	case r.at == atInterrupted:
		return fmt.Sprintf("%s was interrupted. %s", r.entry.ID, kept)
	case r.at == atNested:
		return fmt.Sprintf("%s did not run: a drain's own command started this client. %s",
			r.entry.ID, kept)
	}
	return ""
}

// report is the summary of red runs for the model.
func report(red []run) string {
	const mostRuns = 4
	shown := red[:min(len(red), mostRuns)]
	var parts, others []string
	for _, r := range shown {
		parts = append(parts, r.summary(reportRoom/len(shown)))
	}
	for _, r := range red[len(shown):] {
		others = append(others, r.name())
	}
	if len(others) > 0 {
		names := text.Head(strings.Join(others, ", "), longestLine)
		parts = append(parts, "Also failed, with their logs in the same folder: "+names)
	}
	return strings.Join(parts, "\n\n")
}

// summary tells the model what has failed, and names the log.
func (r run) summary(room int) string {
	how := fmt.Sprint("exit status ", r.code)
	if r.code < 0 {
		how = "killed by a signal"
	}
	lines := []string{fmt.Sprintf("%s failed (%s):", r.name(), how)}
	if r.fresh != nil {
		lines = append(lines, r.newFailures(room)...)
	} else {
		lines = append(lines, r.allFailures(room-len(lines[0]))...)
	}
	if r.doubt != "" {
		doubt := text.Line(text.Head(r.doubt, longestLine))
		lines = append(lines, "hookmux cannot tell whether any of this failed before: "+doubt+".")
	}
	if r.log != "" {
		lines = append(lines, "Full log: "+r.log)
	}
	return strings.Join(lines, "\n")
}

// allFailures leads with the failing tests, and fills the room that is left with the two
// ends of the output.
func (r run) allFailures(room int) []string {
	lines := fitting(r.Failures, room/2)
	if more := len(r.Failures) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("… and %d more", more))
	}
	listed := map[string]bool{"": true}
	for _, line := range r.Failures {
		listed[line] = true
	}
	// In a large suite, the lines of what passed would crowd out a failure's message.
	passed := regexp.MustCompile(`^(ok  \t|\?   \t|PASS | +✓ |\(pass\) |test .* \.\.\. ok$)`)
	rest := slices.DeleteFunc(strings.Split(r.output, "\n"), func(line string) bool {
		return listed[strings.TrimSpace(line)] || passed.MatchString(line)
	})
	if len(lines) > 0 && len(rest) > 0 {
		lines = append(lines, "")
	}
	return append(lines, bothEnds(rest, room-len(strings.Join(lines, "\n")))...)
}

// newFailures has none of the other output, which speaks of the old failures too.
func (r run) newFailures(room int) []string {
	const others = "The other failures in the log are not your doing; " +
		"leave them unless you were asked to mend them."
	return append(bothEnds(baseline.Describe(r.fresh), room), others)
}

// fitting returns as many of the first lines as there is room for, each cut to a readable length.
func fitting(lines []string, room int) []string {
	var out []string
	for _, line := range lines {
		line = text.Head(line, longestLine)
		room -= len(line) + 1
		if room < 0 {
			break
		}
		out = append(out, line)
	}
	return out
}

// bothEnds fits lines into room by leaving out their middle.
func bothEnds(lines []string, room int) []string {
	if all := fitting(lines, room); len(all) == len(lines) {
		return all
	}
	head := fitting(lines, room/2)
	rest := slices.Clone(lines[len(head):])
	slices.Reverse(rest)
	tail := fitting(rest, room/2)
	slices.Reverse(tail)
	return slices.Concat(head, []string{"[…]"}, tail)
}
