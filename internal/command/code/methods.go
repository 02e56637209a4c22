package code

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/command"
)

// member returns an attribute or an item of a value.
func (m *machine) member(v value, name string) value {
	switch {
	case v.kind == anObject || v.fields != nil:
		return v.fields[name]
	case v.loose:
	case v.kind == aList && name == "length":
		return number(len(v.items))
	case v.kind == aList:
		if n, err := strconv.Atoi(name); err == nil && n >= 0 {
			return call{args: v.items}.arg(n)
		}
	case v.isText() && name == "parent":
		return value{kind: aPath, text: parent(v.text)}
	case v.isText() && name == "pathname":
		return v
	case v.isText() && name == "parents":
		var above []value
		for dir := parent(v.text); len(above) < 8; dir = parent(dir) {
			above = append(above, value{kind: aPath, text: dir})
		}
		return list(above...)
	case v.isEnvironment():
		return m.variable(name)
	case v.kind == opaque && name == "default":
		return v
	case v.kind == opaque:
		found := m.named(v.text + "." + name)
		found.inMemory = v.inMemory
		return found.madeOf(v)
	}
	return unknown()
}

// assignMember sets an attribute or an item.
func (m *machine) assignMember(owner value, name string, v value) {
	if owner.fields != nil {
		owner.fields[name] = v
	} else if owner.isEnvironment() {
		m.Export(name, command.Field{Text: v.String()})
	}
}

// method calls one. It also returns what has become of its owner.
func (m *machine) method(owner value, name string, c call) (result, changed value) {
	m.Spend(len(owner.text) + len(owner.items)*command.WordCost)
	switch {
	case owner.kind == aList && command.Listed("append push extend", name):
		added := c.args
		if name == "extend" {
			added = spread(c.arg(0))
		}
		return unknown(), list(slices.Concat(owner.items, added)...)
	case owner.kind == aList:
		return m.listMethod(owner, name, c), owner
	case owner.isText():
		c.name = name
		c.args = slices.Concat([]value{owner}, c.args)
		return m.textMethod(owner, name, c).madeOf(owner), owner
	case owner.isEnvironment():
		return m.environmentMethod(owner, name, c), owner
	case owner.kind == aRegex && command.Listed("test search match?", name):
		return m.match(owner, c.arg(0)), owner
	case owner.kind == anObject && m.language == command.Python &&
		owner.fields[name].kind != aFunction && command.Listed("keys values items", name):
		return m.entries(owner, name), owner
	case owner.kind == opaque && name == "then" && c.arg(0).kind == aFunction:
		m.await(owner)
		return c.arg(0).run(call{args: []value{owner}}), owner
	}
	c.self = &owner
	f := m.member(owner, name)
	if f.kind == opaque && f.text == "" {
		f.text = "." + name
	}
	return m.invoke(f, c), owner
}

// entries returns the keys of an object, its values, or else pairs of both.
func (m *machine) entries(owner value, part string) value {
	if owner.isEnvironment() {
		owner = m.environment()
	}
	if len(owner.fields) == 0 || owner.kind != anObject { // an empty one is filled out of sight
		return unknown().madeOf(owner)
	}
	var items []value
	for _, key := range slices.Sorted(maps.Keys(owner.fields)) {
		m.Spend(command.WordCost)
		switch part {
		case "keys":
			items = append(items, text(key))
		case "values":
			items = append(items, owner.fields[key])
		default:
			items = append(items, list(text(key), owner.fields[key]))
		}
	}
	return someOf(items...) // a member may have come or gone out of sight
}

// numbered returns each item of a list after its place, whose number stays unknown.
func numbered(items value) value {
	if items.kind != aList {
		return unknown()
	}
	pairs := make([]value, len(items.items))
	for i, item := range items.items {
		pairs[i] = list(unknown(), item)
	}
	return list(pairs...)
}

