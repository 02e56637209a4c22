package nudges

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"hookmux/internal/disk"
	"hookmux/internal/engine"
	"hookmux/internal/rule"
	"hookmux/internal/scope"
	"hookmux/internal/template"
	"hookmux/internal/text"
	"hookmux/internal/trace"
	"hookmux/internal/wire"
)

const (
	// maxLog is the size at which a log in the state directory moves to NAME.1.
	maxLog   = 32 << 20
	maxValue = 1000
)

// log appends one JSON line about the event.
func log(sc scope.Scope, hit *engine.Result, a *rule.Action) error {
	e, lookup := hit.Call().Event, hit.Lookup("")
	line := `{"v":1}`
	set := func(name, value string) {
		masked := text.Head(trace.Mask(text.Head(value, 4*maxValue), sc.Home), maxValue)
		line = wire.SetField(line, name, wire.Quote(masked))
	}
	set("ts", time.Now().UTC().Format("2006-01-02T15:04:05.000Z"))
	set("session_id", e.Session)
	set("event", e.Name)
	if e.Is(wire.HasTool) {
		set("tool", e.Tool)
		set("tool_label", e.Label())
	}
	if e.Is(wire.HasOutput) {
		line = wire.SetField(line, "duration_ms", strconv.FormatInt(e.Duration().Milliseconds(), 10))
		line = wire.SetField(line, "success", strconv.FormatBool(e.Succeeded()))
	}
	set("cwd", e.Cwd)
	for _, field := range a.Fields {
		if field.JSON {
			line = wire.SetField(line, field.Name, field.Value)
		} else {
			set(field.Name, template.Text(field.Value, lookup))
		}
	}
	path := logPath(sc, a.Text, lookup)
	size, err := disk.Append(path, []byte(line+"\n"))
	if _, ours := scope.Below(sc.State, path); ours && size > maxLog && size-int64(len(line)+1) <= maxLog {
		return os.Rename(path, path+".1") // only the writer that crossed the limit moves it
	}
	return err
}

// logPath fills in a log's path. No value from the payload can change its directory.
func logPath(sc scope.Scope, path string, lookup template.Lookup) string {
	path = template.Text(path, func(name string) (template.Value, bool) {
		value, ok := lookup(name)
		if name != "root" {
			value.Words = []string{scope.Name(strings.Join(value.Words, " "))}
		}
		return value, ok
	})
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(cmp.Or(sc.Home, os.DevNull), rest)
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(sc.State, "logs", path)
}
