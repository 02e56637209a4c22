package settings

import (
	"fmt"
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
		f.added[name] += len(groups[name])
	}
	return nil
}

func (f *File) addGroups(name string, groups []string) error {
	hooks := f.root.member("hooks")
	present := hooks.member(name)
	list := "[" + strings.Join(groups, ",") + "]"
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

// edit replaces a stretch of the text.
type edit struct {
	from, to int
	text     string
}

// append adds items to an object or an array, after any comment and laid out like the one
// before them.
func (f *File) append(parent *node, key string, values ...string) {
	closer := parent.end - 1
	end := f.blankBefore(closer)
	outer := f.newline() + f.indentAt(parent.start)
	if len(parent.items) == 0 {
		f.splice(edit{end, closer, f.layOut(outer+f.step(), key, values) + outer})
		return
	}
	last := parent.items[len(parent.items)-1]
	lead := f.text[f.blankBefore(last.from):last.from]
	if strings.Contains(lead, "\n") || end > last.end {
		lead = f.newline() + f.indentAt(last.from)
	}
	f.splice(edit{last.end, last.end, ","}, edit{end, end, f.layOut(lead, key, values)})
}

// blankBefore returns where the white space starts that ends at offset.
func (f *File) blankBefore(offset int) int {
	return len(strings.TrimRight(f.text[:offset], blanks))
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
	p := parser{text: text.String(), comments: f.layout.Comments}
	f.text = p.text
	f.root = p.document()
	f.renewBridge()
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