func (m *machine) listMethod(owner value, name string, c call) value {
	switch name {
	case "includes", "include?":
		return truth(contains(owner, c.arg(0)))
	case "delete":
		if contains(owner, c.arg(0)) == command.Fails {
			return truth(command.Fails)
		}
	case "empty?":
		return truth(-owner.truth())
	case "first":
		return m.member(owner, "0")
	case "sort", "toSorted", "freeze", "to_a", "each", "each_pair":
		return owner
	case "some":
		return truth(some(m.listMethod(owner, "map", c)))
	case "filter":
		kept := someOf()
		m.each(owner, func(item value) {
			if m.invoke(c.arg(0), call{args: []value{item}}).truth() != command.Fails {
				kept.items = append(kept.items, item)
			}
		})
		return kept
	case "slice":
		if len(c.args) == 1 {
			return slice(owner, c.arg(0))
		}
	case "join":
		return m.join(owner, c.arg(0))
	case "forEach", "map":
		if m.language == command.Ruby { // the block comes after the call
			return owner
		}
		var results []value
		m.each(owner, func(item value) {
			results = append(results, m.invoke(c.arg(0), call{args: []value{item}}))
		})
		return value{kind: aList, items: results, loose: owner.loose}
	}
	return unknown()
}

func (m *machine) join(items, separator value) value {
	var texts []string
	for _, item := range spread(items) {
		m.Spend(len(item.text) + len(separator.text) + len(item.variables)*len(items.items))
		texts = append(texts, item.String())
	}
	joined := text(strings.Join(texts, separator.String()))
	return joined.madeOf(spread(items)...).holding(spread(items)...)
}

// textMethod calls a method of a string or a path, which is the call's first argument.
func (m *machine) textMethod(owner value, name string, c call) value {
	at := func(name string) value { return value{kind: aPath, text: name} }
	switch name {
	case "toString", "as_posix", "to_s", "encode", "freeze", "squish":
		return owner
	case "upper", "toUpperCase", "upcase":
		return owner.changed(strings.ToUpper)
	case "lower", "toLowerCase", "downcase":
		return owner.changed(strings.ToLower)
	case "startswith", "startsWith", "start_with?":
		return truth(search(owner, c.arg(1), strings.HasPrefix))
	case "endswith", "endsWith", "end_with?":
		return truth(search(owner, c.arg(1), strings.HasSuffix))
	case "includes", "include?":
		return truth(contains(owner, c.arg(1)))
	case "match", "match?":
		return m.match(c.arg(1), owner)
	case "strip", "trim":
		return text(strings.TrimSpace(owner.text)).holding(owner)
	case "expanduser":
		return at(m.expandHome(owner.text))
	case "resolve", "absolute":
		return at(command.Resolve(m.Dir, owner.text))
	case "joinpath":
		return at(joinPaths(c.args, true))
	case "with_name":
		return at(path.Join(parent(owner.text), c.arg(1).String()))
	case "iterdir":
		return list(at(owner.text + "/" + command.SomeName))
	case "glob":
		return list(at(owner.text + "/" + someMatch(c.arg(1).String())))
	case "rglob":
		return list(at(owner.text + "/" + someMatch("**/"+c.arg(1).String())))
	case "join":
		if m.language == command.Ruby { // of a Pathname
			return at(joinPaths(c.args, true))
		}
		return m.join(c.arg(1), owner)
	case "split":
		if len(c.args) == 1 || c.arg(1).text == " " {
			return split(owner.text)
		}
	case "format":
		m.Spend(len(owner.text) * (len(c.args) + len(c.named)))
		filled := fill(owner.text, "{}", c.args[1:])
		for key, v := range c.named {
			filled = strings.ReplaceAll(filled, "{"+key+"}", v.String())
		}
		if !strings.Contains(filled, "{") {
			return text(filled).holding(c.args...)
		}
	case "read_text", "read_bytes", "read", "text", "json":
		return m.read(c, owner)
	case "write_text", "write_bytes":
		m.perform(c, "tee", owner)
	case "open":
		return m.open(c, owner, c.arg(1, "mode"))
	case "exists", "exist?":
		return m.exists(owner)
	case "unlink":
		m.perform(c, "rm", owner)
	case "rmtree":
		m.perform(c, "rm -r", owner)
	case "rename":
		m.perform(c, "mv", owner, c.arg(1))
	}
	return unknown()
}
