package command

import (
	"slices"
	"strings"
)

// Destroys reports whether all that one of the command's files holds is lost: the file is
// removed, emptied or replaced, and not edited, added to, moved or backed up.
func (c *Command) Destroys(f File) bool {
	has := func(flags string) bool {
		return slices.ContainsFunc(c.Flags, func(flag string) bool { return Listed(flags, flag) })
	}
	switch {
	case !f.Write || f.Append:
		return false
	case f.Redirect:
		return true
	}
	switch c.Program {
	case "rm", "grm", "unlink", "shred", "rimraf", "del-cli", "find", "gfind", "Remove-Item",
		"Clear-Content", "Set-Content", "sort", "scp":
		return true
	case "cp", "gcp", "mv", "gmv", "install", "Copy-Item", "Move-Item":
		return !f.Remove && !has("-n --no-clobber -i --interactive -b --backup")
	case "rsync":
		return !f.Remove && !has("-b --backup --ignore-existing --append")
	case "ln":
		return has("-f --force") && !has("-b --backup")
	case "tee", "sponge", "Out-File":
		return !has("-a --append -Append")
	case "curl", "wget":
		return !has("-C --continue-at -c --continue --no-clobber -a --append-output")
	case "truncate":
		return !slices.ContainsFunc(c.Options, func(o Option) bool { return strings.HasPrefix(o.Value, "+") })
	case "dd":
		return !slices.ContainsFunc(c.Args, func(w Word) bool { return strings.Contains(w.Text, "notrunc") })
	}
	return false
}

// ReplacesLinks reports whether the command acts on a link itself, and not on what it leads to.
func (c *Command) ReplacesLinks(f File) bool {
	return !f.Redirect && !f.Followed && (f.Remove || Listed("ln mv gmv install rsync", c.Program))
}

// Sources returns the commands whose output is in the command's words, as by $(...).
func (c *Command) Sources() (sources []*Command) {
	for _, w := range c.words {
		sources = append(sources, w.From...)
	}
	return sources
}
