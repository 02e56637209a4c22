package command

import (
	"strings"

	"hookmux/internal/command/patch"
)

// usePatch notes the files that apply_patch changes. The patch is its operand, or else its input.
func (a *Analysis) usePatch(in *invocation) {
	text := a.Stdin.Text
	if len(in.operands) > 0 {
		text = in.operands[0].Text
	}
	a.Spend(len(text))
	a.Plain = false
	if strings.TrimSpace(text) == Unknown {
		in.Unknown = true
		a.use(in, Unknown, written)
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
