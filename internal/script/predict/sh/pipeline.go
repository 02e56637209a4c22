package sh

import (
	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/process"
)

// stage is one command of a pipeline, after it has run.
type stage struct {
	shell *shell
	input *process.Input
}

// pipeline runs the stages one after the other. That differs from running them at once
// only if one ends without reading all of its input, since the writer may then die of SIGPIPE.
func (s *shell) pipeline(c *syntax.BinaryCmd) {
	commands := pipelineCommands(c)
	stages := make([]stage, len(commands))
	input := s.In
	for i, command := range commands {
		sub := s.fork()
		sub.In = input
		stages[i] = stage{sub, input}
		if i == len(commands)-1 {
			sub.stmt(command)
			break
		}
		pipe := &process.Output{}
		sub.Out = pipe
		sub.stmt(command)
		if pipe.Unknown {
			process.GiveUp("pipes on text that is not known")
		}
		input = &process.Input{Text: pipe.String(), Pipe: true}
	}
	s.status = stages[len(stages)-1].shell.status
	s.diesQuietly = false
	mayBreak := false
	for i := len(stages) - 2; i >= 0; i-- {
		writer := stages[i].shell
		mayBreak = mayBreak || stages[i+1].input.Text != ""
		decides := s.pipefail && s.status == 0
		if mayBreak && (decides || !writer.diesQuietly) {
			process.GiveUp("has a pipe that may break")
		}
		if decides {
			s.status = writer.status
		}
	}
}

func pipelineCommands(c *syntax.BinaryCmd) (commands []*syntax.Stmt) {
	if c.Op == syntax.PipeAll {
		process.Unmodelled("|&")
	}
	for _, side := range [...]*syntax.Stmt{c.X, c.Y} {
		if side.Negated {
			process.Unmodelled("! within a pipeline")
		}
		if inner, ok := side.Cmd.(*syntax.BinaryCmd); ok {
			commands = append(commands, pipelineCommands(inner)...)
		} else {
			commands = append(commands, side)
		}
	}
	return commands
}
