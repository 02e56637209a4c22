//go:build unix

package rig

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/sys/disk"
)

// hesitation lets a hook answer a dialog first: the client takes whichever answer it gets.
const hesitation = 5 * time.Second

// claude drives Claude Code, which speaks the Messages API.
type claude struct{}

func (claude) variable() string { return "HOOKMUX_CLIENT" }

func (claude) play(l *launcher, scenario Scenario, s *Session) error {
	l.env = []string{
		"ANTHROPIC_BASE_URL=" + l.url, "ANTHROPIC_API_KEY=made-up-key",
		"CLAUDE_CONFIG_DIR=" + l.project.Home + "/.claude",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1",
	}
	args := []string{
		"--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json",
		"--permission-mode=default", "--allowedTools=Bash,Read,Edit,Write",
	}
	cmd := l.command(append(args, scenario.Args...)...)
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	if scenario.InterruptAt != "" {
		go interruptAt(l.ctx, l.project.Path(scenario.InterruptAt), stdin)
	}
	return s.converse(cmd, stdin, scenario.Prompts)
}

// interruptAt does what Esc does, as soon as a file exists.
func interruptAt(ctx context.Context, path string, input io.Writer) {
	for !disk.Exists(path) && ctx.Err() == nil {
		time.Sleep(10 * time.Millisecond)
	}
	request := object{
		"type": "control_request", "request_id": "esc", "request": object{"subtype": "interrupt"},
	}
	_, _ = io.WriteString(input, encode(request)+"\n")
}

// converse sends the prompts one by one and keeps the client's output.
func (s *Session) converse(cmd *exec.Cmd, stdin io.WriteCloser, prompts []string) error {
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	output := bufio.NewReader(stdout)
	for _, prompt := range prompts {
		message := object{"type": "user", "message": object{"role": "user", "content": prompt}}
		if _, err = io.WriteString(stdin, encode(message)+"\n"); err != nil {
			break
		}
		s.readResult(output, stdin)
	}
	_ = stdin.Close()
	for s.readResult(output, stdin) {
		continue
	}
	exit := cmd.Wait()
	if strings.Contains(fmt.Sprint(s.Output), "[Request interrupted by user") {
		return err // the client exits 1 if that was its last turn
	}
	return errors.Join(err, exit)
}

// readResult reads to the end of a turn, and reports whether there was one.
// Whatever the client asks of its user is refused.
func (s *Session) readResult(output *bufio.Reader, input io.Writer) bool {
	for {
		line, err := output.ReadString('\n')
		if err != nil {
			return false
		}
		message := gjson.Parse(line)
		s.Output = append(s.Output, message)
		switch message.Get("type").Str {
		case "control_request":
			refusal := object{
				"subtype": "error", "request_id": message.Get("request_id").Str, "error": "no user",
			}
			time.AfterFunc(hesitation, func() {
				response := object{"type": "control_response", "response": refusal}
				_, _ = io.WriteString(input, encode(response)+"\n")
			})
		case "result":
			s.ID = message.Get("session_id").Str
			return true
		}
	}
}

func (claude) serve(w http.ResponseWriter, r *http.Request, body string, next func() Reply) {
	name := gjson.Get(body, "model").Str
	switch {
	case r.URL.Path != "/v1/messages":
		http.NotFound(w, r)
	case gjson.Get(body, "tools.0").Exists():
		streamMessage(w, name, next())
	default: // the client's own errands, such as a title
		streamMessage(w, name, Say("ok"))
	}
}

func streamMessage(w http.ResponseWriter, name string, reply Reply) {
	id := time.Now().UnixNano() // ids must not repeat in a resumed session
	send(w, "message_start", object{"message": object{
		"id": fmt.Sprint("msg_", id), "type": "message", "role": "assistant", "model": name,
		"content": []object{}, "usage": object{"input_tokens": 100, "output_tokens": 1},
	}})
	stop := "end_turn"
	for i, b := range reply {
		start := object{"type": "text", "text": ""}
		delta := object{"type": "text_delta", "text": b.text}
		if b.tool != "" {
			stop = "tool_use"
			use := fmt.Sprintf("toolu_%d_%d", id, i)
			start = object{"type": "tool_use", "id": use, "name": b.tool, "input": object{}}
			delta = object{"type": "input_json_delta", "partial_json": encode(b.input)}
		}
		send(w, "content_block_start", object{"index": i, "content_block": start})
		send(w, "content_block_delta", object{"index": i, "delta": delta})
		send(w, "content_block_stop", object{"index": i})
	}
	send(w, "message_delta", object{
		"delta": object{"stop_reason": stop}, "usage": object{"output_tokens": 10},
	})
	send(w, "message_stop", object{})
}

func (claude) conversation(body string) (messages []message) {
	for _, m := range gjson.Get(body, "messages").Array() {
		messages = append(messages, message{byModel: m.Get("role").Str == "assistant", text: flatten(m)})
	}
	return messages
}
