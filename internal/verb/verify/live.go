package verify

import (
	"hookmux/internal/report/agreement"
	"hookmux/internal/state/trace"
)

// ReadTrace observes every line of the scope's trace, and returns what was wrong with that.
func (c *Check) ReadTrace() (warnings []string, err error) {
	reader, err := trace.Open(c.sc.State)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	err = reader.Each(func(entry *trace.Entry) error {
		c.Observe(&entry.Line)
		return nil
	})
	return reader.Warnings(), err
}

// Observe compares scripts and their replacements on a real call that both have
// judged. It starts nothing. Lines must come oldest first.
func (c *Check) Observe(line *trace.Line) {
	continued := c.stops.Follows(line)
	for _, s := range c.subjects {
		claim := agreement.Claim{Script: s.script, Rules: s.rules}
		if p, ok := claim.Recorded(line, line.RuleSet == c.set.Hash); ok {
			p.Continued = continued
			s.replaced.add(p)
		}
	}
}
