package powershell

import (
	"slices"
	"strings"

	"hookmux/internal/command"
)

const otherDrives = "env hkcu hklm cert alias function variable wsman"

func (r *reader) expandHome(p string) string {
	if p == "~" || strings.HasPrefix(p, "~/") || strings.HasPrefix(p, `~\`) {
		return r.Scalar("HOME") + p[1:]
	}
	return p
}

// paths converts values that are paths. Those on a drive that holds no files are left out:
// the registry, the environment and their kin.
func (r *reader) paths(v values) (paths values) {
	for _, w := range r.plain(v) {
		if provider, rest, ok := strings.Cut(w.Text, "::"); ok {
			if !strings.HasSuffix(strings.ToLower(provider), "filesystem") {
				continue
			}
			w.Text = rest
		}
		switch drive, rest, ok := strings.Cut(w.Text, ":"); {
		case w.Text == "":
			continue
		case ok && strings.EqualFold(drive, "temp"):
			w.Text = r.text(r.Environment("TEMP")) + "/" + rest
		case ok && command.Listed(otherDrives, strings.ToLower(drive)):
			continue
		}
		paths = append(paths, r.Operand(w.With(r.expandHome(w.Text))))
	}
	return paths
}

func (r *reader) absolute(v values) values {
	return r.each(r.paths(v), func(p string) string { return command.Resolve(r.Dir, p) })
}

// items returns the files that a cmdlet is given by -Path, by -LiteralPath or by its input.
func (r *reader) items(u use) values {
	if named := r.namedItems(u); u.get("Path LiteralPath") != nil || !u.in.piped {
		return named
	}
	return r.paths(u.in.values)
}

func (r *reader) namedItems(u use) values {
	patterns := u.get("Path")
	if u.positions == "Path" {
		patterns = slices.Concat(patterns, u.surplus)
	}
	return append(r.each(r.paths(patterns), command.Wildcards), r.paths(u.get("LiteralPath"))...)
}
