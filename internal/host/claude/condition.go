package claude

import (
	"os"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/host/settings"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// condition is a handler's "if": one permission rule, as in Bash(git *) or Edit(*.ts).
type condition struct{ tool, pattern string }

// parseCondition takes a tool's name, alone or with a pattern for a command or a relative path.
func parseCondition(text string) (settings.Condition, bool) {
	tool, pattern, opens := strings.Cut(text, "(")
	pattern, closes := strings.CutSuffix(pattern, ")")
	c := condition{tool, strings.TrimSpace(pattern)}
	wholeServer := strings.HasPrefix(tool, "mcp__") && strings.Count(tool, "__") < 2
	switch {
	case opens != closes, wholeServer, !settings.IsNameList(tool), strings.ContainsAny(tool, " ,|"):
		return nil, false
	case c.pattern == "" || c.pattern == "*":
		return condition{tool: tool}, true
	case tool == event.Bash:
		// The host writes quotes, expansions and tests anew before it tries a pattern.
		respelled := strings.ContainsAny(pattern, "\\\n\"'`$<") || c.pattern[0] == '['
		return c, !respelled && !strings.Contains(pattern, "/**/")
	}
	relative := !strings.ContainsAny(pattern[:1], "/~!# ") && !strings.Contains("/"+pattern, "./")
	plain := !strings.ContainsAny(pattern, "\\[]{}:\n") && !strings.HasSuffix(pattern, "/")
	ambiguous := pattern[0] == '*' && strings.Contains(pattern, "/**/")
	takesPath := slices.Contains([]string{"Read", "Edit", "Write", "NotebookEdit"}, tool)
	return c, takesPath && relative && plain && !ambiguous
}

// Fits implements settings.Condition.
func (c condition) Fits(e *event.Event) settings.Fit {
	monitors := e.Tool == monitor && e.Class == event.Shell && e.Is(event.BeforeCall)
	borrowed := c.tool == event.Bash && monitors
	renamed := e.Class != event.Shell && slices.Contains(e.Aliases, c.tool)
	fit := settings.Fits
	switch {
	case e.Tool != c.tool && !borrowed && !renamed:
		return settings.Misses
	case c.pattern == "":
	case c.tool == event.Bash:
		fit = c.fitsLine(e.Command)
	case !c.fitsFile(e.Path, e.Cwd):
		return settings.Misses
	}
	if borrowed && fit == settings.Fits {
		return settings.MayFit
	}
	return fit
}

// fitsFile tries the pattern on a path, on each link that it leads through, and on the file
// at the end.
func (c condition) fitsFile(path, cwd string) bool {
	const maxLinks = 40
	for range maxLinks {
		if c.fitsPath(path, cwd) {
			return true
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !paths.IsAbs(target) {
			target = paths.Join(disk.Resolve(paths.Dir(path)), target)
		}
		path = target
	}
	return c.fitsPath(disk.Resolve(path), disk.Resolve(cwd))
}

// fitsPath reads the pattern as a line of a .gitignore in cwd, in any letter case.
// One that starts with a star is also tried on the whole path.
func (c condition) fitsPath(path, cwd string) bool {
	glob := strings.ToLower(c.pattern)
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	if rel, below := paths.Below(cwd, path); below {
		rel = strings.ToLower(rel)
		if doublestar.MatchUnvalidated(glob, rel) || doublestar.MatchUnvalidated(glob+"/**", rel) {
			return true
		}
	}
	return c.pattern[0] == '*' && wildcard(c.pattern, path)
}

// fitsLine tries the pattern on each command of a line. On a line that it cannot take
// apart, the host starts the hook. So does this, on any that it is not sure the host can.
func (c condition) fitsLine(line string) settings.Fit {
	read := readLine(line)
	program, rest, _ := strings.Cut(strings.TrimRight(c.pattern, ":* "), " ")
	anyArguments := rest == "" && strings.HasSuffix(c.pattern, "*")
	namesProgramOnly := anyArguments && !strings.ContainsAny(program, "*?[")
	fit := settings.Misses
	if read.complex || (read.expands && !namesProgramOnly) {
		fit = settings.MayFit
	}
	for _, words := range read.commands {
		if c.fitsCommand(words) && !read.complex {
			return settings.Fits
		}
		// The host also tries a command without the lines that look like comments.
		head, _, commented := strings.Cut(strings.Join(words, " "), "\n#")
		if commented && c.fitsCommand([]string{head}) {
			fit = settings.MayFit
		}
		// The host looks through some wrappers, and reads their options.
		if !command.ClaudeLooksThrough(words[0]) {
			continue
		}
		for i := 1; i < min(len(words), mostWrapping); i++ {
			if c.fitsCommand(words[i:]) {
				fit = settings.MayFit
			}
		}
	}
	return fit
}

// mostWrapping is how many words of wrappers are looked through.
const mostWrapping = 32

func (c condition) fitsCommand(words []string) bool {
	pattern := squeeze(c.pattern)
	line := squeeze(strings.Join(words, " "))
	if prefix, isPrefix := strings.CutSuffix(pattern, ":*"); isPrefix {
		return line == prefix || strings.HasPrefix(line, prefix+" ")
	}
	bare, open := strings.CutSuffix(pattern, " *")
	return wildcard(pattern, line) || (open && !strings.Contains(bare, "*") && line == bare)
}

func squeeze(text string) string {
	isBlank := func(r rune) bool { return r == ' ' || r == '\t' }
	return strings.Join(strings.FieldsFunc(text, isBlank), " ")
}

// wildcard reports whether all of text fits a pattern in which a star stands for anything.
func wildcard(pattern, text string) bool {
	parts := strings.Split(pattern, "*")
	rest, starts := strings.CutPrefix(text, parts[0])
	if !starts || len(parts) == 1 {
		return starts && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		_, after, found := strings.Cut(rest, part)
		if !found {
			return false
		}
		rest = after
	}
	return strings.HasSuffix(rest, parts[len(parts)-1])
}
