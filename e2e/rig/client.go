//go:build unix

package rig

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tidwall/gjson"
)

// promptTimeout is the time that a session gets for each of its prompts.
const promptTimeout = 5 * time.Minute

// driver knows one client, and the API by which it reaches its model.
type driver interface {
	// variable is the environment variable that names the client.
	variable() string
	// play sends the prompts, and keeps the session's id and output.
	play(l *launcher, scenario Scenario, s *Session) error
	// serve answers a request. It calls next if the conversation is due a reply.
	serve(w http.ResponseWriter, r *http.Request, body string, next func() Reply)
	// conversation reads a request.
	conversation(body string) []message
}

var drivers = map[Host]driver{
	Claude: claude{}, Codex: codex{}, Gemini: gemini{},
	Copilot: copilot{chat{inCopilot}}, OpenCode: opencode{chat{inOpenCode}},
}

// Program returns the path of the host's client.
func (h Host) Program() (string, error) {
	variable := drivers[h].variable()
	if program := os.Getenv(variable); program != "" {
		return program, nil
	}
	return "", errors.New(variable + " does not name the client; make e2e installs it and sets it")
}

// Play runs a client through a scenario.
func (p *Project) Play(scenario Scenario) (*Session, error) {
	host := cmp.Or(scenario.Host, Claude)
	timeout := promptTimeout * time.Duration(len(scenario.Prompts))
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	l, err := p.launcher(ctx, host, scenario.Client)
	if err != nil {
		return nil, err
	}
	scripted := &model{driver: drivers[host], scenario: scenario, requests: map[string][]Request{}}
	server := httptest.NewServer(scripted)
	l.url = server.URL

	session := &Session{}
	err = drivers[host].play(l, scenario, session)
	server.Close()
	session.Requests = scripted.requests[""]
	session.Agents = scripted.requests
	session.Stderr = l.stderr.String()
	delete(session.Agents, "")
	if err != nil {
		return session, fmt.Errorf("%s: %w\n%s%v",
			host, errors.Join(err, ctx.Err()), session.Stderr, session.Output)
	}
	return session, nil
}

// Trust plays the user who approves the project, and the hooks that it has now.
// Claude Code asks for neither when it runs without a terminal.
func (p *Project) Trust(host Host) error {
	switch host {
	case Codex:
		return p.trustInCodex()
	case Gemini:
		return p.writeHome(".gemini/trustedFolders.json", encode(object{p.Dir: "TRUST_FOLDER"}))
	case Copilot:
		return p.writeHome(".copilot/config.json", encode(object{"trustedFolders": []string{p.Dir}}))
	default:
		return nil
	}
}

// launcher starts a client in a project, and ends it with all that it started when time is up.
type launcher struct {
	ctx     context.Context
	project *Project
	program string
	url     string   // the model's
	env     []string // beyond the project's
	stderr  strings.Builder
}

func (p *Project) launcher(ctx context.Context, host Host, program string) (l *launcher, err error) {
	if program == "" {
		program, err = host.Program()
	}
	if host != Claude { // npm starts the others with node
		err = errors.Join(err, p.Link("node"))
	}
	return &launcher{ctx: ctx, project: p, program: program}, err
}

func (l *launcher) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(l.ctx, l.program, args...)
	cmd.Dir = l.project.Dir
	cmd.Env = slices.Concat(l.project.Env, l.env)
	cmd.Stderr = &l.stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = time.Second
	return cmd
}

// runTurn runs a client that takes one prompt and exits. It gives the session's id under idKey.
func (s *Session) runTurn(cmd *exec.Cmd, idKey string) error {
	stdout, err := cmd.Output()
	for line := range strings.Lines(string(stdout)) {
		output := gjson.Parse(line)
		s.Output = append(s.Output, output)
		s.ID = cmp.Or(output.Get(idKey).Str, s.ID)
	}
	return err
}
