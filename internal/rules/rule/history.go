package rule

// Histories returns the conditions on the history of the rules that are on, whatever
// events the set was decoded for.
func (s *Set) Histories() (conds []*Cond) {
	if s.whole != "" {
		s = Decode(s.whole, ^Events(0))
	}
	for t := range s.Triggers() {
		if t.Mode == Off {
			continue
		}
		for _, tree := range t.trees() {
			conds = tree.addHistories(conds)
		}
	}
	return conds
}

// addHistories does not use Find, which would unfold what can hold no History.
func (c *Cond) addHistories(conds []*Cond) []*Cond {
	if c == nil {
		return conds
	}
	if c.Op == Folded && !c.NeedsProgram() {
		c.Unfold()
	}
	if c.Op == History || c.Op == Reruns { // TestsRed has a History below it
		return append(conds, c)
	}
	for i := range c.Sub {
		conds = c.Sub[i].addHistories(conds)
	}
	return conds
}

// Logic returns bytes that are equal for two conditions of one build only if they judge alike.
func (c *Cond) Logic() string {
	var out codec
	out.cond(c)
	return string(out.out)
}

// Recall is a set of the things of past events that rules can ask about.
type Recall uint8

// What can be recalled.
const (
	Commands Recall = 1 << iota
	Paths
	Prompts
	workedOut
)

// Recalls returns what a session's history must hold for the set to work.
func (s *Set) Recalls() Recall {
	if s.recalls != 0 {
		return s.recalls
	}
	recalls := workedOut
	histories := s.Histories()
	for i := range s.Drains {
		if d := &s.Drains[i]; d.Mode != Off {
			recalls |= Commands
			histories = d.Unless.addHistories(d.When.addHistories(histories))
		}
	}
	for _, history := range histories {
		recalls |= Commands | Paths
		if history.Find(func(c *Cond) bool { return c.Op == Prompt }) != nil {
			recalls |= Prompts
		}
	}
	for t := range s.Triggers() {
		if t.Mode != Off && t.Find((*Cond).recallsFiles) != nil {
			recalls |= Paths
		}
		if t.Mode != Off && t.Find((*Cond).recallsWrites) != nil {
			recalls |= Commands | Paths
		}
	}
	return recalls
}

// recallsFiles reports whether the condition asks which files the agent's file tools have made.
func (c *Cond) recallsFiles() bool { return c.Op == Reveals || c.Op == Overwrites }

// recallsWrites reports whether it asks what any of the turn's calls has written.
func (c *Cond) recallsWrites() bool { return c.Op == FirstWrites }
