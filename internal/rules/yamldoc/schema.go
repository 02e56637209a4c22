package yamldoc

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/pretty"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
)

// Schema returns the Shape of a whole file as a JSON Schema, draft 7.
func (s *Shape) Schema(title string) []byte {
	w := schemaWriter{definitions: map[string]string{}}
	var schema event.Object
	schema.Text("$schema", "http://json-schema.org/draft-07/schema#")
	schema.Text("title", title)
	w.mapping(&schema, s)
	schema.Nested("definitions", func() {
		for _, name := range slices.Sorted(maps.Keys(w.definitions)) {
			schema.JSON(name, w.definitions[name])
		}
	})
	return pretty.Pretty(schema.Line())
}

// schemaWriter's methods add to an object the members that describe a Shape.
type schemaWriter struct{ definitions map[string]string }

// shape refers to a named Shape, and spells out any other.
func (w schemaWriter) shape(o *event.Object, s *Shape) {
	if s.Name == "" {
		w.forms(o, s)
		return
	}
	name := strings.ReplaceAll(s.Name, " ", "-")
	if _, begun := w.definitions[name]; !begun {
		w.definitions[name] = ""
		var definition event.Object
		w.forms(&definition, s)
		w.definitions[name] = definition.String()
	}
	// Draft 7 ignores a description that stands beside a $ref.
	o.Objects("allOf", 1, func(int) { o.Text("$ref", "#/definitions/"+name) })
}

func (w schemaWriter) forms(o *event.Object, s *Shape) {
	var forms []func()
	if s.Choices != nil {
		forms = append(forms, func() { o.JSON("enum", event.List(s.Choices, event.Quote)) })
	} else if s.Scalar != 0 {
		forms = append(forms, func() { scalarSchema(o, scalarSchemas[s.Scalar]) })
	}
	if s.Suggests != nil {
		forms = append(forms, func() { o.JSON("enum", event.List(s.Suggests, event.Quote)) })
	}
	if s.takesMapping() {
		forms = append(forms, func() { w.mapping(o, s) })
	}
	if s.Each != nil {
		forms = append(forms, func() { w.list(o, s) }, func() { w.shape(o, s.Each) })
	}
	if len(forms) == 1 {
		forms[0]()
		return
	}
	o.Objects("anyOf", len(forms), func(i int) { forms[i]() })
}

func scalarSchema(o *event.Object, members string) {
	for name, value := range gjson.Parse("{" + members + "}").ForEach {
		o.JSON(name.Str, value.Raw)
	}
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

func (w schemaWriter) list(o *event.Object, s *Shape) {
	if s.MayBeEmpty {
		o.JSON("type", `["array","null"]`)
	} else {
		o.Text("type", "array")
		o.Int("minItems", 1)
	}
	o.Nested("items", func() { w.shape(o, s.Each) })
}

func (w schemaWriter) mapping(o *event.Object, s *Shape) {
	if s.MayBeEmpty {
		o.JSON("type", `["object","null"]`)
	} else {
		o.Text("type", "object")
		o.Int("minProperties", 1)
	}
	if s.Values != nil {
		o.Nested("additionalProperties", func() { w.shape(o, s.Values) })
		return
	}
	var required []string
	o.Nested("properties", func() {
		for _, key := range s.Keys {
			o.Nested(key.Name, func() {
				o.AnyText("description", key.Doc)
				w.shape(o, key.Shape)
			})
			if key.Required {
				required = append(required, key.Name)
			}
		}
	})
	o.JSON("additionalProperties", "false")
	if required != nil {
		o.JSON("required", event.List(required, event.Quote))
	}
	if s.Spare != "" {
		o.Nested("patternProperties", func() { o.JSON("^"+s.Spare, "{}") })
	}
}
