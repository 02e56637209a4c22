package command

import (
	"slices"
	"strings"
)

// saysNo reports whether the text attached to a flag switches it off, as in
// --force=false, -v=0 and --dry-run=none.
func saysNo(flag, attached string) bool {
	if len(flag) == 2 {
		value, ok := strings.CutPrefix(attached, "=")
		return ok && saysNo("", value)
	}
	return Listed("false False FALSE f F 0 none", attached)
}

func (o option) longName() string { return o.names[strings.LastIndexByte(o.names, '|')+1:] }

// negation returns --no-name for an option called --name or -name.
func (o option) negation() string { return "--no-" + strings.TrimLeft(o.longName(), "-") }

// dropOverruled takes out the flags that a later one undoes.
func (in *invocation) dropOverruled() {
	if len(in.Flags) < 2 || !in.is(negatable) {
		return
	}
	long := make([]string, len(in.Flags))
	for i, flag := range in.Flags {
		long[i] = in.row.option(flag).longName()
	}
	kept := in.Flags[:0]
	for i, flag := range in.Flags {
		undoes := func(later string) bool { return in.row.undoes(later, long[i]) }
		if !slices.ContainsFunc(long[i+1:], undoes) {
			kept = append(kept, flag)
		}
	}
	in.Flags = kept
}

// undoes reports whether one flag undoes an earlier one. Both go by their long names.
func (p *program) undoes(later, earlier string) bool {
	rivals := Listed(p.rivals, later) && Listed(p.rivals, earlier)
	return rivals || negates(later, earlier) || negates(earlier, later)
}

func negates(off, on string) bool {
	name, ok := strings.CutPrefix(off, "--no-")
	return ok && name == strings.TrimLeft(on, "-")
}
