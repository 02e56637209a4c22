package git

import (
	"maps"
	"slices"
	"strings"
)

// This file finds the changes of a branch or a stash elsewhere, under other commits.
// Only whole files count, byte for byte.

// mainBranches are where a squash or a rebase usually puts a branch's changes.
const mainBranches = "main master develop origin/HEAD origin/main origin/master origin/develop"

// squashed reports whether a main branch, or the source, has taken over a tip's changes.
func (q *query) squashed(tip string, d Discard) bool {
	for holder := range strings.FieldsSeq(d.Source + " " + mainBranches) {
		onAnyRemote := strings.Replace(holder, "origin/", "*/", 1)
		if slices.Contains(d.Gone, holder) || slices.Contains(d.Gone, onAnyRemote) {
			continue
		}
		try := query{ctx: q.ctx, dir: q.dir} // the branch need not exist
		base := try.list("merge-base", holder, tip)
		if len(base) == 1 && try.committed(strings.TrimSpace(base[0]), tip, holder) {
			return true
		}
	}
	return false
}

// version is a file as a change leaves it. One that is removed has a mode and a blob of zeros.
type version struct{ path, mode, blob string }

// committed reports whether some files differ between base and tip, and commits of holder
// since base have made each of them as tip has it. Later ones may have changed it again.
func (q *query) committed(base, tip, holder string) bool {
	wanted := q.versions([]string{"diff", base, tip}, nil)
	if len(wanted) == 0 {
		return false
	}
	log := []string{"log", "-m", "--full-history", "--no-show-signature", "--format="}
	made := q.versions(append(log, base+".."+holder), wanted)
	maps.DeleteFunc(wanted, func(v version, _ bool) bool { return made[v] })
	return q.err == nil && len(wanted) == 0
}

// applied reports whether a stash changes some files, and the worktree has them as it does.
func (q *query) applied(stash string) bool {
	held := q.versions([]string{"diff", stash + "^", stash}, nil)
	return len(held) > 0 && len(q.versions([]string{"diff", stash}, held)) == 0 && q.err == nil
}

// stagesOther reports whether a stash's index has a change that its files have not.
func (q *query) stagesOther(stash string) bool {
	staged := q.versions([]string{"diff", stash + "^", stash + "^2"}, nil)
	return len(staged) > 0 && len(q.versions([]string{"diff", stash + "^2", stash}, staged)) > 0
}

// versions returns what a diff or a log makes of the files of some versions, or else of all.
func (q *query) versions(command []string, of map[version]bool) map[version]bool {
	args := slices.Concat(command, []string{
		"--raw", "-z", "--no-abbrev", "--no-renames", "--no-relative", "--ignore-submodules=none", "--",
	})
	for v := range of {
		args = append(args, ":(top,literal)"+v.path)
	}
	found := map[version]bool{}
	for change := range slices.Chunk(q.list(args...), 2) {
		fields := strings.Fields(change[0]) // both modes, both blobs and a letter
		if len(change) == 2 && len(fields) == 5 {
			found[version{path: change[1], mode: fields[1], blob: fields[3]}] = true
		}
	}
	return found
}
