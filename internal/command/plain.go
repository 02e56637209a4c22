package command

import (
	"slices"
	"strings"
)

// isPlain reports whether no flag, nor a script of sed or awk, could make the
// command write a file or run a program.
func (in *invocation) isPlain() bool {
	risky := in.has(in.row.risky) || slices.ContainsFunc(in.Flags, soundsRisky)
	if risky || in.global || in.has(in.row.edits) {
		return false
	}
	// A filter such as uniq writes its second operand.
	if in.row.operands == "<>" && len(in.operands) > 1 {
		return false
	}
	if in.row.kind != sed && in.row.kind != awk {
		return true
	}
	scripts := in.operands[:min(1, len(in.operands))]
	if in.has(in.row.instead) {
		scripts = nil
		for _, v := range in.values {
			scripts = append(scripts, v.Field)
		}
	}
	return !slices.ContainsFunc(scripts, func(script Field) bool {
		if in.row.kind == sed {
			return strings.ContainsAny(script.Text, "wWe")
		}
		return strings.ContainsAny(script.Text, ">|@") || strings.Contains(script.Text, "system")
	})
}

// soundsRisky catches, in any program, the usual names of flags that write a
// file or run a program.
func soundsRisky(flag string) bool {
	name := strings.TrimLeft(flag, "-")
	namesOutput := strings.HasPrefix(name, "ou") && !Listed("ours output-format", name)
	namesProgram := strings.Contains(name, "exec") || Listed("pager editor", name)
	return namesOutput || namesProgram || Listed("write fix in-place", name)
}
