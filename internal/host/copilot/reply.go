package copilot

import (
	"context"
	"errors"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// replyWait is how long the transcript may take to catch up with a stop.
const replyWait = 3 * time.Second

// replyMember is where a subagent's stop has the reply, and so has any that hookmux makes up.
const replyMember = "last_assistant_message"

var errNoReply = errors.New("the transcript of Copilot CLI does not have it")

// AwaitReply reads the model's last message from the transcript, since a Stop lacks it.
func (Host) AwaitReply(wait func() context.Context, e *event.Event) error {
	const step = 10 * time.Millisecond
	p, ours := e.Details.(*payload)
	if !ours || e.Name != event.Stop || p.Get(replyMember).Exists() {
		return nil
	}
	stopped, err := time.Parse(time.RFC3339, p.Get("timestamp").Str)
	if err != nil {
		return nil //nolint:nilerr // a sketch has no time, and no transcript either
	}
	for end := time.Now().Add(replyWait); ; time.Sleep(step) {
		if reply, written := p.replyAt(stopped); written {
			e.Reply = reply
			return nil
		}
		if time.Now().After(end) || wait().Err() != nil {
			return errNoReply
		}
	}
}

// replyAt returns the main thread's last message before a stop. The transcript is written
// late, so only the record of that stop shows that the message is not an earlier one.
func (p *payload) replyAt(stopped time.Time) (reply string, written bool) {
	for line := range p.Recent(`"type":"`) {
		switch kind := line.Get("type").Str; {
		case line.Get("agentId").Exists():
		case kind == "hook.start" && line.Get("data.hookType").Str == "agentStop":
			written = written || line.Get("data.input.timestamp").Int() == stopped.UnixMilli()
		case kind == "assistant.message" && written:
			return wire.Joined(line.Get("data.content").Str, line.Get(summaryInMessage).Str), true
		case kind == "user.message" && written:
			return "", true
		}
	}
	return "", written
}
