// Package action does what gates and nudges have in common: it runs a fired
// rule's commands, and finds the words that it says.
package action

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/template"
	"hookmux/internal/sys/child"
	"hookmux/internal/sys/disk"
	"hookmux/internal/text"
)

const (
	maxWords = 1 << 20 // bytes of text from a file or a command
	// maxOutput keeps a failed command's output to what a model can use.
	maxOutput = 3000
)

// Wait returns the context for waiting on a child. It is called only then,
// because watching for signals has a cost.
type Wait func() context.Context

// Failure is a command that did not succeed.
type Failure struct {
	child.Result
	Command string
	Output  string // its start and its end
}

func (f *Failure) Error() string {
	command := text.Head(strings.TrimSpace(f.Command), 200)
	return strings.TrimSuffix("`"+command+"` "+f.Ending()+":\n"+f.Output, ":\n")
}

// Judged reports whether the command ran to its end, so that its status is a verdict.
func (f *Failure) Judged() bool { return f.Code > 0 && !f.NotStarted() }

// Run runs an action's commands in order, with the payload as their input, until
// one fails; the error is then a *Failure. It returns how many ran. If stdout is
// nil, what they print there is part of the failure's output.
func Run(wait Wait, hit *engine.Result, exec *rule.Exec, stdout io.Writer) (ran int, err error) {
	argvs, dir, err := hit.Commands(exec)
	if err != nil {
		return 0, err
	}
	deadline := time.Now().Add(exec.Timeout)
	for i, argv := range argvs {
		output := &child.Capture{Keep: maxOutput / 2}
		spec := child.Spec{
			Argv: argv, Dir: dir, Timeout: time.Until(deadline),
			Stdin: hit.Situation().Event.Raw, Stdout: output, Stderr: output,
		}
		spec.Tethered = true
		if stdout != nil {
			spec.Stdout = stdout
		}
		switch result := child.Run(wait(), spec); {
		case result.OK():
			ran++
		case !result.NotStarted() || !exec.Optional:
			if result.Err != nil {
				fmt.Fprintf(output, "in %s: %v", dir, result.Err)
			}
			printed := strings.TrimSpace(output.String())
			return ran, &Failure{Result: result, Command: exec.Commands[i], Output: printed}
		}
	}
	return ran, nil
}

// Words returns what an action says: its own text, a file's, or a command's output.
func Words(wait Wait, hit *engine.Result, a *rule.Action) (string, error) {
	switch {
	case a.Exec != nil:
		out := &child.Capture{Keep: maxWords / 2}
		if _, err := Run(wait, hit, a.Exec, out); err != nil {
			return "", err
		}
		return strings.TrimSpace(out.String()), nil
	case a.FromFile:
		words, err := disk.Read(hit.Path(a.Text), maxWords)
		if err != nil {
			return "", err
		}
		return strings.TrimSpace(strings.ReplaceAll(text.Decode(words), "\r\n", "\n")), nil
	}
	return template.Text(a.Text, hit.Lookup("")), nil
}
