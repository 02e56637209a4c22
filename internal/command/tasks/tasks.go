// Package tasks says what a task runner would run: a package manager's scripts, and the
// targets of make and just. It reads their files through the Analysis, and hands each
// script or recipe to the shell's reader. It runs nothing.
//
// Start at Follow. Each runner has one file for its command line and its order of work
// (scripts.go, manifests.go, make.go, just.go), and others for its language.
package tasks

import (
	"path"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/text"
)

// Follow is the command.Tasks of all the runners.
func Follow(a *command.Analysis, runner string, args []command.Field) {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = arg.Text
	}
	a.Enter(a.Dir+" "+runner+" "+strings.Join(words, " "), func() {
		switch runner {
		case "make", "gmake":
			followMake(a, words)
		case "just":
			followJust(a, words)
		case "npm-run-all", "run-s", "run-p":
			followRunAll(a, words)
		case "deno":
			followDeno(a, words)
		case "prisma":
			followSeed(a)
		case "composer":
			followComposer(a, words)
		default:
			followManager(a, runner, words)
		}
	})
}

// nearest finds a file with one of the names in a directory, or in the closest one above.
func nearest(a *command.Analysis, dir, names string) (file, contents string, ok bool) {
	for ; path.IsAbs(dir) && dir != "/"; dir = path.Dir(dir) {
		if file, contents, ok = firstOf(a, dir, names); ok || dir == a.Place.Project {
			break
		}
	}
	return file, contents, ok
}

func firstOf(a *command.Analysis, dir, names string) (file, contents string, ok bool) {
	for name := range strings.SplitSeq(names, " ") {
		if contents, ok = a.Contents(dir + "/" + name); ok {
			return dir + "/" + name, contents, true
		}
	}
	return "", "", false
}

// withArgs adds words to the end of shell code.
func withArgs(code string, args []string) string {
	for _, arg := range args {
		code += " " + text.Quote(arg)
	}
	return code
}

// cutFlag takes a flag off the words, with its value if it is one of those that take one.
func cutFlag(words []string, withValue string) (flag, value string, rest []string) {
	flag, value, attached := strings.Cut(words[0], "=")
	if !attached && command.Listed(withValue, flag) && len(words) > 1 {
		return flag, words[1], words[2:]
	}
	return flag, value, words[1:]
}

func isFlag(word string) bool { return len(word) > 1 && word[0] == '-' }
