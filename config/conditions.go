package config

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
)

// conditions compiles a mapping whose keys must all hold. The grammar has
// settled which keys may stand where, so one function serves when, shell and history.
func (c *compiler) conditions(n *node, at site) rule.Cond {
	var conds []rule.Cond
	for _, member := range n.Members() {
		for _, cond := range c.condition(member, n, at) {
			c.checkSite(member, &cond, at)
			conds = append(conds, cond)
		}
	}
	slices.SortStableFunc(conds, func(a, b rule.Cond) int {
		if a.Op == b.Op && a.Detail != nil && b.Detail != nil {
			return cmp.Compare(a.Name, b.Name)
		}
		return cmp.Or(cmp.Compare(cost(a), cost(b)), cmp.Compare(a.Op, b.Op))
	})
	return join(rule.All, conds)
}

// cost is the dearest condition in a tree.
func cost(cond rule.Cond) rule.Op {
	if cond.Op < rule.All {
		return cond.Op
	}
	var dearest rule.Op
	for _, sub := range cond.Sub {
		dearest = max(dearest, cost(sub))
	}
	return dearest
}

func join(op rule.Op, conds []rule.Cond) rule.Cond {
	if len(conds) == 1 {
		return conds[0]
	}
	return rule.Cond{Op: op, Sub: conds}
}

func (c *compiler) each(n *node, at site) []rule.Cond {
	var conds []rule.Cond
	for _, item := range n.Items() {
		conds = append(conds, c.conditions(item, at))
	}
	return conds
}

// condition compiles one key of a mapping. Some keys give several conditions,
// and those that bound a history give none.
func (c *compiler) condition(n, mapping *node, at site) []rule.Cond {
	var conds []rule.Cond
	switch n.Key {
	case "field":
		for _, field := range n.Members() {
			if strings.ContainsAny(field.Key, "[*") {
				c.Add(field.KeyAt, "%q is not a dotted path; name one item as in edits.0.new_string, or search the whole list", field.Key)
			}
			cond := c.search(rule.Field, field)
			cond.Detail = cmp.Or(cond.Detail, &rule.Detail{})
			cond.Name = field.Key
			conds = append(conds, cond)
		}
	case "env":
		for _, v := range n.Members() {
			if strings.ContainsAny(v.Key, "$= ") {
				c.Add(v.KeyAt, "%q is not a variable's name; write it as in env: {CI: \"true\"}", v.Key)
			}
			conds = append(conds, rule.Cond{Op: rule.Env, Words: c.words(v, valueSlip), Detail: &rule.Detail{Name: v.Key}})
		}
	case "git":
		if branch := n.Get("branch"); branch != nil {
			conds = append(conds, rule.Cond{Op: rule.Branch, Words: c.words(branch, nameSlip)})
		}
		if changed := n.Get("changed"); changed != nil {
			conds = append(conds, rule.Cond{Op: rule.Changed, Words: c.globs(changed)})
		}
	default:
		for op := rule.Op(0); op <= rule.Not; op++ {
			if op.String() == n.Key {
				conds = append(conds, c.single(op, n, mapping, at))
			}
		}
	}
	return conds
}

func (c *compiler) single(op rule.Op, n, mapping *node, at site) rule.Cond {
	cond := rule.Cond{Op: op}
	switch op {
	case rule.Command, rule.Prompt, rule.Reply, rule.Output, rule.Added:
		return c.search(op, n)
	case rule.Path, rule.Reads, rule.Writes:
		cond.Words = c.places(n)
	case rule.File:
		cond.Words, cond.Detail = c.globs(n.Get("exists")), &rule.Detail{Age: n.Get("age").Duration()}
	case rule.Tool:
		m := c.matcher(n)
		c.checkTools(n, m)
		if m.Regex.Source != "" {
			cond.Regex = []pattern.Regex{m.Regex}
		} else {
			cond.Words = []string{m.Source}
		}
	case rule.Failed, rule.Unknown:
		if n.Bool() {
			cond.N = 1
		}
	case rule.Flags:
		return flags(c.shellWords(op, n, mapping))
	case rule.MaxArgs:
		cond.N = int32(n.Int())
	case rule.Shell:
		cond.Sub = c.each(n, site{})
	case rule.FedBy, rule.Executes:
		cond.Sub = []rule.Cond{join(rule.Any, c.each(n, site{}))}
	case rule.History:
		cond.Sub = []rule.Cond{c.conditions(n, site{})}
		cond.Detail = c.window(n)
	case rule.All:
		cond.Sub = c.each(n, at)
		slices.SortStableFunc(cond.Sub, func(a, b rule.Cond) int { return cmp.Compare(cost(a), cost(b)) })
	case rule.Any, rule.Not:
		if op == rule.Any && len(n.Members()) > 1 {
			c.Add(n.KeyAt, `all keys of one mapping must hold, also under "any"; make each alternative an item of a list`)
		}
		cond.Sub = c.each(n, site{rule: at.rule, optional: true})
	default:
		cond.Words = c.shellWords(op, n, mapping)
	}
	return cond
}

// flags lets a cluster such as -rf stand for all of its letters too, since the
// analysis takes clusters apart. A longer word, such as -delete, is one flag.
func flags(words []string) rule.Cond {
	const longest = 4
	alternatives := []rule.Cond{{Op: rule.Flags, Words: words}}
	for _, word := range words {
		letters, dashed := strings.CutPrefix(word, "-")
		if !dashed || len(letters) > longest || strings.TrimFunc(letters, unicode.IsLetter) != "" {
			continue
		}
		var each []rule.Cond
		for i, letter := range letters {
			if !strings.ContainsRune(letters[:i], letter) {
				each = append(each, rule.Cond{Op: rule.Flags, Words: []string{"-" + string(letter)}})
			}
		}
		if len(each) > 1 && len(each) == len(letters) {
			alternatives = append(alternatives, join(rule.All, each))
		}
	}
	return join(rule.Any, alternatives)
}

func (c *compiler) window(n *node) *rule.Detail {
	d := &rule.Detail{
		Since: cmp.Or(rule.Since(n.Get("since").Text()), rule.SinceSession),
		Last:  n.Get("last").Int(), AtLeast: max(n.Get("at_least").Int(), 1),
	}
	if d.Last > 0 && d.AtLeast > d.Last {
		c.Add(n.Get("at_least").At, "the last %d calls can never hold %d matches; raise \"last\"", d.Last, d.AtLeast)
	}
	return d
}

func (c *compiler) search(op rule.Op, n *node) rule.Cond {
	cond := rule.Cond{Op: op, Regex: c.regexes(n.Main("matches"))}
	if except, in := n.Get("except"), n.Get("in").Text(); except != nil || in != "" {
		cond.Detail = &rule.Detail{Except: c.regexes(except), Lines: in == "lines", Prose: in == "prose"}
	}
	return cond
}

func (c *compiler) regexes(n *node) []pattern.Regex {
	var regexes []pattern.Regex
	for _, item := range n.Items() {
		regexes = append(regexes, c.regex(item))
	}
	return regexes
}

func (c *compiler) regex(n *node) pattern.Regex {
	source := blockText(n)
	if strings.Contains(source, "\b") {
		c.Add(n.At, `in double quotes \b is a backspace, not a word boundary; use single quotes`)
	}
	regex, err := pattern.Compile(source)
	if err != nil {
		c.Add(n.At, "%v", err)
	}
	return regex
}

// blockText drops the newline that YAML puts at the end of a | or > block.
func blockText(n *yamldoc.Node) string {
	return cmp.Or(strings.TrimSuffix(n.Text(), "\n"), n.Text())
}
