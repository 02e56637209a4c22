package settings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/pretty"
)

// Add puts a command handler, in a group of its own, after the others of its event.
func (f *File) Add(h Handler) error {
	group := `{"hooks":[` + h.json() + "]}"
	if h.Matcher != "" {
		group = `{"matcher":` + quote(h.Matcher) + "," + group[1:]
	}
	hooks := f.root.member("hooks")
	event := hooks.member(h.Event)
	switch {
	case hooks == nil:
		f.append(f.root, "hooks", "{"+quote(h.Event)+":["+group+"]}")
	case !hooks.isObject():
		return f.errorAt(hooks.start, `"hooks" must be an object; write {} for none`)
	case event == nil:
		f.append(hooks, h.Event, "["+group+"]")
	case !event.isArray():
		return f.errorAt(event.start, fmt.Sprintf("%q must be a list; put [ and ] around it", h.Event))
	default:
		f.append(event, "", group)
	}
	return nil
}

// Remove takes out handlers that Handlers has returned since the last edit,
// and with them any group, event or "hooks" that is left empty.
func (f *File) Remove(handlers []Handler) {
	handlers = slices.Clone(handlers)
	// From the back, so that the places of the others stay true.
	slices.SortFunc(handlers, func(a, b Handler) int {
		return slices.Compare([]int{b.group, b.index}, []int{a.group, a.index})
	})
	for _, h := range handlers {
		hooks := f.root.member("hooks")
		event := hooks.member(h.Event)
		group := event.items[h.group]
		list := group.member("hooks")
		switch {
		case len(list.items) > 1:
			f.cut(list, list.items[h.index])
		case len(event.items) > 1:
			f.cut(event, group)
		case len(hooks.items) > 1:
			f.cut(hooks, event)
		default:
			f.cut(f.root, hooks)
		}
	}
}

// append adds an item to an object or an array, laid out like the one before it.
func (f *File) append(parent *node, key, value string) {
	if len(parent.items) == 0 {
		outer := f.newline() + f.indentAt(parent.start)
		lead := outer + f.step()
		f.splice(parent.start+1, parent.end-1, f.layOut(lead, key, value)+outer)
		return
	}
	last := parent.items[len(parent.items)-1]
	before := f.text[:last.from]
	lead := before[len(strings.TrimRight(before, blanks)):]
	if strings.Contains(lead, "\n") {
		lead = f.newline() + f.indentAt(last.from)
	}
	f.splice(last.end, last.end, ","+f.layOut(lead, key, value))
}

// layOut writes an item after the white space lead: on several lines if lead starts a line.
func (f *File) layOut(lead, key, value string) string {
	if key != "" {
		key = quote(key) + ": "
	}
	if strings.Contains(lead, "\n") {
		lines := pretty.PrettyOptions([]byte(value), &pretty.Options{Indent: f.step()})
		value = strings.ReplaceAll(strings.TrimSpace(string(lines)), "\n", lead)
	}
	return lead + key + value
}

// cut undoes append.
func (f *File) cut(parent, item *node) {
	switch i := slices.Index(parent.items, item); {
	case i > 0:
		f.splice(parent.items[i-1].end, item.end, "")
	case len(parent.items) > 1:
		f.splice(item.from, parent.items[1].from, "")
	default:
		f.splice(parent.start+1, parent.end-1, "")
	}
}

func (f *File) splice(from, to int, text string) {
	p := parser{text: f.text[:from] + text + f.text[to:]}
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
