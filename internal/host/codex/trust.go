package codex

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
)

// trustStatus is whether Codex runs a hook, and if not, why.
type trustStatus string

const (
	trustGiven    trustStatus = ""
	trustMissing  trustStatus = "not approved yet"
	trustChanged  trustStatus = "changed since the approval"
	trustShifted  trustStatus = "shifted from the place of the approval"
	trustDisabled trustStatus = "switched off"
)

// trustRecord is what the user has approved. Only the user's own config.toml counts,
// and only Codex writes there.
type trustRecord struct {
	projects map[string]gjson.Result // by directory
	hooks    map[string]gjson.Result // by file, event and place
	approved map[trustedHook]bool    // the same, wherever in their files
}

type trustedHook struct{ file, hash string }

func trustOf(s *settings.Survey) trustRecord {
	record := trustRecord{approved: map[trustedHook]bool{}}
	for _, f := range s.Files {
		if f.User && f.TOML {
			record.projects = f.Get("projects").Map()
			record.hooks = f.Get("hooks").Get("state").Map()
		}
	}
	for key, state := range record.hooks {
		if parts := strings.Split(key, ":"); len(parts) > 3 {
			file := strings.Join(parts[:len(parts)-3], ":")
			record.approved[trustedHook{file, state.Get("trusted_hash").Str}] = true
		}
	}
	return record
}

// trustsProject reports whether Codex loads the files in a project's folder of settings.
func (r trustRecord) trustsProject(dir string) bool {
	root := paths.Dir(dir)
	for _, key := range []string{disk.Resolve(root), root, git.Top(disk.Resolve(root))} {
		if level := r.projects[key].Get("trust_level"); level.Exists() {
			return level.Str == "trusted"
		}
	}
	return false
}

func (r trustRecord) status(f *settings.File, h settings.Handler) trustStatus {
	group, index := h.Slot()
	place := fmt.Sprintf(":%s:%d:%d", snakeCase(h.Event), group, index)
	resolved := paths.Join(disk.Resolve(paths.Dir(f.Path)), paths.Base(f.Path))
	state, found := r.hooks[f.Path+place]
	if !found {
		state = r.hooks[resolved+place]
	}
	switch approved, hash := state.Get("trusted_hash").Str, trustHash(h); {
	case state.Get("enabled").Type == gjson.False:
		return trustDisabled
	case approved == hash:
		return trustGiven
	case r.approved[trustedHook{f.Path, hash}] || r.approved[trustedHook{resolved, hash}]:
		return trustShifted
	case approved != "":
		return trustChanged
	}
	return trustMissing
}

// trustHash returns the digest under which Codex records the approval of a command
// hook: that of its settings in effect, as JSON with sorted keys.
func trustHash(h settings.Handler) string {
	timeout := cmp.Or(h.Timeout, 10*time.Minute)
	if limit := h.On().Limit; limit > 0 {
		timeout = min(cmp.Or(h.Timeout, time.Second), limit)
	}
	var handler, group event.Object
	if takesContext(h.Event) {
		handler.JSON(contextLimit, h.Member(contextLimit))
	}
	handler.JSON("async", strconv.FormatBool(h.Async))
	handler.JSON("command", trustQuote(h.Command))
	if h.FailClosed {
		handler.Text("onFailure", "block")
	} else if h.FailOpen {
		handler.Text("onFailure", "continue")
	}
	if h.Status != "" {
		handler.JSON("statusMessage", trustQuote(h.Status))
	}
	handler.JSON("timeout", settings.Number(timeout, time.Second))
	handler.Text("type", h.Type)
	group.Text("event_name", snakeCase(h.Event))
	group.JSON("hooks", "["+handler.String()+"]")
	if h.HasMatcher && h.Kind().Subject != "" && !h.On().Unmatched {
		group.JSON("matcher", trustQuote(h.Matcher))
	}
	return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(group.String())))
}

// trustQuote writes a JSON string with the short escapes that Codex uses.
func trustQuote(text string) string {
	short := strings.NewReplacer(
		`\\`, `\\`, `\u0008`, `\b`, `\u0009`, `\t`, `\u000c`, `\f`, `\u000d`, `\r`)
	return short.Replace(event.Quote(text))
}

func snakeCase(name string) string {
	var words strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			words.WriteByte('_')
		}
		words.WriteRune(unicode.ToLower(r))
	}
	return words.String()
}
