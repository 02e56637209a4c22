package replay

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/config/register"
	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/host/past"
	"hookmux/internal/host/settings"
	"hookmux/internal/report/scratch"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/scope"
)

// Scripts really runs a plan's scripts, in a scratch copy of the project.
type Scripts struct {
	ctx    context.Context
	root   string
	copy   *scratch.Copy
	client script.Client
	// run tells these sessions from all others, so that a script that keeps state
	// starts afresh and leaves that of real sessions alone.
	run  string
	turn sync.Mutex // sessions share the copy, so one runs at a time
}

// ScriptIDs lists the scripts that the plan reports on.
func (p *Plan) ScriptIDs() (ids []string) {
	for i := range p.scripts {
		ids = append(ids, p.scripts[i].ID)
	}
	return ids
}

// NewScripts makes the scratch copy. Once ctx has ended, no script is started.
func NewScripts(ctx context.Context, plan *Plan, sc scope.Scope) (*Scripts, error) {
	var hooks []settings.Handler
	for i := range plan.scripts {
		hooks = append(hooks, register.Script(host.Default(), &plan.scripts[i])...)
	}
	made, err := scratch.Make(ctx, sc, hooks)
	if err != nil {
		return nil, err
	}
	return &Scripts{
		ctx: ctx, root: sc.Root, copy: made, client: made.Host(host.Default()),
		run: "replay-" + scope.Hash(time.Now().String()),
	}, nil
}

// Notes say what the copy lacks.
func (s *Scripts) Notes() []string { return s.copy.Notes() }

// Close removes the copy.
func (s *Scripts) Close() { s.copy.Close() }

// scriptSession is one past session, as its scripts see it.
type scriptSession struct {
	*Scripts
	written map[string]int // the lines that each of its files had by now
	copies  map[string]*scratch.Transcript
}

func (s *Scripts) begin() *scriptSession {
	s.turn.Lock()
	return &scriptSession{
		Scripts: s, written: map[string]int{}, copies: map[string]*scratch.Transcript{},
	}
}

func (s *scriptSession) end() {
	for _, transcript := range s.copies {
		transcript.Close()
	}
	s.turn.Unlock()
}

// reach notes how far a moment's file was written when its hooks ran.
func (s *scriptSession) reach(m *past.Moment) {
	last := m.Line
	switch m.Event {
	case event.SessionStart, event.UserPromptSubmit, past.Expansion,
		event.PostToolUse, event.PostToolUseFailure:
		last-- // the host writes these lines afterwards
	}
	s.written[m.File] = max(s.written[m.File], last)
}

// carryOut replaces each result that would start a script with what that script did.
// As under the host, they run side by side.
func (s *scriptSession) carryOut(m *past.Moment, scripts []rule.Script, results []engine.Result) {
	staged := sync.OnceValues(func() (*event.Event, error) { return s.stage(m) })
	var running sync.WaitGroup
	for i := range results {
		result := &results[i]
		if result.Verb != rule.Launch || !result.Outcome.Hit() || s.ctx.Err() != nil {
			continue
		}
		isIt := func(s rule.Script) bool { return s.ID == result.Trigger.ID }
		moved := scripts[slices.IndexFunc(scripts, isIt)]
		moved.Invocation = s.copy.Invocation(moved.Invocation)
		running.Go(func() {
			switch e, err := staged(); {
			case err != nil:
				result.Outcome = event.Error
				result.Err = err
			case moved.Background: // its answer is dropped
				result.Outcome = event.Silent
				result.At = trace.Background
			default:
				s.note(result, s.client.Run(s.ctx, &moved, e))
			}
		})
	}
	running.Wait()
}

func (s *scriptSession) note(result *engine.Result, ran script.Result) {
	result.Outcome = ran.Trace.Outcome
	result.Verb = rule.Verb(ran.Trace.Action)
	result.At = ran.Trace.Action
	result.Text = s.copy.Restore(ran.Trace.Reason)
	if ran.Failed() {
		result.At = cause(trace.Reason(result.Text, s.copy.Scope.Home))
	}
}

// stage returns a moment's event in the copy, with its transcripts as they stood.
func (s *scriptSession) stage(m *past.Moment) (e *event.Event, err error) {
	sketch := m.Sketch
	sketch.Session = s.run + "-" + sketch.Session
	scratch.Relocate(&sketch, m.Start, s.root)
	if sketch.Transcript, err = s.transcript(m.Transcript, m.Start); err != nil {
		return nil, err
	}
	sketch.More = slices.Clone(sketch.More)
	for i, member := range sketch.More {
		if gjson.Parse(member.Value).Str != m.File { // a subagent's own
			continue
		}
		path, err := s.transcript(m.File, m.Start)
		if err != nil {
			return nil, err
		}
		sketch.More[i].Value = event.Quote(path)
	}
	if e, err = host.Stage(&sketch, s.root, ""); err != nil {
		return nil, err
	}
	return s.copy.Event(e)
}

func (s *scriptSession) transcript(path, start string) (string, error) {
	if s.copies[path] == nil {
		made, err := s.copy.Transcript(path, start)
		if err != nil {
			return "", err
		}
		s.copies[path] = made
	}
	return s.copies[path].Path, s.copies[path].Grow(s.written[path])
}
