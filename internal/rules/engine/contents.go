package engine

import (
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/sieve"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

// This file says what a file will hold when a command runs, as far as the disk can tell.

// lineSet holds lines without the space around them.
type lineSet map[string]bool

func (s lineSet) add(contents string) {
	for line := range strings.Lines(contents) {
		s[strings.TrimSpace(line)] = true
	}
}

func (s lineSet) has(line string) bool { return s[line] }

// contents returns the lines of each file that a path stands for and the globs take, as
// they will be when cmd runs. A file that is absent or empty proves nothing.
func (ev *evaluation) contents(
	globs pattern.Globs, cmd *command.Command, file command.File,
) (all []sieve.Lines) {
	unknown := func(path string) sieve.Lines {
		name := strings.ToLower(paths.Base(path))
		return sieve.Unknown(strings.HasPrefix(name, ".env") || name == ".npmrc")
	}
	found := ev.onDiskNow(cmd, file)
	if len(found) == 0 {
		return []sieve.Lines{unknown(file.Path)}
	}
	for _, path := range found {
		if (file.Pattern && !ev.takes(globs, command.File{Path: path}, false)) || ev.madeBySession(path) {
			continue
		}
		saved, _ := ev.world.Machine.Read(path)
		if saved == "" {
			all = append(all, unknown(path))
			continue
		}
		public := ev.publicLines(path)
		all = append(all, sieve.Parse(saved, public))
		if decoded := text.Decode(saved); decoded != saved { // some programs decode it, and some do not
			all = append(all, sieve.Parse(decoded, public))
		}
	}
	return all
}

// onDiskNow lists the paths that a file stands for, if the disk can speak for it.
func (ev *evaluation) onDiskNow(cmd *command.Command, file command.File) []string {
	switch {
	case ev.world.Machine == nil || file.Unknown || !ev.staysUntil(cmd, file):
		return nil
	case !file.Pattern:
		return []string{file.Path}
	case strings.Contains(file.Path, "/**/"):
		// A filter such as --include is for whatever folders the program searches.
		isFilter := cmd != nil && hasFlag(cmd, "--include", "-g", "--*glob")
		if isFilter || ev.rootOf(pattern.FixedPart(file.Path)) == "" {
			return nil
		}
	}
	return ev.glob(file)
}

// staysUntil reports whether nothing on the line can change a file before cmd runs, apart
// from some programs that do not matter to the caller.
func (ev *evaluation) staysUntil(cmd *command.Command, file command.File, apart ...string) bool {
	script, _ := ev.Shell()
	return !slices.ContainsFunc(script.Before(cmd), func(earlier *command.Command) bool {
		return !slices.Contains(apart, earlier.Program) && mayChange(earlier, file)
	})
}

func mayChange(cmd *command.Command, file command.File) bool {
	changesIt := func(other command.File) bool { return other.Write && overlap(file, other) }
	return !cmd.Accounted() || slices.ContainsFunc(cmd.Files, changesIt)
}

// overlap reports whether two files may be one, or one may lie in the other.
func overlap(a, b command.File) bool {
	fixed := func(file command.File) string {
		if file.Pattern {
			return pattern.FixedPart(file.Path)
		}
		return file.Path
	}
	x := strings.ToLower(fixed(a))
	y := strings.ToLower(fixed(b))
	return a.Unknown || b.Unknown || paths.Inside(x, y) || paths.Inside(y, x)
}

// publicLines returns the test for a line that a template beside the file has too.
func (ev *evaluation) publicLines(path string) func(line string) bool {
	public := lineSet{}
	for ending := range strings.SplitSeq(templateEndings, " ") {
		for _, template := range [...]string{path, paths.Join(paths.Dir(path), ".env")} {
			contents, _ := ev.world.Machine.Read(template + "." + ending)
			public.add(text.Decode(contents))
		}
	}
	return public.has
}
