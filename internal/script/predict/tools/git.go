package tools

import (
	"strings"

	"hookmux/internal/script/predict/process"
	"hookmux/internal/sys/git"
)

// Git models the questions about the branch and the worktree that can be answered from files.
func Git(p *process.Process) int {
	dir := p.Dir
	args := p.Args
	if len(args) > 2 && args[0] == "-C" && args[1] != "" {
		dir = p.Path(dir, args[1])
		args = args[2:]
		if p.Stat(dir+"/.") == nil {
			p.Complain("runs git in", dir+", which is no directory")
			return 128
		}
	}
	p.Spend(32 * process.LookCost)
	answer, sure := git.Predict(p.Physical(dir), p.Environ(), args)
	absolute := strings.Contains(strings.Join(args, " "), "absolute") // older versions echo it
	if !sure || (absolute && !p.Tool().AtLeast(2, 31)) {
		process.GiveUp("runs git", strings.Join(args[:min(1, len(args))], ""))
	}
	if answer.NoRepository {
		p.Complain("runs git outside a repository")
		return 128
	}
	p.Print(answer.Line, "\n")
	return 0
}
