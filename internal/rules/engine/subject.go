package engine

import (
	"fmt"
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/paths"
)

// A condition can ask about "{file}", the file that the rule is about. A call may
// touch many, so such a rule is judged once for each that its path conditions take.

const fileWord = "{file}"

// maxSubjects bounds that work, which grows with the square of their number.
const maxSubjects = 1000

// subject is how far an evaluation has got with "{file}".
type subject struct {
	asked  bool          // a condition needed it, and none was chosen
	chosen *command.File // the one that this round is about
	// gathered is set in the round that only lists the files to choose from.
	gathered *[]command.File
}

// subjects lists the files that a rule's when takes, or else all that the call touches.
func (s *Situation) subjects(when *rule.Cond) ([]command.File, error) {
	var files []command.File
	if when != nil {
		round := &evaluation{Situation: s, subject: subject{gathered: &files}}
		round.holds(when, nil)
	}
	if len(files) == 0 {
		files = s.touched()
	}
	seen := map[command.File]bool{}
	files = slices.DeleteFunc(files, func(file command.File) bool {
		repeated := seen[file]
		seen[file] = true
		return repeated
	})
	switch {
	case len(files) > maxSubjects:
		return nil, fmt.Errorf("the call touches more than %d files that the rule is about", maxSubjects)
	case len(files) == 0:
		return []command.File{{}}, nil
	}
	return files, nil
}

func (s *Situation) touched() (files []command.File) {
	for _, file := range s.Event.Files {
		files = append(files, command.File{Path: file.Path, Write: file.Changed(), Pattern: file.Glob})
	}
	script, _ := s.Shell()
	for _, cmd := range script.Commands {
		files = append(files, cmd.Files...)
	}
	return slices.DeleteFunc(files, func(file command.File) bool { return isDevice(file.Path) })
}

// passesOver reports whether a path condition is to leave a file to another round.
// A file that is read does not hide one that is written, so a rule can name both.
func (ev *evaluation) passesOver(file command.File) bool {
	if ev.chosen == nil || ev.negated || ev.allows {
		return false
	}
	return file.Write == ev.chosen.Write && file.Path != ev.chosen.Path
}

// found notes a file that a path condition takes. Its owner is nil for a file tool.
func (ev *evaluation) found(owner *command.Command, file command.File) Truth {
	if ev.gathered != nil && !ev.negated {
		*ev.gathered = append(*ev.gathered, file)
		return Maybe // so that the search goes on
	}
	result := ev.blame(part{cmd: owner, file: file})
	if result == Yes {
		ev.file = file.Path
	}
	return result
}

// aboutSubject judges the glob that a word which starts with "{file}" stands for.
func (ev *evaluation) aboutSubject(
	word string, cmd *command.Command, judge func(glob string) Truth,
) Truth {
	if ev.chosen == nil {
		ev.asked = true
		return Maybe
	}
	path := ev.chosen.Path
	isChosen := func(file command.File) bool { return file.Path == path }
	switch {
	case path == "":
		return No
	case cmd != nil && !slices.ContainsFunc(cmd.Files, isChosen):
		// In an allow rule every command must fit, and this one's files have rounds of their own.
		return truth(ev.strict && len(cmd.Files) > 0)
	}
	if !paths.IsAbs(path) { // an unknown start may be the root
		path = paths.Join(ev.Root(), strings.TrimPrefix(path, "**/"))
	}
	rest := strings.TrimPrefix(word, fileWord)
	if ev.chosen.Pattern {
		return judge(command.File{Path: path, Pattern: true}.Glob() + rest)
	}
	result := judge(pattern.Literal(path) + rest)
	if resolved := ev.resolve(path); result == No && resolved != path {
		return judge(pattern.Literal(resolved) + rest)
	}
	return result
}

// subjectGlobs reads globs, each of which can start with "{file}".
func (k clause) subjectGlobs(n *node) pattern.Globs {
	k.words(n, func(glob string) string {
		if strings.LastIndex(glob, fileWord) > 0 {
			return `has {file} after its start; it stands for a whole path, as in "{file}.lock"`
		}
		return ""
	})
	return k.Globs(n, "file")
}
