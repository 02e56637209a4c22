package command

import (
	"slices"
	"strconv"
	"strings"
)

// A line may be run by either of two dialects, as by bash or zsh. It is read in the
// first, and again in the second only if that would differ. Most lines would not.

// Diverge notes that the other dialect reads the present construct differently.
func (a *Analysis) Diverge() { a.differsAfter = -1 }

// DivergeLater notes that the other dialect would differ in the commands that follow, if any do.
func (a *Analysis) DivergeLater() { a.differsAfter = min(a.differsAfter, len(a.Commands)) }

func (a *Analysis) diverges() bool { return a.differsAfter < len(a.Commands) }

// include adds to a line's first reading what its second has besides.
func (l *Line) include(second *Line) {
	l.Plain = l.Plain && second.Plain
	l.Leads = l.Leads || second.Leads
	l.Followed = l.Followed || second.Followed
	l.literal = l.literal && second.literal
	if len(second.Unparsed) == 0 { // one reading has seen all of it
		l.Unparsed = nil
		l.Opaque = false
	}
	seen := make(map[string]bool, len(l.Commands))
	for _, c := range l.Commands {
		seen[c.identity()] = true
	}
	for _, c := range second.Commands {
		if !seen[c.identity()] {
			l.Commands = append(l.Commands, c)
		}
	}
}

// identity is equal for two commands that no rule can tell apart.
func (c *Command) identity() string {
	parts := slices.Concat([]string{c.Program, c.Dir, c.stdin}, c.Via, c.Flags)
	for _, arg := range c.Args {
		parts = append(parts, arg.Text)
	}
	for _, file := range c.Files {
		parts = append(parts, file.Path, strconv.FormatBool(file.Write))
	}
	for _, o := range c.Options {
		parts = append(parts, o.Value)
	}
	for _, s := range c.After {
		parts = append(parts, s.Dir, s.Branch)
	}
	for _, other := range slices.Concat(c.FedBy, c.Executes) {
		parts = append(parts, other.Program)
	}
	return strings.Join(parts, "\x00")
}
