package install

import (
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"hookmux/internal/host"
	"hookmux/internal/host/settings"
)

// movedHook is a handler with the id that it has in a rule file.
type movedHook struct {
	id string
	settings.Handler
}

// entry returns the script as an item of `scripts`.
func (s movedHook) entry(h host.Host) string {
	text := "- id: " + scalar(s.id) + "\n"
	if s.About != "" {
		text += "  why: " + scalar(s.About) + "\n"
	}
	if h != host.Default() { // the key's default
		text += "  hosts: [" + h.Name() + "]\n"
	}
	if names := strings.Fields(s.On().On); len(names) == 1 {
		text += "  on: " + names[0] + "\n"
	} else {
		text += "  on: [" + strings.Join(names, ", ") + "]\n"
	}
	if s.Selector() != "" {
		text += "  matcher: " + scalar(s.Selector()) + "\n"
	}
	if s.If != "" {
		text += "  if: " + scalar(s.If) + "\n"
	}
	text += "  command: " + scalar(s.Command) + "\n"
	if s.Direct {
		args := make([]string, len(s.Args))
		for i, arg := range s.Args {
			args[i] = strconv.Quote(arg)
		}
		text += "  args: [" + strings.Join(args, ", ") + "]\n"
	}
	if s.Timeout > 0 {
		text += "  timeout: " + strconv.FormatFloat(s.Timeout.Seconds(), 'f', -1, 64) + "\n"
	}
	if s.FailClosed {
		text += "  on_failure: block\n"
	}
	if s.Status != "" {
		text += "  status_message: " + scalar(s.Status) + "\n"
	}
	return text
}

// scalar writes s as the value of a script's key, in the plainest way that reads back exactly.
func scalar(s string) string {
	forms := []string{s, "'" + strings.ReplaceAll(s, "'", "''") + "'"}
	if strings.Contains(s, "\n") && s == strings.TrimSpace(s) {
		forms = []string{"|-\n    " + strings.ReplaceAll(s, "\n", "\n    ")}
	}
	for _, form := range forms {
		var back []struct{ Key yaml.Node }
		err := yaml.Unmarshal([]byte("- key: "+form+"\n"), &back)
		exact := err == nil && len(back) == 1 && back[0].Key.Tag == "!!str" && back[0].Key.Value == s
		if exact && !strings.ContainsAny(s, "\u0085\u2028\u2029\uFEFF") {
			return form
		}
	}
	return strconv.Quote(s) // YAML reads all of Go's escapes
}
