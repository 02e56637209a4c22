package label

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"hookmux/internal/state/trace"
	"hookmux/internal/text"
)

// Walk shows each point and takes one key for it. A verdict is saved as soon as
// it is given. It returns how many points it labelled.
func (s *Store) Walk(points []*Point, keys io.Reader, screen io.Writer) (labelled int, err error) {
	const interrupt, endOfInput = 0x03, 0x04
	given := map[int]bool{}
	for at := 0; at < len(points); {
		p := points[at]
		fmt.Fprintf(screen, "\n[%d/%d] %s\n%s > ", at+1, len(points), p.describe(), p.prompt())
		valid := []byte{'s', 'b', 'q', interrupt, endOfInput}
		for _, c := range p.choices() {
			valid = append(valid, c.key)
		}
		key, err := readKey(keys, valid)
		if err != nil && !errors.Is(err, io.EOF) {
			return len(given), err
		}
		switch i := slices.IndexFunc(choices[:], func(c choice) bool { return c.key == key }); {
		case i >= 0:
			p.Verdict = choices[i].verdict
			if err := s.save(p); err != nil {
				return len(given), err
			}
			fmt.Fprintln(screen, p.Verdict)
			given[at] = true
			at++
		case key == 's':
			fmt.Fprintln(screen, "skipped")
			at++
		case key == 'b':
			fmt.Fprintln(screen, "back")
			at = max(at-1, 0)
		default:
			fmt.Fprintln(screen, "quit")
			return len(given), nil
		}
	}
	return len(given), nil
}

// readKey waits for a valid key. Capitals do not count: an arrow key sends some.
func readKey(keys io.Reader, valid []byte) (byte, error) {
	for key := make([]byte, 1); ; {
		if _, err := io.ReadFull(keys, key); err != nil {
			return 0, err
		}
		if slices.Contains(valid, key[0]) {
			return key[0], nil
		}
	}
}

func (p *Point) prompt() string {
	var parts []string
	for _, c := range p.choices() {
		parts = append(parts, fmt.Sprintf("[%c] %s", c.key, c.words))
	}
	return strings.Join(append(parts, "[s]kip [b]ack [q]uit"), "  ")
}

// What says what the rule did.
func (p *Point) What() string {
	return (&trace.Rule{ID: p.Rule, Outcome: p.Outcome, At: p.At, Action: p.Action}).Summary()
}

// Brief shows the point's event on one line: the sentence that matched, whole, or else the
// start of its text.
func (p *Point) Brief() string {
	const width = 120
	if p.Sentence != "" {
		return Step{Event: p.Event, Subject: p.Sentence}.String()
	}
	return text.Head(p.String(), width)
}

// describe shows a point among the steps around it.
func (p *Point) describe() string {
	const contextWidth = 100
	where := p.Time.Local().Format("2006-01-02 15:04:05") + ", session " + p.Session
	if p.Agent != "" {
		where += ", subagent " + p.Agent
	}
	if p.Transcript != "" {
		where += ", replayed from " + p.Transcript
	}
	lines := []string{p.What() + "  " + p.ID, "  " + where, ""}
	if p.Prompt != "" {
		lines = append(lines, "  The user asked: "+p.Prompt, "")
	}
	around := func(steps []*Step) {
		for _, step := range steps {
			lines = append(lines, "    "+text.Head(step.String(), contextWidth))
		}
	}
	around(p.Before)
	lines = append(lines, "  > "+p.String())
	around(p.After)
	if p.Result != "" {
		lines = append(lines, "", "  The call's result: "+p.Ending())
	}
	if p.Sentence != "" {
		lines = append(lines, "", "  It matched: "+p.Sentence)
	}
	if p.Reason != "" {
		lines = append(lines, "", "  It said: "+p.Reason)
	}
	if p.Verdict != "" {
		lines = append(lines, "  Labelled so far: "+string(p.Verdict))
	}
	for i, line := range lines {
		lines[i] = text.Line(line)
	}
	return strings.Join(lines, "\n") + "\n"
}

func (s Step) String() string {
	what := strings.Join(strings.Fields(s.Event+" "+s.Tool), " ")
	return what + strings.TrimSuffix(": "+s.Subject, ": ")
}
