package yamldoc

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/pretty"

	"hookmux/internal/event"
)

// Schema returns the Shape of a whole file as a JSON Schema, draft 7.
func (s *Shape) Schema(title string) []byte {
	w := schemaWriter{definitions: map[string]string{}}
	members := []string{
		`"$schema":"http://json-schema.org/draft-07/schema#"`, `"title":` + event.Quote(title), w.mapping(s),
	}
	var definitions []string
	for _, name := range slices.Sorted(maps.Keys(w.definitions)) {
		definitions = append(definitions, event.Quote(name)+":"+w.definitions[name])
	}
	members = append(members, `"definitions":`+object(definitions...))
	return pretty.Pretty([]byte(object(members...)))
}

// schemaWriter's methods return the members of a JSON object, without its braces.
type schemaWriter struct{ definitions map[string]string }

// shape refers to a named Shape, and spells out any other.
func (w schemaWriter) shape(s *Shape) string {
	if s.Name == "" {
		return w.forms(s)
	}
	name := strings.ReplaceAll(s.Name, " ", "-")
	if _, begun := w.definitions[name]; !begun {
		w.definitions[name] = ""
		w.definitions[name] = object(w.forms(s))
	}
	// Draft 7 ignores a description that stands beside a $ref.
	return `"allOf":[{"$ref":"#/definitions/` + name + `"}]`
}

func (w schemaWriter) forms(s *Shape) string {
	var forms []string
	if s.Choices != nil {
		forms = append(forms, `"enum":`+array(s.Choices))
	} else if s.Scalar != 0 {
		forms = append(forms, scalarSchemas[s.Scalar])
	}
	if s.Suggests != nil {
		forms = append(forms, `"enum":`+array(s.Suggests))
	}
	if s.takesMapping() {
		forms = append(forms, w.mapping(s))
	}
	if s.Each != nil {
		one, list := w.shape(s.Each), `"type":"array","minItems":1`
		if s.MayBeEmpty {
			list = `"type":["array","null"]`
		}
		forms = append(forms, list+`,"items":`+object(one), one)
	}
	if len(forms) == 1 {
		return forms[0]
	}
	return `"anyOf":[{` + strings.Join(forms, "},{") + `}]`
}

var scalarSchemas = [...]string{
	Text:     `"type":["string","number","boolean"],"minLength":1`,
	AnyText:  `"type":["string","number","boolean","null"]`,
	Boolean:  `"type":"boolean"`,
	Count:    `"type":"integer","minimum":0`,
	Positive: `"type":"integer","minimum":1`,
	Duration: `"type":["string","number"],"pattern":"^([0-9.]+(ns|us|ms|s|m|h)?)+$","exclusiveMinimum":0`,
	Date:     `"type":"string","format":"date"`,
	Anything: `"type":["string","number","boolean","null","array","object"]`,
}

func (w schemaWriter) mapping(s *Shape) string {
	members := []string{`"type":"object"`, `"minProperties":1`}
	if s.MayBeEmpty {
		members = []string{`"type":["object","null"]`}
	}
	if s.Values != nil {
		return strings.Join(append(members, `"additionalProperties":`+object(w.shape(s.Values))), ",")
	}
	var properties, required []string
	for _, key := range s.Keys {
		property := object(`"description":`+event.Quote(key.Doc), w.shape(key.Shape))
		properties = append(properties, event.Quote(key.Name)+":"+property)
		if key.Required {
			required = append(required, key.Name)
		}
	}
	members = append(members, `"properties":`+object(properties...), `"additionalProperties":false`)
	if required != nil {
		members = append(members, `"required":`+array(required))
	}
	if s.Spare != "" {
		members = append(members, `"patternProperties":`+object(event.Quote("^"+s.Spare)+":{}"))
	}
	return strings.Join(members, ",")
}

func object(members ...string) string { return "{" + strings.Join(members, ",") + "}" }

func array(texts []string) string {
	quoted := make([]string, len(texts))
	for i, s := range texts {
		quoted[i] = event.Quote(s)
	}
	return "[" + strings.Join(quoted, ",") + "]"
}
