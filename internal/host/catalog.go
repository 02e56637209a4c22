package host

import "hookmux/internal/event"

// Catalog describes all hosts to the rules, which import none. It is an engine.Hosts.
type Catalog struct{}

// Names implements engine.Hosts.
func (Catalog) Names() []string { return Names() }

// Fields implements engine.Hosts.
func (Catalog) Fields(kind *event.Kind) []string { return Fields(kind) }

// Tool implements engine.Hosts.
func (Catalog) Tool(name string) event.ToolType { return Tool(name).ToolType }

// ToolsOf implements engine.Hosts.
func (Catalog) ToolsOf(classes ...event.Class) []string { return ToolsOf(classes...) }

// ProjectVariable implements engine.Hosts.
func (Catalog) ProjectVariable(e *event.Event) string { return Of(e).Settings().ProjectVariable }

// UserDir implements engine.Hosts.
func (Catalog) UserDir(env func(name string) string, home string) string {
	return UserDir(env, home)
}

// Aliases lists the other names by which a matcher takes a tool.
func Aliases(tool string) []string { return Tool(tool).Aliases }
