package rig

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tidwall/gjson"
)

const patience = 3 * time.Minute

// hesitation lets a hook answer a dialog first: the client takes whichever answer it gets.
const hesitation = 5 * time.Second

// Scenario is one run of the client. Hooks come from the project's settings, as in real use.
type Scenario struct {
	Prompts []string // each is sent when the one before has its result
	Replies []Reply  // the model's, in order; after them it says "ok"
	// Agents has the replies for the subagent whose prompt contains the key.
	Agents map[string][]Reply
	// Args are added to the client's, as in --resume ID. Bash and the file tools are allowed already.
	Args []string
	// Client is the program to run, if not the one that HOOKMUX_CLIENT names.
	Client string
}

// Play runs the client that HOOKMUX_CLIENT names through a scenario.
func (p *Project) Play(scenario Scenario) (*Session, error) {
	client := cmp.Or(scenario.Client, os.Getenv("HOOKMUX_CLIENT"))
	if client == "" {
		return nil, errors.New("HOOKMUX_CLIENT does not name the client; make e2e and make bench install it and set it")
	}
	scripted := &model{scenario: scenario, requests: map[string][]Request{}}
	server := httptest.NewServer(scripted)
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()

	cmd := exec.CommandContext(ctx, client, append([]string{
		"--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json",
		"--permission-mode=default", "--allowedTools=Bash,Read,Edit,Write",
	}, scenario.Args...)...)
	cmd.Dir = p.Dir
	cmd.Env = slices.Concat(p.Env, []string{
		"ANTHROPIC_BASE_URL=" + server.URL, "ANTHROPIC_API_KEY=made-up-key",
		"CLAUDE_CONFIG_DIR=" + p.Home + "/.claude",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1",
	})
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = time.Second
	var stderr strings.Builder
	cmd.Stderr = &stderr

	session := &Session{}
	err := session.converse(cmd, scenario.Prompts)
	server.Close()
	session.Requests, session.Agents, session.Stderr = scripted.requests[""], scripted.requests, stderr.String()
	delete(session.Agents, "")
	if err != nil {
		return session, fmt.Errorf("the client: %w\n%s%v", errors.Join(err, ctx.Err()), session.Stderr, session.Output)
	}
	return session, nil
}

// converse sends the prompts one by one and keeps the client's output.
func (s *Session) converse(cmd *exec.Cmd, prompts []string) error {
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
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
	return errors.Join(err, cmd.Wait())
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
			refusal := object{"subtype": "error", "request_id": message.Get("request_id").Str, "error": "no user"}
			time.AfterFunc(hesitation, func() {
				_, _ = io.WriteString(input, encode(object{"type": "control_response", "response": refusal})+"\n")
			})
		case "result":
			s.ID = message.Get("session_id").Str
			return true
		}
	}
}
