package command

import "slices"

// Input returns the texts that the command is fed, as far as they are known:
// its standard input, its <(...), and the queries among its words.
func (c *Command) Input() []string {
	var texts []string
	for _, text := range append(slices.Clip(c.queries), c.stdin) {
		if text != "" && text != Unknown {
			texts = append(texts, Display(text))
		}
	}
	return texts
}

// Var returns the value that the line itself exports to the command under a name, or "".
func (c *Command) Var(name string) string { return Display(c.exported(name)) }

func (c *Command) exported(name string) string {
	for b := c.names; b != nil; b = b.older {
		if b.name != name || b.body != nil {
			continue
		}
		if b.forgotten || !b.exported || len(b.values) == 0 {
			return ""
		}
		return b.values[0].Text
	}
	return ""
}
