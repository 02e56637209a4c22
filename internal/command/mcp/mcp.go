// Package mcp says what a call of an MCP server's tool comes to, in the terms of a host's own
// tools: shell lines, and files that are read or written.
//
// Servers share no schema. So Read, the place to start, goes by the words in the tool's name
// and by the usual names of its input's members. What it cannot tell it leaves out.
package mcp

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/text"
)

// Act is one thing that a call does. It has a Line or a Path.
type Act struct {
	Line   string // for bash
	Query  string // what the Line gives to a database's client, which nobody really runs
	Path   string // as the input spells it
	Access event.Access
	Text   string // what is written
}

// The words of a tool's name.
const (
	// onlyTalks mark a tool that does not carry out what it is given.
	onlyTalks = "docs documentation explain validate lint format parse generate suggest translate " +
		"issue issues comment message note memory ask history help"
	looksUp   = "search find list describe analyze check save"
	queries   = "query execute exec run sql migration statement transaction"
	runs      = "run exec execute start shell bash sh terminal command commands cmd process spawn call cli ssh"
	reads     = "read view open cat head tail get upload"
	onlyNames = "info metadata stat stats size exists list tree directory dir folder problems diagnostics"
	replaces  = "write overwrite create save"
	edits     = "edit replace append insert update patch modify"
	removes   = "delete remove rm"
	destroys  = removes + " drop destroy truncate reset purge flush flushall flushdb wipe terminate"
)

// The names of members, in small letters and without _ and -.
const (
	sqlMembers     = "sql sqls sqlquery sqlstatement sqlstatements migrationsql statement statements"
	commandMembers = "command commands cmd commandline clicommand shellcommand script"
	dirMembers     = "cwd workdir workingdir workingdirectory directory dir"
	pathMembers    = "path paths file files filepath filepaths filename relativepath absolutepath " +
		"pathinproject targetfile localpath uri"
	sourceMembers = "source src sourcepath from oldpath"
	targetMembers = "destination dest dst destinationpath target to newpath"
	kindMembers   = "kind resourcetype"
	textMembers   = "content contents text newstring newtext"
	// storeMembers show that a path lies in a service, and not on this machine.
	storeMembers = "repo repository owner bucket bucketname projectid sandboxid containerid host"
)

// call is a tool's name in words, with its input.
type call struct {
	server, tool []string
	input        gjson.Result
}

// Read returns what a call does. The tool is named as in mcp__SERVER__TOOL.
func Read(tool, input string) (acts []Act) {
	server, name, apart := strings.Cut(strings.TrimLeft(strings.TrimPrefix(tool, "mcp"), "_"), "__")
	if !apart {
		server, name, _ = strings.Cut(server, "_")
	}
	c := call{server: words(server), tool: words(name), input: gjson.Parse(input)}
	if c.says(destroys) {
		acts = append(acts, Act{Line: line(tool, slices.Concat(c.server, c.tool)...)})
		kind := c.first(kindMembers)
		if kind != "" && c.mentions("kubernetes kubectl k8s") && !c.dryRun() {
			acts = append(acts, Act{Line: line("kubectl delete", kind)})
		}
	}
	if !c.says(onlyTalks) && !hasAny(c.server, "docs documentation") && !c.dryRun() {
		acts = slices.Concat(acts, c.queries(), c.commands(), c.files())
	}
	return acts
}

// words cuts a name at its punctuation and its capitals.
func words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return r == '_' || !command.InName(r) })
}

func hasAny(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return command.Listed(list, word) })
}

// says reports whether the tool's own name has one of the listed words.
func (c call) says(list string) bool { return hasAny(c.tool, list) }

// mentions is says for the server's name too.
func (c call) mentions(list string) bool { return c.says(list) || hasAny(c.server, list) }

func (c call) dryRun() bool { return slices.Contains(c.texts("dryrun"), "true") }

// members returns those with one of the listed names, also from an object or a list in the input.
func (c call) members(names string) []gjson.Result {
	const deepest = 2
	var found []gjson.Result
	var search func(parent gjson.Result, depth int)
	search = func(parent gjson.Result, depth int) {
		for key, value := range parent.ForEach {
			isWanted := command.Listed(names, strings.Join(words(key.Str), ""))
			if isWanted && !value.IsObject() && !value.Get("0").IsObject() {
				found = append(found, value)
			} else if value.Type == gjson.JSON && depth < deepest {
				search(value, depth+1)
			}
		}
	}
	search(c.input, 0)
	return found
}

// texts returns what those members hold. A list gives each of its items.
func (c call) texts(names string) (texts []string) {
	for _, member := range c.members(names) {
		for _, item := range member.Array() {
			if text := item.String(); text != "" {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

func (c call) first(names string) string { return append(c.texts(names), "")[0] }

// line writes a command. A ~ at the start of a word stays the home.
func line(start string, words ...string) string {
	for _, word := range words {
		if rest, inHome := strings.CutPrefix(word+"/", "~/"); inHome {
			start += " ~/" + text.Quote(strings.TrimSuffix(rest, "/"))
		} else {
			start += " " + text.Quote(word)
		}
	}
	return start
}
