package claude

import (
	"fmt"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host/settings"
)

const pluginRoot = settings.Name + "/"

// PluginRoot implements host.Pluggable.
func (Host) PluginRoot() string { return pluginRoot }

// Marketplace implements host.Pluggable.
func (Host) Marketplace(version, description string) (map[string]string, error) {
	hooks := layout.None()
	for _, e := range layout.AllEvents() {
		if !e.Usual() {
			continue
		}
		if err := hooks.Add(pluginEntry(e)); err != nil {
			return nil, err
		}
	}
	about := fmt.Sprintf(`"name": "hookmux", "description": %s`, event.Quote(description))
	const maker = `{"name": "hookmux"}`
	return map[string]string{
		".claude-plugin/marketplace.json": fmt.Sprintf(
			"{\n  %s,\n  \"owner\": %s,\n  \"plugins\": [{%[1]s, \"source\": \"./hookmux\"}]\n}\n",
			about, maker),
		pluginRoot + ".claude-plugin/plugin.json": fmt.Sprintf(
			"{\n  %s,\n  \"version\": %s, \"author\": %s, \"license\": \"MIT\"\n}\n",
			about, event.Quote(version), maker),
		pluginRoot + "hooks/hooks.json": hooks.Text(),
	}, nil
}

func pluginEntry(e settings.Event) settings.Handler {
	// The test comes first because a shell that cannot read a file exits 2, which would loop a Stop.
	const start = `; libexec="${CLAUDE_PLUGIN_ROOT}/libexec"; ` +
		`[ -r "$libexec/start.sh" ] && . "$libexec/start.sh"`
	const exe = `($env:CLAUDE_PLUGIN_ROOT + '/libexec/windows-' + $env:PROCESSOR_ARCHITECTURE + '/hookmux.exe')`
	arguments := " hook --plugin " + e.Name
	line := settings.Line{
		Sh:         "set --" + arguments + start,
		PowerShell: settings.TryInPowerShell(exe, arguments),
	}
	h := layout.Attempt(e, line, " Its plugin has no binary for this platform.", e.Guards())
	h.FailClosed = e.Guards()
	if compacts(e.Name) {
		h.Command = layout.Bare(line)
	}
	return h
}

// enablesPlugin names the file whose word on the plugin counts, if that enables it. A
// team's marketplace has any name.
func enablesPlugin(files []*settings.File) (file string) {
	for _, f := range files {
		for id, enabled := range f.Get("enabledPlugins").Map() {
			if !strings.HasPrefix(id, settings.Name+"@") {
				continue
			}
			file = ""
			if enabled.Bool() {
				file = f.Name
				break
			}
		}
	}
	return file
}
