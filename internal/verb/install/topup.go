package install

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hookmux/config"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/yamledit"
	"hookmux/internal/state/backup"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// starterItem is one line of the starter's "use".
type starterItem struct {
	id      string
	line    string // from its dash on
	heading string // the comment above its group
}

// starterItems reads a part of the starter. What is commented out is no item.
func starterItems(table string) (items []starterItem) {
	item := regexp.MustCompile(`^- (?:\{id: )?([\w-]+)`)
	heading := ""
	for line := range strings.Lines(table) {
		line = strings.TrimLeft(line, " ")
		if match := item.FindStringSubmatch(line); match != nil {
			items = append(items, starterItem{match[1], line, heading})
		} else if strings.HasPrefix(line, "# ") && !strings.HasPrefix(line, "# - ") {
			heading = line
		}
	}
	return items
}

// lacking returns the items of which a scope's rule files say nothing. A rule that is off,
// in shadow or commented out is the user's choice.
func lacking(sc scope.Scope, set *rule.Set, items []starterItem) []starterItem {
	mentioned := idsOf(set)
	commented := regexp.MustCompile(`(?:^|[\r\n])[ \t]*#[# \t]*-[ \t]*\{?[ \t]*(?:id:[ \t]*)?["']?([\w-]+)`)
	files, _ := config.Files(sc) // set was made of them
	for _, file := range files {
		for _, match := range commented.FindAllStringSubmatch(text.Decode(file.Text), -1) {
			mentioned = append(mentioned, match[1])
		}
	}
	return slices.DeleteFunc(items, func(item starterItem) bool {
		return slices.Contains(mentioned, item.id)
	})
}

func idsOf(set *rule.Set) (ids []string) {
	for t := range set.Triggers() {
		ids = append(ids, t.ID)
	}
	for _, d := range set.Drains {
		ids = append(ids, d.ID)
	}
	return ids
}

// LackingRules returns the ids of the starter's rules that "install --starter" would add.
func LackingRules(sc scope.Scope, set *rule.Set) (ids []string) {
	for _, item := range lacking(sc, set, starterItems(starterRules)) {
		ids = append(ids, item.id)
	}
	return ids
}

// suggestStarter names the flag, if the rule files lack some of the starter's rules.
func (p *Plan) suggestStarter(set *rule.Set) {
	if ids := LackingRules(p.sc, set); ids != nil {
		p.suggest(p.command("install --starter"),
			"add "+text.Plural(len(ids), "built-in rule")+" that the file lacks, such as "+ids[0])
	}
}

// addStarter plans the starter for a scope that has no rule file, or with --starter what the
// files lack of it. It returns the rules that are then in force.
func (p *Plan) addStarter(before *rule.Set) (set *rule.Set, err error) {
	path := p.sc.RuleFile(false)
	switch {
	case !disk.Exists(path) && (p.sc.User || !disk.Exists(p.sc.RuleFile(true))):
		whole := starter(p.sc)
		p.change(path, backup.Content{}, backup.Text(whole), "starter rules")
		set, err = config.Compile(config.File{Name: p.sc.Show(path), Text: whole})
	case p.opts.Starter:
		set, err = p.topUp(before)
	default:
		return before, nil
	}
	if err != nil {
		return nil, unchanged(err)
	}
	p.TurnedOn = turnedOn(before, set)
	return set, nil
}

// topUp adds to the rule file's "use" what the scope lacks of the starter.
func (p *Plan) topUp(before *rule.Set) (*rule.Set, error) {
	table := starterRules
	// An entry of the user's own may run the same tests under any name.
	handWritten := func(d rule.Drain) bool { return !slices.Contains(config.BuiltinIDs(), d.ID) }
	if !p.sc.User && !slices.ContainsFunc(before.Drains, handWritten) {
		table += starterDrains(p.sc.Root)
	}
	items := lacking(p.sc, before, starterItems(table))
	if len(items) == 0 {
		return before, nil
	}
	rules, err := p.openRules()
	if err != nil {
		return nil, err
	}
	if rules.borrowed {
		return nil, errors.New("this worktree uses the main checkout's rule file; add the starter there")
	}
	var lines []string
	for i, item := range items {
		if i == 0 || item.heading != items[i-1].heading {
			lines = append(lines, item.heading)
		}
		lines = append(lines, item.line)
	}
	extended, err := yamledit.Append(cmp.Or(rules.before.Text, header), "use", strings.Join(lines, ""))
	if err != nil {
		return nil, err
	}
	set, err := rules.compile(extended)
	if err != nil || set.Len() != before.Len()+len(items) {
		return nil, fmt.Errorf(`the starter cannot be added to %s; write its "use" as a plain list`,
			rules.name)
	}
	p.change(rules.path, rules.before, backup.Text(extended),
		text.Plural(len(items), "built-in")+" added")
	return set, nil
}

// TurnedOn holds the ids of what the starter has brought.
type TurnedOn struct {
	Gates  []string `json:"gates,omitempty"`
	Nudges []string `json:"nudges,omitempty"`
	Shadow []string `json:"shadow,omitempty"`
	Drain  []string `json:"drain,omitempty"`
}

func turnedOn(before, after *rule.Set) (on TurnedOn) {
	old := idsOf(before)
	for _, r := range after.Rules {
		switch {
		case slices.Contains(old, r.ID):
		case r.Mode == rule.Shadow:
			on.Shadow = append(on.Shadow, r.ID)
		case r.Class == rule.Gate:
			on.Gates = append(on.Gates, r.ID)
		default:
			on.Nudges = append(on.Nudges, r.ID)
		}
	}
	for _, d := range after.Drains {
		if !slices.Contains(old, d.ID) {
			on.Drain = append(on.Drain, d.ID)
		}
	}
	return on
}

// rows returns a row for each kind that has ids, and further rows for those that overflow.
func (on TurnedOn) rows() (rows []string) {
	const perRow = 5
	add := func(kind string, ids []string) {
		for some := range slices.Chunk(ids, perRow) {
			rows = append(rows, "  "+kind+"\t"+strings.Join(some, ", "))
			kind = ""
		}
	}
	add("to refuse or ask", on.Gates)
	add("to log or advise", on.Nudges)
	add("to format and test each turn", on.Drain)
	add("in shadow, only traced", on.Shadow)
	return rows
}
