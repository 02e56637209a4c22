// Package otlp writes trace lines as OTLP/JSON requests to export logs, one a
// line. It opens no connection: a collector is given them by other means.
package otlp

import (
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"hookmux/internal/state/trace"
)

// requestSize is where a request ends, well below what a collector or a line reader takes.
const requestSize = 256 << 10

// Options says what the records hold.
type Options struct {
	Version string // of hookmux
	Project string // the name of its folder; "" for the user's rules
	// Subjects adds commands, paths, prompts and replies.
	Subjects bool
	// Reasons adds what rules said, and errors.
	Reasons bool
	// Env looks up OpenTelemetry's own variables for the resource.
	Env func(name string) string
}

// Writer gathers lines into requests.
type Writer struct {
	out      io.Writer
	options  Options
	resource attributes
	records  []json.RawMessage
	size     int
}

// NewWriter fails if OTEL_RESOURCE_ATTRIBUTES cannot be read.
func NewWriter(out io.Writer, o Options) (*Writer, error) {
	resource, err := resourceOf(o)
	return &Writer{out: out, options: o, resource: resource}, err
}

func resourceOf(o Options) (resource attributes, err error) {
	set := func(key, value string) {
		if value != "" {
			resource = slices.DeleteFunc(resource, func(a attribute) bool { return a.Key == key })
			resource.text(key, value)
		}
	}
	set("service.name", "hookmux")
	set("hookmux.project", o.Project)
	const variable = "OTEL_RESOURCE_ATTRIBUTES"
	for pair := range strings.SplitSeq(o.Env(variable), ",") {
		if strings.TrimSpace(pair) == "" {
			continue
		}
		key, escaped, found := strings.Cut(pair, "=")
		value, err := url.PathUnescape(strings.TrimSpace(escaped))
		if !found || strings.TrimSpace(key) == "" || err != nil {
			return nil, fmt.Errorf("%s has %q; write key=value, with %%25 for %% and %%2C for a comma",
				variable, pair)
		}
		set(strings.TrimSpace(key), value)
	}
	set("service.name", o.Env("OTEL_SERVICE_NAME"))
	return resource, nil
}

// Add adds a line's record, and writes the request if it is full.
func (w *Writer) Add(l *trace.Line) error {
	record, err := json.Marshal(recordOf(l, w.options, time.Now()))
	if err != nil {
		return err
	}
	w.records = append(w.records, record)
	w.size += len(record)
	if w.size < requestSize {
		return nil
	}
	return w.Flush()
}

// Flush writes the request, unless it has no record.
func (w *Writer) Flush() error {
	if len(w.records) == 0 {
		return nil
	}
	logs := scopeLogs{Scope: scope{Name: "hookmux", Version: w.options.Version}, LogRecords: w.records}
	all := resourceLogs{Resource: resource{w.resource}, ScopeLogs: []scopeLogs{logs}}
	w.records = nil
	w.size = 0
	return json.NewEncoder(w.out).Encode(request{[]resourceLogs{all}})
}
