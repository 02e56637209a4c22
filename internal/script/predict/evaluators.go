package predict

import (
	"hookmux/internal/script/predict/oneliner"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/script/predict/sh"
	"hookmux/internal/script/predict/tools"
	"hookmux/internal/script/predict/tools/jq"
)

// coreutils is the one file that holds many tools on some systems.
const coreutils = "coreutils"

// evaluators lists every program that a prediction can follow. Any other ends it.
// The linker lays the table out, so it costs nothing at start-up.
var evaluators = []process.Evaluator{
	// Languages.
	{Names: "sh bash dash", Run: sh.Run, Identifies: true, Shebang: true},
	{Names: "python python3", Run: oneliner.Python, Identifies: true, Shims: true},
	{Names: "node", Run: oneliner.Node, Identifies: true},

	// Programs that find or start others, and git.
	{Names: "env", Run: tools.Env, Identifies: true},
	{Names: "timeout", Run: tools.Timeout, Identifies: true},
	{Names: "xargs", Run: tools.Xargs, Identifies: true},
	{Names: "which", Run: tools.Which, Identifies: true, Shims: true},
	{Names: "git", Run: tools.Git, Identifies: true},

	// Tools for text and paths.
	{Names: "awk", Run: tools.Awk, Files: "gawk mawk coreutils"},
	{Names: "cat", Run: tools.Cat, Files: coreutils, DiesQuietly: true},
	{Names: "jq", Run: jq.Run, Files: coreutils, DiesQuietly: true},
	{Names: "grep", Run: tools.Grep, Files: coreutils, DiesQuietly: true},
	{Names: "sed", Run: tools.Sed, Files: coreutils, DiesQuietly: true},
	{Names: "tr", Run: tools.Tr, Files: coreutils, DiesQuietly: true},
	{Names: "head", Run: tools.Head, Files: coreutils, DiesQuietly: true},
	{Names: "tail", Run: tools.Tail, Files: coreutils, DiesQuietly: true},
	{Names: "cut", Run: tools.Cut, Files: coreutils, DiesQuietly: true},
	{Names: "wc", Run: tools.Wc, Files: coreutils, DiesQuietly: true},
	{Names: "sort uniq", Run: tools.Sort, Files: coreutils, DiesQuietly: true},
	{Names: "basename", Run: tools.Basename, Files: coreutils, DiesQuietly: true},
	{Names: "dirname", Run: tools.Dirname, Files: coreutils, DiesQuietly: true},
	{Names: "realpath readlink", Run: tools.Realpath, Files: coreutils, DiesQuietly: true},
	{Names: "mkdir", Run: tools.Mkdir, Files: coreutils, DiesQuietly: true},
	{Names: "date", Run: tools.Date, Files: coreutils, DiesQuietly: true},
	{Names: "uname", Run: tools.Uname, Files: coreutils, DiesQuietly: true},
}
