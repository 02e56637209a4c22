package git

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// Answer is what git would say to a question.
type Answer struct {
	Line         string // without its newline
	NoRepository bool   // instead it would complain, and exit with status 128
}

// Predict answers from the files alone what `git ARGS` would print, for a question about
// the branch or the worktree. In all but the plainest repository it is not sure.
// The directory has no symbolic links; of two variables with one name, the later counts.
func Predict(dir string, environ, args []string) (a Answer, sure bool) {
	question := strings.Join(args, "\x00")
	asks := func(lines ...string) bool {
		return slices.ContainsFunc(lines, func(line string) bool {
			return strings.ReplaceAll(line, " ", "\x00") == question
		})
	}
	named := asks("branch --show-current")
	shortened := asks("symbolic-ref --short HEAD", "symbolic-ref --short -q HEAD",
		"symbolic-ref --quiet --short HEAD")
	resolved := asks("rev-parse --abbrev-ref HEAD")
	place := asks("rev-parse --show-toplevel", "rev-parse --is-inside-work-tree",
		"rev-parse --show-prefix")
	own := asks("rev-parse --git-dir", "rev-parse --absolute-git-dir",
		"rev-parse --path-format=absolute --git-dir")
	folder := own || asks("rev-parse --git-common-dir",
		"rev-parse --path-format=absolute --git-common-dir")
	known := named || shortened || resolved || place || folder
	if !known || !plainSettings(environ) {
		return Answer{}, false
	}
	top, sure := discover(dir)
	if top == "" {
		return Answer{NoRepository: true}, sure
	}
	branch, sure := readBranch(top)
	common, _ := shared(top)
	if !sure || !plainRepository(top, common) || hasCeiling(environ, top) {
		return Answer{}, false
	}
	if folder {
		return nameFolder(dir, top, own, strings.Contains(question, "absolute"))
	}
	switch args[len(args)-1] {
	case "--show-toplevel":
		return Answer{Line: top}, true
	case "--is-inside-work-tree":
		return Answer{Line: "true"}, true
	case "--show-prefix":
		return Answer{Line: strings.TrimPrefix(dir+"/", top+"/")}, top != "/"
	}
	born, unique := findBranch(common, branch)
	return Answer{Line: branch}, unique && (born || !resolved)
}

// nameFolder returns the worktree's own git directory, or else the one that it shares.
func nameFolder(dir, top string, own, absolute bool) (a Answer, sure bool) {
	folder := Dir(top)
	common, linked := shared(top)
	link, err := disk.Read(folder+"/commondir", longestLine)
	usual := (linked && link == "../..\n") || (folder == paths.Join(top, Name) && disk.Missing(err))
	switch {
	case !usual || disk.Resolve(folder) != folder:
		return Answer{}, false
	case !linked && !absolute:
		return Answer{Line: Name}, dir == top
	case own:
		return Answer{Line: folder}, true
	}
	return Answer{Line: common}, true
}

const ceilingVariable = "GIT_CEILING_DIRECTORIES"

// hasCeiling reports whether git may be told to end its search before it gets to top.
func hasCeiling(environ []string, top string) bool {
	within := func(dir string) bool { return paths.Inside(top, disk.Resolve(dir)) }
	return slices.ContainsFunc(environ, func(entry string) bool {
		ceilings, found := strings.CutPrefix(entry, ceilingVariable+"=")
		return found && slices.ContainsFunc(filepath.SplitList(ceilings), within)
	})
}

