// Package config turns YAML into a validated rule set, and keeps it compiled
// between calls.
//
// The hook starts at Load, and the verbs at Compile. grammar.go lists every key.
package config

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"hookmux/internal/host"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamldoc"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// MaxSize is the limit on one rule file, in bytes.
const MaxSize = yamldoc.MaxSize

const (
	defaultStopBudget = 3
	defaultDrainWait  = 2 * time.Minute
)

// Compile validates rule files and merges them in order, each after those that
// it extends, which are read from the disk. It leaves Set.Hash empty. Each line
// of an error reads file:line:col: cause; next step.
func Compile(files ...File) (*rule.Set, error) {
	own := make([]source, len(files))
	for i, file := range files {
		own[i].File = file
	}
	files, err := extended(own).files()
	if err != nil {
		return nil, err
	}
	return merge(files)
}

// merge compiles a list of files that holds all that they extend.
func merge(files []File) (*rule.Set, error) {
	c, err := gather(files)
	if err != nil {
		return nil, err
	}
	c.checkDeadlines()
	if err := c.Err(); err != nil {
		return nil, err
	}
	for _, e := range c.entries {
		e.addTo(c.set)
	}
	locate(c.set, files)
	return c.set, nil
}

// gather reads the entries of a list of files.
func gather(files []File) (*compiler, error) {
	c := &compiler{
		Compiler: engine.Compiler{Hosts: host.Catalog{}},
		grammar:  fileShape(),
		set:      &rule.Set{StopBudget: defaultStopBudget, DrainWait: defaultDrainWait},
		index:    map[string]int{},
	}
	roots, errs := make([]*node, len(files)), make([]error, len(files))
	for i, file := range files {
		roots[i], errs[i] = c.parse(file)
		if err := checkVersion(file, roots[i]); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	for i, file := range files {
		c.current = file
		c.file(roots[i])
		c.restoreLocked(roots[i], files[:i+1])
	}
	return c, nil
}

// compiler builds a set from trees that fit the grammar. It goes on after a
// fault, so that one run reports them all.
type compiler struct {
	engine.Compiler
	grammar *shape
	current File // the one being merged
	set     *rule.Set
	entries []entry
	index   map[string]int // of entries, by id
}

func (c *compiler) parse(file File) (*node, error) {
	root, err := yamldoc.Parse(file.Name, file.Text)
	if err != nil {
		return nil, err
	}
	return root, c.grammar.Check(root)
}

func (c *compiler) file(root *node) {
	c.budgets(root)
	used := map[string]int{}
	for _, n := range root.Get("use").Items() {
		c.checkUnique(used, n.Main("id").Text(), n.At)
		c.use(n)
	}
	defined := map[string]int{}
	for _, e := range c.sections(root) {
		c.checkUnique(defined, e.id, e.at)
		c.put(e)
	}
}

func (c *compiler) checkUnique(lines map[string]int, id string, at yamldoc.Position) {
	if line, taken := lines[id]; taken {
		c.Add(at, "duplicate id %q, also on line %d; rename or remove one", id, line)
	}
	lines[id] = at.Line
}

// put adds an entry, in the place of a built-in or an earlier file's entry with its id.
func (c *compiler) put(e entry) {
	if i, ok := c.index[e.id]; ok {
		c.replace(&c.entries[i], e)
		return
	}
	c.index[e.id] = len(c.entries)
	c.entries = append(c.entries, e)
}

func (c *compiler) sections(root *node) []entry {
	var entries []entry
	add := func(n *node, e entry) {
		e.at, e.source().File = n.At, c.current.Name
		c.lock(n, e)
		entries = append(entries, e)
	}
	for class, section := range [...]string{rule.Gate: "gates", rule.Nudge: "nudges"} {
		for _, n := range root.Get(section).Items() {
			r := c.rule(n, rule.Class(class))
			add(n, entry{id: r.ID, rule: r})
		}
	}
	for _, n := range root.Get("scripts").Items() {
		s := c.script(n)
		add(n, entry{id: s.ID, script: s})
	}
	for _, n := range root.Get("drain").Items() {
		d := c.drain(n)
		add(n, entry{id: d.ID, drain: d})
	}
	return entries
}

// use switches a built-in on, or adjusts what an earlier file has under that id.
func (c *compiler) use(n *node) {
	id := n.Main("id")
	if _, present := c.index[id.Text()]; !present && !c.addBuiltin(id) {
		return
	}
	e := &c.entries[c.index[id.Text()]]
	if c.frozen(*e) && weakens(n, *e) {
		c.ignore(n.At, "this change", *e)
		return
	}
	e.at = n.At
	c.lock(n, *e)
	oldRev, oldMode := e.rev(), e.mode()
	if t := e.trigger(); t != nil {
		c.refuse(n, "is for drain entries", "when", "parallel", "dir", "timeout", "on_failure")
		t.Mode = mode(n, t.Mode)
		t.Rev = revise(t.Rev, n)
		c.exceptions(n, t)
	} else {
		c.refuse(n, "is for gates and nudges", "exempt")
		e.drain.Mode = mode(n, e.drain.Mode)
		e.drain.Rev = revise(e.drain.Rev, n)
		c.drainSettings(n, e.drain)
	}
	c.changeAction(n.Get("action"), *e)
	c.secondHand(n, e.rule)
	c.adjusted(*e, oldRev, oldMode)
}

func (c *compiler) addBuiltin(id *node) bool {
	file, ok := Builtin(id.Text())
	if !ok {
		hint := "`hookmux rules` lists them"
		if nearest := text.Nearest(id.Text(), BuiltinIDs()); nearest != "" {
			hint = "did you mean " + strconv.Quote(nearest) + "?"
		}
		c.Add(id.At, "unknown built-in %q; %s", id.Text(), hint)
		return false
	}
	root, err := c.parse(file)
	if err != nil {
		c.Add(id.At, "this build's %s", err)
		return false
	}
	for _, e := range c.sections(root) {
		e.source().Builtin = true
		c.put(e)
	}
	_, ok = c.index[id.Text()]
	return ok
}

// refuse reports those of the keys that n has.
func (c *compiler) refuse(n *node, cause string, keys ...string) {
	for _, member := range n.Members() {
		if slices.Contains(keys, member.Key) {
			c.Add(member.KeyAt, "%q %s; remove it", member.Key, cause)
		}
	}
}

func (c *compiler) id(n *node) string {
	const longest = 100
	id := n.Text()
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	}
	if len(id) > longest || strings.ContainsFunc(id, odd) || strings.IndexAny(id, "-.") == 0 {
		c.Add(n.At, "%q cannot be an id; use up to %d letters, digits, - _ and dots, as in no-force-push", id, longest)
	}
	return id
}

func mode(n *node, otherwise rule.Mode) rule.Mode {
	for _, m := range [...]rule.Mode{rule.Enforce, rule.Shadow, rule.Off} {
		if n.Get("mode").Text() == m.String() {
			return m
		}
	}
	return otherwise
}

func sourceOf(n *node) *rule.Source {
	return &rule.Source{Why: strings.TrimSpace(n.Get("why").Text()), Position: n.At.String()}
}

// revise folds the logic in n into a revision, which is "" at first. It digests
// the YAML and not the compiled form, so a revision outlives an upgrade.
func revise(rev string, n *node) string {
	const digits = 6
	logic := n.Canonical("id", "why", "mode", "examples", "replaces", "locked")
	if !n.Is(yamldoc.Mapping) || logic == "{}" {
		return rev
	}
	hash := scope.Hash(rev + logic)
	return hash[len(hash)-digits:]
}
