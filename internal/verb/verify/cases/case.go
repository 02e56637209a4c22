// Package cases makes up events on which a script and its rules may differ. It
// draws them from the literals, globs and regular expressions of both, varies
// them as agents do, and shrinks what it finds. It runs nothing itself.
//
// Start at Search in search.go. code.go and rules.go gather the texts, vary.go has
// the variations, and shrink.go makes a finding small.
package cases

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/rule"
)

// Slot is a part of an event that holds text.
type Slot uint8

// The slots.
const (
	Command Slot = iota
	Path
	Content // what is written
	Prompt
	Reply
	Output
	Field  // the one that Case.Field names
	Branch // of the repository
	slots
)

// Case is an event, in the terms of a rule's example.
type Case struct {
	Event, Tool string
	Text        [slots]string
	Field       string
	// Setting is further members of the example, as YAML: its files and the like.
	Setting string
}

// has reports whether the case's event carries a slot.
func (c Case) has(s Slot) bool {
	kind, _ := event.Lookup(c.Event)
	class := host.Tool(c.Tool).Class
	switch s {
	case Command:
		return class == event.Shell
	case Path:
		return class.Access() != event.Names
	case Content:
		return class == event.Write
	case Prompt:
		return kind.Is(event.HasPrompt)
	case Reply:
		return kind.Is(event.HasReply)
	case Output:
		return kind.Is(event.HasOutput) && class == event.Shell
	case Field:
		return c.Field != ""
	}
	return c.Text[Branch] != ""
}

func (c Case) with(s Slot, text string) Case {
	c.Text[s] = text
	return c
}

// filled gives harmless text to the slots that an event cannot be without.
func (c Case) filled() Case {
	fillers := [...]string{
		Command: "ls", Path: "notes.txt", Content: "x", Prompt: "Hello.", Reply: "Done.",
	}
	for s, text := range fillers {
		if c.has(Slot(s)) {
			c.Text[s] = cmp.Or(c.Text[s], text)
		}
	}
	return c
}

// Example returns the case as an entry of a rule's examples. Go's quoted strings are YAML's too.
func (c Case) Example(expect rule.Verb) string {
	members := []string{"on: " + c.Event}
	if c.Tool != "" && c.Tool != event.Bash {
		members = append(members, "tool: "+strconv.Quote(c.Tool))
	}
	keys := [slots]string{"command", "path", "content", "prompt", "reply", "output", "", "branch"}
	for s, text := range c.Text {
		value := strconv.Quote(strings.ToValidUTF8(text, ""))
		switch slot := Slot(s); {
		case text == "":
		case slot == Field && c.Tool != "" && strings.Contains(c.Field, "input."):
			_, member, _ := strings.Cut(c.Field, ".")
			members = append(members, "input: "+nested(member, value))
		case slot == Field:
			members = append(members, "fields: "+nested(c.Field, value))
		case slot == Content && c.Tool != event.WriteTool:
			members = append(members, `old: "y"`, "new: "+value)
		default:
			members = append(members, keys[s]+": "+value)
		}
	}
	return "{" + strings.Join(members, ", ") + c.Setting + ", expect: " + string(expect) + "}"
}

// nested returns the mapping in which a dotted name has a value.
func nested(name, value string) string {
	key, rest, deeper := strings.Cut(name, ".")
	if deeper {
		value = nested(rest, value)
	}
	return "{" + strconv.Quote(key) + ": " + value + "}"
}

// Of returns the case that an example is, as far as a case can say it.
func Of(example *rule.Example) Case {
	call := &example.Call
	c := Case{Event: call.Event, Tool: call.Tool, Text: [slots]string{
		Command: call.Command, Path: call.Path, Content: cmp.Or(call.Content, call.New),
		Prompt: call.Prompt, Reply: call.Reply, Output: call.Output, Branch: example.Branch,
	}}
	add := func(key, open, closing string, items []string) {
		if items != nil {
			c.Setting += ", " + key + ": " + open + strings.Join(items, ", ") + closing
		}
	}
	var files, changed, env []string
	for _, file := range example.Files {
		files = append(files, strconv.Quote(file.Path)+": "+strconv.Quote(file.Text))
	}
	for _, file := range example.Changed {
		changed = append(changed, strconv.Quote(file))
	}
	for _, name := range slices.Sorted(maps.Keys(example.Env)) {
		env = append(env, strconv.Quote(name)+": "+strconv.Quote(example.Env[name]))
	}
	add("files", "{", "}", files)
	add("changed", "[", "]", changed)
	add("env", "{", "}", env)
	if call.Cwd != "" {
		c.Setting += ", cwd: " + strconv.Quote(call.Cwd)
	}
	return c
}

// forms returns the ways in which a fragment of a script could be a slot's text.
func forms(s Slot, fragment string) []string {
	oneWord := !strings.ContainsAny(fragment, " \t\n")
	switch {
	case s == Command && !isSentence(fragment):
		return []string{runnable(fragment)}
	case s == Path && oneWord:
		return paths(fragment)
	case s == Branch && isBranch(fragment), s != Command && s != Path && s != Branch:
		return []string{fragment}
	}
	return nil
}

// runnable completes a piece of a line that begins or ends with an operator.
func runnable(line string) string {
	trimmed := strings.TrimSpace(line)
	if strings.IndexAny(trimmed, ";&|") == 0 {
		line = "true " + strings.TrimLeft(line, " ")
	}
	if strings.LastIndexAny(trimmed, "&|><") == len(trimmed)-1 {
		line += " x"
	}
	return line
}

// paths returns paths that hold a fragment: as a name, an ending or a folder.
func paths(fragment string) []string {
	name := strings.Trim(fragment, "/")
	top, _, _ := strings.Cut(name, "/")
	isMachines := slices.Contains(strings.Fields("etc usr var tmp bin opt dev root home Users"), top)
	switch {
	case strings.Trim(name, "./") == "" || strings.ContainsAny(name, `"'$\|;<>(){}[]*?=`):
		return nil
	case fragment[0] == '/' && isMachines:
		return []string{"/" + name, "/" + name + "/a.txt", name + "/a.txt"}
	case strings.HasSuffix(fragment, "/"):
		return []string{name + "/a.txt"}
	case strings.Contains(name, "/"):
		return []string{name}
	case strings.ContainsAny(name[:1], "._-"):
		return []string{name, "a" + name, name + "/a.txt"}
	case path.Ext(name) == "":
		return []string{name, "a." + name, name + "/a.txt"}
	}
	return []string{name}
}

func isBranch(name string) bool {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '/'
	}
	isPlain := !strings.ContainsFunc(name, odd) && path.Clean(name) == name
	return isPlain && strings.Trim(name, "-/") == name && name != "HEAD"
}

// isSentence reports whether a text reads as words for people.
func isSentence(text string) bool {
	words := strings.Fields(text)
	if len(words) < 3 {
		return false
	}
	first := []rune(words[0])
	isLabel := strings.HasSuffix(words[0], ":")
	capital := len(first) > 1 && unicode.IsUpper(first[0]) && (unicode.IsLower(first[1]) || isLabel)
	last := words[len(words)-1]
	fullStop := len(last) > 2 && strings.ContainsAny(last[len(last)-1:], ".!")
	return capital || first[0] > unicode.MaxASCII || fullStop
}
