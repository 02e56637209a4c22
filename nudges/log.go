package nudges

import (
	"cmp"
	"os"
	"strconv"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/template"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
	"hookmux/internal/text/secret"
)

const (
	// maxLog is the size at which a log in the state directory moves to NAME.1.
	maxLog   = 32 << 20
	maxValue = 1000
)

// log appends one JSON line about the event.
func log(sc scope.Scope, hit *engine.Result, a *rule.Action) error {
	e, lookup := hit.Situation().Event, hit.Lookup("")
	line := `{"v":1}`
	set := func(name, value string) {
		masked := text.Head(secret.Mask(text.Head(value, 4*maxValue), sc.Home), maxValue)
		line = event.SetField(line, name, event.Quote(masked))
	}
	set("ts", time.Now().UTC().Format("2006-01-02T15:04:05.000Z"))
	set("session_id", e.Session)
	set("event", e.Name)
	if e.Is(event.HasTool) {
		set("tool", e.Tool)
		set("tool_label", e.Label())
	}
	if e.Is(event.HasOutput) {
		line = event.SetField(line, "duration_ms", strconv.FormatInt(e.Duration().Milliseconds(), 10))
		line = event.SetField(line, "success", strconv.FormatBool(e.Succeeded()))
	}
	set("cwd", e.Cwd)
	for _, field := range a.Fields {
		if field.JSON {
			line = event.SetField(line, field.Name, field.Value)
		} else {
			set(field.Name, template.Text(field.Value, lookup))
		}
	}
	path := logPath(sc, a.Text, lookup)
	if !paths.Inside(sc.State, path) {
		if err := sc.CheckLinks(path); err != nil {
			return err
		}
	}
	size, err := disk.Append(path, []byte(line+"\n"))
	crossed := size > maxLog && size-int64(len(line)+1) <= maxLog // true for only one writer
	if paths.Inside(sc.State, path) && crossed {
		return disk.Rename(path, path+".1")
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
		return paths.Join(cmp.Or(sc.Home, os.DevNull), rest)
	}
	if paths.IsAbs(path) {
		return path
	}
	return paths.Join(sc.State, "logs", path)
}
