package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
)

// runner is the drain's command. It leaves a mark for each file that it is given,
// which is the ledger's evidence, and fails on those that say "bad". The marks are
// empty, so that a full disk does not keep it from making them.
const runner = `'s=0; for f in {files}; do : >"$SOAK_RAN${f##*/}"; read -r v <"$f"; ` +
	`[ "$v" != bad ] || { echo "FAILED ${f##*/}"; s=1; }; done; exit $s'`

const rules = `stop_budget: 2
gates:
  - {id: plain, when: {shell: {program: forbidden}}, deny: Refused.}
  - {id: once, when: {command: ^once}, once: command, deny: Refused.}
  - {id: counted, when: {command: ^counted}, count: {per: command, at: 2}, deny: Refused.}
  - {id: checked, when: {command: ^checked}, once: command, check: exit 1}
  - {id: tainted, when: {command: ^publish, history: {command: ^taint, since: prompt}}, deny: Refused.}
  - {id: often, when: {command: ^deploy, history: {command: ^taint, at_least: 3}}, deny: Refused.}
  - {id: unfinished, on: Stop, when: {reply: unfinished}, deny: Go on.}
nudges:
  - {id: note, on: [Stop, SubagentStop], when: {reply: 'note-\d+\.'}, context: "{match}"}
drain:
  - {id: blocking, files: "*.block", failures: ^FAILED, run: ` + runner + `}
  - {id: noting, files: "*.note", failures: ^FAILED, on_failure: context, run: ` + runner + `}
`

// project is one round's repository, with its worktrees and its state.
type project struct {
	*options
	dir, state, ran string
	worktrees       []string // the first is the main checkout
	env             []string

	clock  atomic.Int64 // orders what happens, and makes names unique
	spoilt atomic.Int64 // how often the trace has been damaged
}

func newProject(o *options) (*project, error) {
	dir, err := os.MkdirTemp("", "hookmux-soak-")
	if err != nil {
		return nil, err
	}
	dir, err = filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	p := &project{options: o, dir: dir, state: dir + "/state", ran: dir + "/ran"}
	p.worktrees = []string{dir + "/main", dir + "/second", dir + "/third"}
	main := p.worktrees[0]
	p.env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + dir + "/home", "CLAUDE_PROJECT_DIR=" + main,
		"HOOKMUX_STATE_DIR=" + p.state,
		"HOOKMUX_TRACE_SIZE=8M", // it rotates in a round, and drops nothing
	}
	err = errors.Join(os.MkdirAll(main+"/.claude", 0o700), os.Mkdir(p.ran, 0o700),
		os.WriteFile(main+"/.claude/hookmux.yaml", []byte(rules), 0o600))
	for _, line := range []string{
		"init -q", "add .", "-c user.name=soak -c user.email=soak@example.com commit -qm rules",
		"worktree add -q --detach ../second", "worktree add -q --detach ../third",
	} {
		if err == nil {
			_, _, err = p.run("git", strings.Fields(line)...)
		}
	}
	if err == nil {
		_, _, err = p.run(o.binary, "test")
	}
	return p, err
}

// run runs a program in the main checkout.
func (p *project) run(program string, args ...string) (stdout, stderr string, err error) {
	var out, complaints strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir = p.worktrees[0]
	cmd.Env = p.env
	cmd.Stdout = &out
	cmd.Stderr = &complaints
	if err := cmd.Run(); err != nil {
		return "", "", fmt.Errorf("%s: %w: %s%s", cmd, err, &out, &complaints)
	}
	return out.String(), complaints.String(), nil
}

func (p *project) tick() int64 { return p.clock.Add(1) }

// marks starts the names of a session's marks. Each has its own, since sessions
// share worktrees, and one may test a file that another wrote.
func (p *project) marks(session string) string { return p.ran + "/" + session + "." }

// tested reports whether the session's runner has been given a file.
func (s *session) tested(name string) bool {
	_, err := os.Stat(s.marks(s.id) + name)
	return err == nil
}

// writeLog writes what each session did, for whoever looks into a loss.
func (p *project) writeLog(sessions []*session) (err error) {
	for _, s := range sessions {
		var log strings.Builder
		for _, c := range s.calls {
			fmt.Fprintf(&log, "%d-%d killed=%v full=%v damaged=%q %s %s\n",
				c.began, c.ended, c.killed, c.full, c.damaged, c.payload, strings.TrimSpace(c.output))
		}
		err = errors.Join(err, os.WriteFile(p.dir+"/"+s.id+".log", []byte(log.String()), 0o600))
	}
	return err
}
