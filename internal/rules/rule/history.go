package rule

// Histories returns the History conditions of the rules that are on, whatever
// events the set was decoded for.
func (s *Set) Histories() (conds []*Cond) {
	if s.whole != "" {
		s = Decode(s.whole, ^Events(0))
	}
	collect := func(c *Cond) bool {
		if c.Op == History {
			conds = append(conds, c)
		}
		return false
	}
	for i := range s.Rules {
		if s.Rules[i].Mode != Off {
			s.Rules[i].Find(collect)
		}
	}
	return conds
}

// Logic returns bytes that are equal for two conditions of one build only if they judge alike.
func (c *Cond) Logic() string {
	var out codec
	out.cond(c)
	return string(out.out)
}
