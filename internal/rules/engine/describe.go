package engine

import (
	"strconv"
	"strings"

	"hookmux/internal/rules/rule"
)

// Describe writes a condition back as the keys of a YAML mapping.
func Describe(c rule.Cond) string {
	if c.Op == rule.All {
		return strings.Join(DescribeEach(c.Sub), ", ")
	}
	var value string
	switch kind := conditionFor(c.Op); {
	case kind.show != nil:
		value = kind.show(&c)
	case c.Sub != nil:
		value = DescribeList(c.Sub)
	case c.Regex != nil:
		value = showSearch(&c)
	default:
		value = Listed(c.Words)
	}
	if leaf := c.Op.Leaf(); leaf != c.Op.String() {
		value = "{" + leaf + ": " + value + "}"
	}
	return c.Op.String() + ": " + value
}

// DescribeEach describes each of the conditions.
func DescribeEach(conds []rule.Cond) []string {
	texts := make([]string, len(conds))
	for i, c := range conds {
		texts[i] = Describe(c)
	}
	return texts
}

// DescribeList writes conditions back as a YAML list of mappings.
func DescribeList(conds []rule.Cond) string {
	texts := DescribeEach(conds)
	for i := range texts {
		texts[i] = "{" + texts[i] + "}"
	}
	return Listed(texts)
}

// Listed writes words as YAML has one or several, and leaves out all but the first few.
func Listed(words []string) string {
	const most = 4
	if len(words) == 1 {
		return words[0]
	}
	if len(words) > most {
		words = append(words[:most:most], "…")
	}
	return "[" + strings.Join(words, ", ") + "]"
}

func showBoolean(c *rule.Cond) string { return strconv.FormatBool(c.N == 1) }
