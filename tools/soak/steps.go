package main

import (
	"os"
	"path/filepath"
	"slices"
)

// step is one tool call of the model's, or a few that belong together.
func (a agent) step() {
	switch n := a.IntN(100); {
	case n < 25:
		a.edit()
	case n < 45:
		a.refusedWithin(1, "forbidden")
	case n < 55:
		a.refusedWithin(1, a.unique("once "))
	case n < 63:
		a.refusedWithin(2, a.unique("counted "))
	case n < 66:
		a.refusedWithin(1, a.unique("checked "))
	case n < 74:
		a.taint()
	case n < 84:
		a.dependsOnHistory()
	default:
		a.tool(bash("ls"), func() {})
	}
}

func bash(command string) payload {
	return payload{Tool: "Bash", Input: map[string]string{"command": command}}
}

// before asks whether a tool call may run. The host blocks one whose hook died, and the
// model tries again.
func (a agent) before(in payload) (answered *call, id string) {
	for {
		in.Event = "PreToolUse"
		in.ToolUseID = a.unique("use-")
		if c := a.send(in); c.answered() {
			return c, in.ToolUseID
		}
	}
}

// tool makes a tool call that no rule refuses. It returns both of its hook calls.
func (a agent) tool(in payload, effect func()) (before, after *call) {
	before, in.ToolUseID = a.before(in)
	effect()
	in.Event = "PostToolUse"
	return before, a.send(in)
}

// refusedWithin repeats a command, which must be refused by its nth answer.
func (a agent) refusedWithin(n int, command string) {
	from := a.tick()
	c, _ := a.before(bash(command))
	for ; n > 1 && !c.refused; n-- {
		c, _ = a.before(bash(command))
	}
	d := a.owe(refusals, command, c)
	d.from = from
	d.until = c.ended
	d.paid = c.refused
}

func (a agent) taint() {
	if _, after := a.tool(bash("taint"), func() {}); a.name == "" {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.taints = append(a.taints, after)
	}
}

// dependsOnHistory runs a command that earlier taints must get refused.
func (a agent) dependsOnHistory() {
	a.mu.Lock()
	command, needed, taints := "publish", 1, slices.Clone(a.taints[a.turnStart:])
	if a.chance(0.5) {
		command, needed, taints = "deploy", 3, slices.Clone(a.taints)
	}
	a.mu.Unlock()
	c, _ := a.before(bash(command))
	if a.name != "" || len(taints) < needed {
		return
	}
	d := a.owe(refusals, command, c)
	d.from, d.turn = taints[0].began, taints[0].turn
	d.until = c.ended
	d.paid = c.refused
	wasKilled := func(report *call) bool { return report.killed }
	d.unseen = len(slices.DeleteFunc(taints, wasKilled)) < needed
}

// edit writes a new file, mostly in the session's own worktree, by a file tool or
// through the shell.
func (a agent) edit() {
	dir := a.home
	if a.chance(0.3) {
		dir = pick(a.Rand, a.worktrees...)
	}
	e := a.newEdit(dir)
	in := payload{Tool: "Write", Input: map[string]string{"file_path": e.path, "content": e.content()}}
	if a.chance(0.2) {
		in = bash("echo " + e.content() + " >" + e.path)
	}
	var failure error
	before, after := a.tool(in, func() { failure = e.write() })
	if failure != nil {
		after.broken = failure
	}
	// An edit is also known from the call before it, unless that record is deleted.
	e.unreported = after.killed
	a.expect(e, before)
}

// interrupted is all the work of a subagent whose first command writes a file that it does
// not name, and is ended by Esc. The host reports neither its end nor the subagent's.
func (a agent) interrupted() {
	e := a.newEdit(a.home)
	before, _ := a.before(bash("./generate"))
	if err := e.write(); err != nil {
		before.broken = err
	}
	e.unreported = true
	a.expect(e, before)
}

func (a agent) newEdit(dir string) *edit {
	name := a.unique("f") + pick(a.Rand, ".block", ".note")
	return &edit{path: filepath.Join(dir, name), bad: a.chance(0.15)}
}

func (e *edit) content() string {
	if e.bad {
		return "bad"
	}
	return "good"
}

func (e *edit) write() error { return os.WriteFile(e.path, []byte(e.content()+"\n"), 0o600) }

// expect enters an edit, which the main thread's next stop must have tested.
func (a agent) expect(e *edit, before *call) {
	e.debt = a.owe(edits, e.path, before)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.edits = append(a.edits, e)
}
