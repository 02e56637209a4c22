package predict

import (
	"hookmux/internal/script/predict/js"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/script/predict/python"
	"hookmux/internal/script/predict/sh"
	"hookmux/internal/script/predict/tools"
	"hookmux/internal/script/predict/tools/jq"
)

// evaluators lists every program that a prediction can follow. Any other ends it.
// The linker lays the table out, so it costs nothing at start-up.
var evaluators = []process.Evaluator{
	// Languages.
	{Names: "sh bash dash", Run: sh.Run, Identifies: true, Shebang: true},
	{Names: "python python3", Run: python.Run, Identifies: true, Shims: true, Shebang: true},
	{Names: "node", Run: js.Run, Identifies: true, Shebang: true},

	// Programs that find or start others, and git.
	{Names: "env", Run: tools.Env},
	{Names: "timeout", Run: tools.Timeout},
	{Names: "xargs", Run: tools.Xargs},
	{Names: "which", Run: tools.Which, Identifies: true, Shims: true},
	{Names: "uv", Run: tools.Uv, Identifies: true, Shebang: true},
	{Names: "git", Run: tools.Git},

	// Tools for text and paths.
	{Names: "awk", Run: tools.Awk},
	{Names: "cat", Run: tools.Cat, DiesQuietly: true},
	{Names: "jq", Run: jq.Run, DiesQuietly: true},
	{Names: "grep", Run: tools.Grep, DiesQuietly: true},
	{Names: "sed", Run: tools.Sed, DiesQuietly: true},
	{Names: "tr", Run: tools.Tr, DiesQuietly: true},
	{Names: "head", Run: tools.Head, DiesQuietly: true},
	{Names: "tail", Run: tools.Tail, DiesQuietly: true},
	{Names: "cut", Run: tools.Cut, DiesQuietly: true},
	{Names: "wc", Run: tools.Wc, DiesQuietly: true},
	{Names: "sort uniq", Run: tools.Sort, DiesQuietly: true},
	{Names: "basename", Run: tools.Basename, DiesQuietly: true},
	{Names: "dirname", Run: tools.Dirname, DiesQuietly: true},
	{Names: "realpath readlink", Run: tools.Realpath, DiesQuietly: true},
	{Names: "mkdir", Run: tools.Mkdir, DiesQuietly: true},
	{Names: "date", Run: tools.Date, DiesQuietly: true},
	{Names: "uname", Run: tools.Uname, DiesQuietly: true},
}
