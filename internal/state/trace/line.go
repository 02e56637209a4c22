// Package trace owns the record of what the hook did: one JSON line a run, its
// rotation, and the daily counts into which old lines are folded.
//
// Start at Line, which is the format. The hook calls Append, which takes no lock unless it
// has filled a file. The verbs call Open, and get each run once: as a line or in the Counts.
package trace

import (
	"encoding/binary"
	"time"

	"github.com/cespare/xxhash/v2"

	"hookmux/internal/event"
)

// Version is the format of the lines written today.
const Version = 1

// firstHost is the host of lines and counts that name none: release 0.1 served no other.
const firstHost = "claude"

// Exit names the path by which a run ended.
type Exit string

// The exits.
const (
	OK           Exit = "ok"
	NoConfig     Exit = "no_config"
	BadConfig    Exit = "bad_config" // the last good rules, if any, were in force
	BadPayload   Exit = "bad_payload"
	UnknownEvent Exit = "unknown_event"
	Limit        Exit = "limit"
	Panic        Exit = "panic"
	Signal       Exit = "signal"
	Deadline     Exit = "deadline"
)

// Line is one run of the hook.
type Line struct {
	V              int       `json:"v"`
	Time           time.Time `json:"ts"`
	Session        string    `json:"session_id"`
	Event          string    `json:"event"`
	Tool           string    `json:"tool,omitempty"`
	Exit           Exit      `json:"exit"`
	Decision       string    `json:"decision,omitempty"` // allow, ask, defer or deny
	Micros         int64     `json:"us"`
	Run            string    `json:"run_id,omitempty"` // random, so that no two lines are alike
	Host           string    `json:"host,omitempty"`
	RuleSet        string    `json:"rule_set,omitempty"` // hash of the rule files
	Agent          string    `json:"agent_id,omitempty"`
	AgentType      string    `json:"agent_type,omitempty"`
	PromptID       string    `json:"prompt_id,omitempty"`
	ToolUseID      string    `json:"tool_use_id,omitempty"`
	PermissionMode string    `json:"permission_mode,omitempty"`
	// Subject is the command, path or skill of a tool call, or the end of a
	// reply on which a rule fired.
	Subject   string `json:"subject,omitempty"`
	Skill     bool   `json:"skill,omitempty"`     // the tool has event.SkillTool as its alias
	Error     string `json:"error,omitempty"`     // a fault that belongs to no rule
	Edits     int    `json:"edits,omitempty"`     // files queued for the drain
	Queued    int    `json:"queued,omitempty"`    // notes queued for the next prompt
	Delivered int    `json:"delivered,omitempty"` // notes delivered with this prompt
	Stop      *Stop  `json:"stop,omitempty"`      // set when something refused a stop
	// Overrides are those of the rules that were written for this event.
	Overrides []Override `json:"overrides,omitempty"`
	Rules     []Rule     `json:"rules"`
}

// Override is what a later rule file did to a rule of an earlier one.
type Override struct {
	ID     string `json:"id"`
	Change string `json:"change"`
	By     string `json:"by"`
}

// AtStop reports whether the line is of a stop, the main thread's or a subagent's.
func (l *Line) AtStop() bool { return l.Event == event.Stop || l.Event == event.SubagentStop }

// usesSkill reports whether the line's subject is a skill that the model or the user invoked.
func (l *Line) usesSkill() bool {
	return l.Subject != "" && (l.Event == TypedSkill || l.Tool == event.SkillTool || l.Skill)
}

// Digest is the same for every copy of a line, however its JSON was rewritten, and differs
// between runs.
func (l *Line) Digest() uint64 {
	b := binary.AppendVarint(make([]byte, 0, 512), l.Time.UnixMilli())
	b = binary.AppendVarint(b, l.Micros)
	for _, s := range [...]string{l.Run, l.Session, l.Agent, l.Event, l.PromptID, l.ToolUseID} {
		b = append(append(b, s...), 0)
	}
	for i := range l.Rules {
		r := &l.Rules[i]
		b = binary.AppendVarint(append(append(b, r.ID...), r.Outcome...), r.Micros)
	}
	return xxhash.Sum64(b)
}

// Find returns what a rule did on this run, or nil.
func (l *Line) Find(id string) *Rule {
	for i := range l.Rules {
		if l.Rules[i].ID == id {
			return &l.Rules[i]
		}
	}
	return nil
}

// Stop is the state of the Stop budget after a refusal.
type Stop struct {
	Spent  int `json:"spent"`
	Budget int `json:"budget"`
	// Failing is set when the turn was let go although something still fails.
	Failing bool `json:"failing,omitempty"`
}

// Rule is what one gate, nudge, script or drain entry did.
type Rule struct {
	ID      string        `json:"id"`
	Kind    string        `json:"kind,omitempty"` // script or drain; absent for gates and nudges
	Outcome event.Outcome `json:"outcome"`
	At      string        `json:"at,omitempty"`  // the condition that decided against it, or what held it back
	Rev     string        `json:"rev,omitempty"` // changes when the rule's logic does
	// Action is what it did, or would have done in shadow: deny, ask, allow,
	// defer, rewrite, context, message, log or run.
	Action   string   `json:"action,omitempty"`
	Reason   string   `json:"reason,omitempty"`
	Sentence string   `json:"sentence,omitempty"` // of the reply or the prompt, on which it fired
	Replaces string   `json:"replaces,omitempty"` // the script that it is compared with
	Micros   int64    `json:"us,omitempty"`
	Code     int      `json:"code,omitempty"` // a child's exit status
	Files    []string `json:"files,omitempty"`
	Targets  []string `json:"targets,omitempty"`
	Edits    int      `json:"edits,omitempty"` // the edits that one drain run covered
}

// The values of Rule.Kind.
const (
	ScriptKind = "script"
	DrainKind  = "drain"
)

// Predicted is the At of a script that was not started, since it would have been Silent.
const Predicted = "predicted"

// The At of a script that was predicted to be Silent, and was started to confirm that.
const (
	Confirmed    = "confirmed"
	Mispredicted = "mispredicted" // it spoke
)
