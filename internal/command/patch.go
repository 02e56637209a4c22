package command

import (
	"strings"

	"hookmux/internal/command/patch"
)

// usePatch notes the files that apply_patch changes. The patch is its operand, or else its input.
func (a *analysis) usePatch(in *invocation) {
	text := a.stdin.text
	if len(in.operands) > 0 {
		text = in.operands[0].text
	}
	a.spend(len(text))
	a.Plain = false
	if strings.TrimSpace(text) == unknown {
		in.Unknown = true
		a.use(in, unknown, written)
	}
	for _, file := range patch.Read(text) {
		if file.Op == patch.Delete || file.MoveTo != "" {
			a.use(in, file.Path, removed)
		} else {
			a.use(in, file.Path, written)
		}
		a.use(in, file.MoveTo, written)
	}
}