// plainSettings reports whether nothing outside the repository redirects or breaks git.
func plainSettings(environ []string) bool {
	var home, configHome string
	for _, entry := range environ {
		switch name, value, _ := strings.Cut(entry, "="); name {
		case "HOME":
			home = value
		case "XDG_CONFIG_HOME":
			configHome = value
		case "GIT_EDITOR", "GIT_PAGER", "GIT_ASKPASS", "GIT_SSH_COMMAND",
			"GIT_TERMINAL_PROMPT", "GIT_CONFIG_NOSYSTEM":
		case "GIT_ALLOW_PROTOCOL", ceilingVariable:
		case "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM":
			if value != os.DevNull {
				return false
			}
		default:
			topic, ours := strings.CutPrefix(name, "GIT_")
			topic, _, _ = strings.Cut(topic, "_")
			if ours && topic != "AUTHOR" && topic != "COMMITTER" && topic != "SSL" {
				return false
			}
		}
	}
	configHome = cmp.Or(configHome, home+"/.config")
	return plainConfig("/etc/gitconfig") && plainConfig(home+"/.gitconfig") &&
		plainConfig(configHome+"/git/config")
}

// plainConfig reports whether a configuration file is missing, or is well formed and
// has none of some words.
func plainConfig(file string, words ...string) bool {
	text, err := disk.Read(file, 1<<20)
	if err != nil {
		return disk.Missing(err)
	}
	for line := range strings.Lines(strings.ToLower(text)) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' || line[0] == ';' {
			continue
		}
		if !wellFormed(line) {
			return false
		}
		squeezed := strings.ReplaceAll(line, " ", "")
		harmless := squeezed == "bare=false" || squeezed == "repositoryformatversion=0"
		starts := func(word string) bool { return strings.HasPrefix(line, word) }
		if !harmless && slices.ContainsFunc(words, starts) {
			return false
		}
	}
	return true
}

// wellFormed reports whether a line in lower case is a section or a setting that ends there.
func wellFormed(line string) bool {
	const keyLetters = "abcdefghijklmnopqrstuvwxyz0123456789-"
	key, _, _ := strings.Cut(line, "=")
	section := line[0] == '[' && strings.HasSuffix(line, "]")
	setting := key != "" && strings.Trim(strings.TrimSpace(key), keyLetters) == ""
	unescaped := strings.NewReplacer(`\\`, "", `\"`, "", `\n`, "", `\t`, "").Replace(line)
	closed := !strings.Contains(unescaped, `\`) && strings.Count(unescaped, `"`)%2 == 0
	return (section || setting) && closed
}

// discover finds the worktree as git does: upwards, within one file system, unless a
// bare repository comes first.
func discover(start string) (top string, sure bool) {
	for dir := range paths.Upward(start) {
		switch {
		case !disk.SameFileSystem(start, dir):
			return "", false
		case IsTop(dir):
			return dir, true
		case disk.Exists(paths.Join(dir, "HEAD")):
			return "", false
		}
	}
	return "", true
}

func plainRepository(top, common string) bool {
	parts := [...]string{top, paths.Join(top, Name), Dir(top), common + "/objects", common + "/refs"}
	for _, part := range parts {
		if !disk.Owned(part) {
			return false // git refuses another user's repository
		}
	}
	return plainConfig(common+"/config",
		"[include", "[extensions", "bare", "worktree", "repositoryformatversion")
}

// findBranch reports whether a branch has a commit, and whether its short name is plain
// and names nothing else.
func findBranch(common, branch string) (born, unique bool) {
	odd := func(r rune) bool { return r <= ' ' || strings.ContainsRune("~^:?*[\\@\x7f", r) }
	if branch == "" || strings.ContainsFunc(branch, odd) || strings.Contains(branch, "..") {
		return false, false
	}
	packed, err := disk.Read(common+"/packed-refs", 1<<20)
	if err != nil && !disk.Missing(err) {
		return false, false
	}
	for _, rival := range [...]string{"", "refs/", "refs/tags/", "refs/remotes/"} {
		if disk.Exists(common+"/"+rival+branch) || strings.Contains(packed, " "+rival+branch+"\n") {
			return false, false
		}
	}
	loose, err := disk.Read(common+"/"+branchPrefix+branch, longestLine)
	if disk.Missing(err) {
		return strings.Contains(packed, " "+branchPrefix+branch+"\n"), true
	}
	born = isObjectID(strings.TrimSpace(loose))
	return born, born
}
