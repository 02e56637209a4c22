package dispatch

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/process"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// answer writes the merged answer, if there is anything to say.
func (r *run) answer(stdout io.Writer) {
	if len(r.answers) == 0 {
		r.written = true
		return
	}
	merged := r.event.Fit(event.Merge(r.answers...))
	if event.Units(merged.Context) > event.ContextCap {
		merged.Context = r.spill(merged.Context)
	}
	r.recordAsk(&merged)
	merged.Message = text.Lines(merged.Message)
	r.line.Decision = merged.Decision.String()
	e := r.event
	if e.Name == "" {
		e = &event.Event{Kind: &event.Kind{Traits: event.CanMessage}} // no event rejects a message
	}
	if out := r.host.Encode(&merged, e); out != nil {
		process.SurviveClosedOutput() // a host that has gone must not cost the trace line
		if _, err := stdout.Write(out); err != nil {
			r.note(err)
			return
		}
	}
	r.written = true
}

// spill moves context that the host would cut to a short preview into a file,
// and returns as much as fits, with the file's name.
func (r *run) spill(whole string) string {
	path := r.session.Path("context-" + scope.Hash(whole) + ".txt")
	rest := "\n[The whole text is in " + path + "]"
	if err := disk.Replace(path, []byte(whole), disk.PrivateFile); err != nil {
		r.note(err)
		rest = "\n[The rest did not fit.]"
	}
	return text.Head(whole, event.ContextCap-len(rest)) + rest // no text has more units than bytes
}

// record writes the trace line.
func (r *run) record() {
	line, e := &r.line, r.event
	line.Run, line.Host = strconv.FormatUint(uint64(rand.Uint32()), 36), r.host.Name()
	line.Session, line.Event, line.Tool, line.ToolUseID = e.Session, e.Name, e.Tool, e.ToolUseID
	line.Agent, line.AgentType, line.PromptID, line.PermissionMode = e.Agent, e.AgentType, e.PromptID, e.PermissionMode
	switch {
	case e.Tool != "":
		line.Subject, line.Skill = e.Label(), slices.Contains(e.Aliases, event.SkillTool)
	case e.Subject == event.CommandName:
		line.Subject = e.Topic
	case len(line.Rules) > 0: // also without a fire, so that misses can be labelled
		line.Subject = e.Reply + e.Prompt
	}
	if r.ctx != nil {
		if errors.Is(r.ctx.Err(), context.DeadlineExceeded) {
			line.Exit = trace.Deadline
		} else if r.ctx.Err() != nil {
			line.Exit = trace.Signal
		}
		r.release()
	}
	line.Micros = time.Since(line.Time).Microseconds()
	_ = trace.Append(r.scope.State, r.scope.Home, line) // there is nowhere left to report it
}
