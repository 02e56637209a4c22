package claude

import (
	"os"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
	"hookmux/internal/sys/paths"
)

// payload is an event's Details.
type payload struct{ wire.Payload }

// Parse implements host.Protocol.
func (Host) Parse(raw, home string) (*event.Event, error) {
	p := decode(raw, home)
	return &p.Event, p.Check()
}

func decode(raw, home string) *payload {
	p := &payload{}
	p.Home = home
	p.Decode(raw)
	guest := p.translate()
	p.describe()
	if guest {
		p.describeGuest()
	}
	return p
}

// describe fills in what the shared members leave open.
func (p *payload) describe() {
	e := &p.Event
	p.Describe(Name, &table, p)
	switch {
	case e.Tool != "":
		p.describeCall()
	case e.Is(event.HasFile):
		e.Touch(p.Absolute(p.Get("file_path").Str), event.Names)
	case e.Is(event.EndsTurn):
		p.describeStop()
	case e.Name == event.SessionStart || e.Name == event.SessionEnd:
		e.Client = os.Getenv("CLAUDE_PID")
	}
	if e.Subject == event.FileName {
		e.Topic = paths.Base(e.Path)
	}
}

func (p *payload) describeStop() {
	e := &p.Event
	// Old clients send no agent_type for any subagent.
	e.Compacting = e.Name == event.SubagentStop && e.AgentType == "" && p.Get("agent_type").Exists()
	for _, task := range p.Get("background_tasks").Array() {
		if status := task.Get("status").Str; status == "running" || status == "pending" {
			e.Running = append(e.Running, task.Get("id").Str)
		}
	}
}

// WithInput implements event.Details.
func (p *payload) WithInput(input string) *event.Event {
	return &decode(p.Replaced(input), p.Home).Event
}
