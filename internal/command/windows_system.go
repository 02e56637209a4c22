package command

import (
	"slices"
	"strings"

	"hookmux/internal/sys/paths"
)

// administer lists the twin of a program of Windows that changes a disk, the permissions of
// a tree, or all scheduled tasks.
func (a *Analysis) administer(in *invocation) {
	words := in.words[1:]
	s := SortSwitches(words, "grant deny remove reset setowner inheritance delete")
	switch {
	case s.Has("/?"):
	case in.Program == "diskpart":
		a.diskpart(in, s.Operands)
	case len(s.Operands) == 0:
	case strings.HasPrefix(in.Program, "format") && paths.HasDrive(s.Operands[0].Text):
		a.Like(in.Command, "mkfs /dev/disk")
	case in.Program == "icacls" && s.Has("/t") &&
		s.Has("/grant /deny /remove /reset /setowner /inheritance"):
		a.Like(in.Command, "chmod -R u+w", a.Paths(s.Operands[:1])...)
	case in.Program == "takeown" && s.Has("/r"):
		a.Like(in.Command, "chown -R user", a.Paths(switchValue(words, "/f"))...)
	case in.Program == "schtasks" && s.Has("/delete"):
		if Display(a.Concat(switchValue(words, "/tn")).Text) == "*" && !in.Unknown {
			a.Like(in.Command, "crontab -r")
		}
	}
}

// switchValue returns the word after a switch, if there is one.
func switchValue(words []Field, name string) []Field {
	isIt := func(w Field) bool { return SortSwitches([]Field{w}, "").Has(name) }
	if at := slices.IndexFunc(words, isIt); at >= 0 && at+1 < len(words) {
		return words[at+1 : at+2]
	}
	return nil
}

// diskpart reads the script that it is fed, or whose file it is given.
func (a *Analysis) diskpart(in *invocation, files []Field) {
	read := func(script string) {
		for line := range strings.Lines(strings.ToLower(script)) {
			verb, _, _ := strings.Cut(strings.TrimSpace(line), " ")
			if Listed("clean format delete", verb) {
				a.Like(in.Command, "wipefs -a /dev/disk")
				return
			}
		}
	}
	read(a.Stdin.Text)
	a.followFed(a.Stdin, read)
	for _, w := range a.Paths(files) {
		a.followFile(Resolve(in.dir, w.Text), read)
	}
}
