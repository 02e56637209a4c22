package settings

import (
	"slices"
	"strings"
)

// removal is the nodes that are to go.
type removal map[*node]bool

// Remove takes out handlers that Handlers has returned, and with them any group,
// event or "hooks" that is left empty. No other removal may have come between.
func (f *File) Remove(handlers []Handler) {
	hooks := f.root.member("hooks")
	gone := removal{}
	touched := map[*node]bool{}
	for _, h := range handlers {
		event := hooks.member(h.Event)
		gone[event.items[h.group].member("hooks").items[h.index]] = true
		touched[event] = true
	}
	for event := range touched {
		f.dropGroups(event, gone)
		gone[event] = gone.empties(event)
	}
	if len(touched) > 0 {
		gone[hooks] = gone.empties(hooks)
	}
	f.splice(f.cuts(nil, f.root, gone)...)
}

func (gone removal) keeps(n *node) bool { return !gone[n] }

func (gone removal) empties(parent *node) bool {
	return !slices.ContainsFunc(parent.items, gone.keeps)
}

// dropGroups marks an event's groups that are left empty. Where the host knows a hook
// by its place, an empty group stays for as long as it holds the place of a later one.
func (f *File) dropGroups(event *node, gone removal) {
	positional := f.layout.Positional
	old := len(event.items) - f.added[event.key]
	holdsPlace := false
	for i, group := range slices.Backward(event.items) {
		list := group.member("hooks")
		emptied := list.isArray() && gone.empties(list) && (len(list.items) > 0 || positional)
		gone[group] = emptied && !holdsPlace
		if positional && !emptied && i < old {
			holdsPlace = true
		}
	}
}

// cuts adds, in the order of the text, the edits that undo append for what is gone below parent.
// Comments between the items stay.
func (f *File) cuts(edits []edit, parent *node, gone removal) []edit {
	kept := len(parent.items) // the items before this one end with one that stays
	for kept > 0 && gone[parent.items[kept-1]] {
		kept--
	}
	for i, item := range parent.items {
		switch {
		case !gone[item]:
			edits = f.cuts(edits, item, gone)
		case i < kept:
			next := len(f.text) - len(strings.TrimLeft(f.text[item.comma+1:], blanks))
			edits = append(edits, edit{from: item.from, to: item.end}, edit{from: item.comma, to: next})
		default:
			edits = append(edits, f.cutAtEnd(parent, i)...)
		}
	}
	if kept == 0 && len(parent.items) > 0 && !f.hasComments(parent) {
		edits = append(edits, edit{from: parent.items[len(parent.items)-1].end, to: parent.end - 1})
	}
	return edits
}

// cutAtEnd takes out an item after which none stays, with the comma and the white space before it.
func (f *File) cutAtEnd(parent *node, i int) (edits []edit) {
	item := parent.items[i]
	previous := parent.start
	if i > 0 {
		previous = parent.items[i-1].comma
		edits = append(edits, edit{from: previous, to: previous + 1})
	}
	from := f.blankBefore(item.from)
	after := strings.TrimLeft(f.text[parent.items[len(parent.items)-1].end:], " \t\r")
	if from > previous+1 && after[0] != '\n' {
		from = item.from // the line of a comment must still end
	}
	return append(edits, edit{from: from, to: item.end})
}

// hasComments reports whether there is one around a parent's items.
func (f *File) hasComments(parent *node) bool {
	at := parent.start
	for _, item := range parent.items {
		if strings.Contains(f.text[at:item.from], "/") {
			return true
		}
		at = item.end
	}
	return strings.Contains(f.text[at:parent.end], "/")
}
