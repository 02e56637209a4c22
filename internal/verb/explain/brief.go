package explain

import (
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/text"
)

// Brief writes a condition as its YAML has it, short enough for a table's cell.
func Brief(c *rule.Cond) string {
	const longest = 70
	return text.Head(engine.Describe(*c), longest)
}
