package settings

import (
	"fmt"
	"slices"
	"strings"

	"hookmux/internal/event"

	"github.com/tidwall/pretty"
)

// Add puts command handlers, each in a group of its own, after the others of their events.
func (f *File) Add(handlers ...Handler) error {
	var events []string
	groups := map[string][]string{}
	for _, h := range handlers {
		if groups[h.Event] == nil {
			events = append(events, h.Event)
		}
		groups[h.Event] = append(groups[h.Event], f.layout.groupJSON(h))
	}
	for _, name := range events {
		if err := f.addGroups(name, groups[name]); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) addGroups(name string, groups []string) error {
	hooks := f.root.member("hooks")
	present, list := hooks.member(name), "["+strings.Join(groups, ",")+"]"
	switch {
	case hooks == nil:
		f.append(f.root, "hooks", "{"+event.Quote(name)+":"+list+"}")
	case !hooks.isObject():
		return f.errorAt(hooks.start, `"hooks" must be an object; write {} for none`)
	case present == nil:
		f.append(hooks, name, list)
	case !present.isArray():
		return f.errorAt(present.start, fmt.Sprintf("%q must be a list; put [ and ] around it", name))
	default:
		f.append(present, "", groups...)
	}
	return nil
}

// Remove takes out handlers that Handlers has returned, and with them any group,
// event or "hooks" that is left empty. No other removal may have come between.
func (f *File) Remove(handlers []Handler) {
	hooks := f.root.member("hooks")
	gone, left := map[*node]bool{}, map[*node]int{}
	// drop reports whether the item was the last of its parent.
	drop := func(parent, item *node) bool {
		if _, counted := left[parent]; !counted {
			left[parent] = len(parent.items)
		}
		gone[item] = true
		left[parent]--
		return left[parent] == 0
	}
	for _, h := range handlers {
		event := hooks.member(h.Event)
		group := event.items[h.group]
		list := group.member("hooks")
		if drop(list, list.items[h.index]) && drop(event, group) && drop(hooks, event) {
			gone[hooks] = true
		}
	}
	f.splice(cuts(nil, f.root, gone)...)
}

// edit replaces a stretch of the text.
type edit struct {
	from, to int
	text     string
}

// cuts adds, in the order of the text, the edits that undo append for the items below parent that are gone.
func cuts(edits []edit, parent *node, gone map[*node]bool) []edit {
	first := slices.IndexFunc(parent.items, func(item *node) bool { return !gone[item] })
	if first < 0 && len(parent.items) > 0 {
		return append(edits, edit{from: parent.start + 1, to: parent.end - 1})
	}
	for i, item := range parent.items {
		switch {
		case i < first:
			edits = append(edits, edit{from: item.from, to: parent.items[i+1].from})
		case gone[item]:
			edits = append(edits, edit{from: parent.items[i-1].end, to: item.end})
		default:
			edits = cuts(edits, item, gone)
		}
	}
	return edits
}

// append adds items to an object or an array, laid out like the one before them.
func (f *File) append(parent *node, key string, values ...string) {
	if len(parent.items) == 0 {
		outer := f.newline() + f.indentAt(parent.start)
		f.splice(edit{parent.start + 1, parent.end - 1, f.layOut(outer+f.step(), key, values) + outer})
		return
	}
	last := parent.items[len(parent.items)-1]
	before := f.text[:last.from]
	lead := before[len(strings.TrimRight(before, blanks)):]
	if strings.Contains(lead, "\n") {
		lead = f.newline() + f.indentAt(last.from)
	}
	f.splice(edit{last.end, last.end, "," + f.layOut(lead, key, values)})
}

// layOut writes items, each after the white space lead: on several lines if lead starts a line.
func (f *File) layOut(lead, key string, values []string) string {
	if key != "" {
		key = event.Quote(key) + ": "
	}
	options := &pretty.Options{Indent: f.step()}
	items := make([]string, len(values))
	for i, value := range values {
		if strings.Contains(lead, "\n") {
			lines := pretty.PrettyOptions([]byte(value), options)
			value = strings.ReplaceAll(strings.TrimSpace(string(lines)), "\n", lead)
		}
		items[i] = lead + key + value
	}
	return strings.Join(items, ",")
}

// splice makes edits that are in the order of the text, and reads the result.
func (f *File) splice(edits ...edit) {
	var text strings.Builder
	at := 0
	for _, e := range edits {
		text.WriteString(f.text[at:e.from])
		text.WriteString(e.text)
		at = e.to
	}
	text.WriteString(f.text[at:])
	p := parser{text: text.String()}
	f.text, f.root = p.text, p.document()
	if p.fault != "" {
		panic(f.errorAt(p.at, "an edit would break the file: "+p.fault))
	}
}

func (f *File) newline() string {
	if strings.Contains(f.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// indentAt returns the indentation of the line that holds offset.
func (f *File) indentAt(offset int) string {
	line := f.text[strings.LastIndexByte(f.text[:offset], '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// step returns one level of the file's indentation.
func (f *File) step() string {
	if !f.Empty() {
		if indent := f.indentAt(f.root.items[0].from); indent != "" {
			return indent
		}
	}
	return "  "
}
