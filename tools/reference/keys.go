package main

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/config"
)

// section is a mapping with a heading of its own. Any other is nested below the first
// key that takes it.
type section struct {
	definition string // its name in the schema; "" is the file
	title      string
}

var sections = []section{
	{"", "The file"},
	{"gate", "Gates"},
	{"nudge", "Nudges"},
	{"script", "Scripts"},
	{"drain-entry", "Drain entries"},
	{"use", "Items of use"},
	{"words", "Words"},
	{"commands", "Commands"},
	{"conditions", "Conditions"},
	{"shell-command", "Shell commands"},
	{"history", "History"},
	{"example", "Examples"},
}

// mostChoices is how many of a key's values are still listed.
const mostChoices = 12

// value is what the schema allows for a key, in any of its forms.
type value struct {
	definition string // of its mapping, if that has a name
	mapping    gjson.Result
	choices    []string
}

// keyWriter describes each key once.
type keyWriter struct {
	strings.Builder
	definitions gjson.Result
	described   map[string]bool // by key and description
	nested      map[string]bool // by definition
}

func keySections() string {
	schema := gjson.ParseBytes(config.Schema())
	w := keyWriter{
		definitions: schema.Get("definitions"),
		described:   map[string]bool{},
		nested:      map[string]bool{},
	}
	for _, s := range sections {
		fmt.Fprintf(&w, "\n## %s\n\n", s.title)
		mapping := schema
		if s.definition != "" {
			mapping = w.resolve(w.definitions.Get(s.definition)).mapping
		}
		w.keys(mapping, "")
	}
	return w.String()
}

func (w *keyWriter) keys(mapping gjson.Result, indent string) {
	required := texts(mapping.Get("required"))
	var repeated []string
	for key, property := range mapping.Get("properties").ForEach {
		v := w.resolve(property)
		description := property.Get("description").Str
		label := "`" + key.Str + "`"
		if slices.Contains(required, key.Str) {
			label = "**" + label + "**"
		}
		own := slices.IndexFunc(sections, func(s section) bool { return s.definition == v.definition })
		if own > 0 {
			label = fmt.Sprintf("[%s](#%s)", label, anchor(sections[own].title))
		}
		if w.described[key.Str+description] {
			repeated = append(repeated, label)
			continue
		}
		w.described[key.Str+description] = true
		fmt.Fprintf(w, "%s- %s: %s%s\n",
			indent, label, escape(description), choiceList(v.choices, description))
		if own <= 0 && !w.nested[v.definition] {
			w.nested[v.definition] = v.definition != ""
			w.keys(v.mapping, indent+"  ")
		}
	}
	if repeated != nil {
		fmt.Fprintf(w, "%s- As above: %s.\n", indent, strings.Join(repeated, ", "))
	}
}

// resolve follows a schema's references and alternatives, as far as the first mapping.
func (w *keyWriter) resolve(schema gjson.Result) value {
	if reference := schema.Get("allOf.0.$ref"); reference.Exists() {
		name := path.Base(reference.Str)
		if name == "finished-call" {
			name = "history" // which has the same keys, and more
		}
		v := w.resolve(w.definitions.Get(name))
		if v.mapping.Exists() {
			v.definition = name
		}
		return v
	}
	if schema.Get("properties").Exists() {
		return value{mapping: schema}
	}
	if values := schema.Get("additionalProperties"); values.IsObject() {
		return w.resolve(values)
	}
	choices := texts(schema.Get("enum"))
	for _, form := range schema.Get("anyOf").Array() {
		v := w.resolve(form)
		if v.mapping.Exists() {
			return v
		}
		choices = append(choices, v.choices...)
	}
	return value{choices: choices}
}

// choiceList lists a key's values, unless they are many or its description has them all.
func choiceList(choices []string, description string) string {
	missing := func(choice string) bool { return !strings.Contains(description, choice) }
	if len(choices) > mostChoices || !slices.ContainsFunc(choices, missing) {
		return ""
	}
	return " Values: `" + strings.Join(choices, "`, `") + "`."
}

func texts(array gjson.Result) (all []string) {
	for _, item := range array.Array() {
		all = append(all, item.Str)
	}
	return all
}

func anchor(title string) string { return strings.ToLower(strings.ReplaceAll(title, " ", "-")) }

// escape keeps Markdown from reading plain text, outside code spans, as markup.
func escape(description string) string {
	parts := strings.Split(description, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.NewReplacer("*", `\*`, "<", `\<`).Replace(parts[i])
	}
	return strings.Join(parts, "`")
}
