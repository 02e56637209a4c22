package otlp

import (
	"strconv"

	"github.com/goccy/go-json"
)

// The messages of OTLP's logs service, in the JSON form of protocol buffers,
// where a 64-bit integer is a string.
type (
	request struct {
		ResourceLogs []resourceLogs `json:"resourceLogs"`
	}
	resourceLogs struct {
		Resource  resource    `json:"resource"`
		ScopeLogs []scopeLogs `json:"scopeLogs"`
	}
	resource struct {
		Attributes attributes `json:"attributes"`
	}
	scopeLogs struct {
		Scope      scope             `json:"scope"`
		LogRecords []json.RawMessage `json:"logRecords"`
	}
	scope struct {
		Name    string `json:"name"`
		Version string `json:"version"`
	}
	record struct {
		Time         string     `json:"timeUnixNano"`
		Observed     string     `json:"observedTimeUnixNano"`
		Severity     severity   `json:"severityNumber"`
		SeverityText string     `json:"severityText"`
		EventName    string     `json:"eventName"`
		Body         value      `json:"body"`
		Attributes   attributes `json:"attributes"`
	}
	attribute struct {
		Key   string `json:"key"`
		Value value  `json:"value"`
	}
	// value has one of its fields.
	value struct {
		String string  `json:"stringValue,omitempty"`
		Int    string  `json:"intValue,omitempty"`
		Bool   bool    `json:"boolValue,omitempty"`
		Array  *array  `json:"arrayValue,omitempty"`
		Map    *kvlist `json:"kvlistValue,omitempty"`
	}
	array struct {
		Values []value `json:"values"`
	}
	kvlist struct {
		Values attributes `json:"values"`
	}
)

type severity int

const (
	info    severity = 9
	warning severity = 13
	failure severity = 17
)

func (s severity) String() string {
	switch s {
	case warning:
		return "WARN"
	case failure:
		return "ERROR"
	}
	return "INFO"
}

// attributes has methods that add one, unless its value is empty.
type attributes []attribute

func (a *attributes) add(key string, v value, present bool) {
	if present {
		*a = append(*a, attribute{key, v})
	}
}

func (a *attributes) text(key, s string) { a.add(key, value{String: s}, s != "") }

func (a *attributes) flag(key string, set bool) { a.add(key, value{Bool: true}, set) }

func (a *attributes) number(key string, n int64) {
	a.add(key, value{Int: strconv.FormatInt(n, 10)}, n != 0)
}

func (a *attributes) list(key string, values []value) {
	a.add(key, value{Array: &array{values}}, len(values) > 0)
}

func (a *attributes) texts(key string, texts []string) {
	var values []value
	for _, s := range texts {
		values = append(values, value{String: s})
	}
	a.list(key, values)
}

func (a attributes) value() value { return value{Map: &kvlist{a}} }
