package main

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/goccy/go-json"
	"github.com/tidwall/gjson"
)

// payload is what the host sends. It is spelt out here, so that the soak shares no code
// with what it tests.
type payload struct {
	Event     string            `json:"hook_event_name"`
	Session   string            `json:"session_id"`
	Cwd       string            `json:"cwd"`
	PromptID  string            `json:"prompt_id,omitempty"`
	Agent     string            `json:"agent_id,omitempty"`
	AgentType string            `json:"agent_type,omitempty"`
	Tool      string            `json:"tool_name,omitempty"`
	ToolUseID string            `json:"tool_use_id,omitempty"`
	Input     map[string]string `json:"tool_input,omitempty"`
	Prompt    string            `json:"prompt,omitempty"`
	Reply     string            `json:"last_assistant_message,omitempty"`
	Continued bool              `json:"stop_hook_active,omitempty"`
}

// call is one run of the hook.
type call struct {
	payload      string
	event, turn  string
	traceKey     string
	began, ended int64 // by the project's clock

	killed  bool
	full    bool
	damaged string // the file that was damaged just before

	output  string
	broken  error // it broke the protocol
	refused bool
	reason  string
	context string
	message string
}

// answered reports whether the host has the call's answer. It reads one whatever the exit status.
func (c *call) answered() bool { return !c.killed || c.output != "" }

// pace is how long calls have lately taken, so that kills fall all over a call's life.
var pace struct{ tool, stop atomic.Int64 }

// start runs the hook on a payload, with the faults that chance has for it.
func (p *project) start(in payload, random *rand.Rand, faulty bool) *call {
	data, _ := json.Marshal(in)
	c := &call{payload: string(data), event: in.Event, turn: in.PromptID}
	c.traceKey = traceKey(in.Session, in.Event, in.PromptID, in.ToolUseID)
	argv := []string{p.binary, "hook", in.Event}
	c.full = faulty && random.Float64() < p.full
	if c.full {
		// No file can grow past the limit: either no write succeeds, or some are cut short.
		blocks := strconv.Itoa(random.IntN(2) * random.IntN(40))
		argv = append([]string{"/bin/sh", "-c", `ulimit -f ` + blocks + `; exec "$@"`, "sh"}, argv...)
	}
	usual := &pace.tool
	lifetime := time.Duration(-1)
	if in.Reply != "" {
		usual = &pace.stop
	}
	if chance, moment := random.Float64(), random.Float64(); faulty && chance < p.kill {
		lifetime = time.Duration(1.2 * moment * float64(usual.Load()))
	}

	c.began = p.tick()
	began := time.Now()
	env := append(slices.Clip(p.env), "SOAK_RAN="+p.marks(in.Session))
	state, err := c.run(argv, &os.ProcAttr{Dir: in.Cwd, Env: env}, lifetime)
	c.ended = p.tick()
	switch {
	case err != nil:
		c.broken = err
	case lifetime >= 0 && !state.Exited():
		c.killed = true
	case !state.Success():
		c.broken = errors.New(state.String())
	default:
		usual.Add((int64(time.Since(began)) - usual.Load()) / 16)
	}
	c.read()
	return c
}

// run starts the process, and kills it after its lifetime unless that is negative.
func (c *call) run(
	argv []string, attr *os.ProcAttr, lifetime time.Duration,
) (*os.ProcessState, error) {
	stdin, feed, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdin.Close()
	_, err = feed.WriteString(c.payload + "\n")
	if err := errors.Join(err, feed.Close()); err != nil {
		return nil, err
	}
	answer, stdout, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer answer.Close()
	attr.Files = []*os.File{stdin, stdout, os.Stderr}
	process, err := os.StartProcess(argv[0], argv, attr)
	if err := errors.Join(err, stdout.Close()); err != nil {
		return nil, err
	}
	if lifetime >= 0 {
		defer time.AfterFunc(lifetime, func() { _ = process.Kill() }).Stop()
	}
	output, err := io.ReadAll(answer)
	c.output = string(output)
	state, waitErr := process.Wait()
	return state, errors.Join(err, waitErr)
}

func (c *call) read() {
	if c.output == "" {
		return
	}
	if !gjson.Valid(c.output) {
		c.broken = errors.New("the answer is not JSON: " + c.output)
	}
	answer := gjson.Parse(c.output)
	decision := answer.Get("hookSpecificOutput.permissionDecision").Str
	c.refused = decision == "deny" || decision == "ask" || answer.Get("decision").Str == "block"
	c.reason = answer.Get("reason").Str
	c.context = answer.Get("hookSpecificOutput.additionalContext").Str
	c.message = answer.Get("systemMessage").Str
}

func traceKey(session, event, promptID, toolUseID string) string {
	return session + " " + event + " " + promptID + " " + toolUseID
}
