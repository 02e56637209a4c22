package gates

import (
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/state/refusal"
	"hookmux/internal/sys/paths"
)

// UserOnly is the id of the one gate that no rule file switches on or off. It keeps the
// agent from the verbs by which the user overrules the rules, and from what they store.
const UserOnly = "user-only"

const (
	userVerbs = "allow trust"
	// textPrograms run none of their operands, and write only what the analysis knows of.
	textPrograms = "echo printf grep egrep fgrep rg ag git gh man which type test [ " +
		"ls cat head tail stat wc du jq Write-Host Write-Output"
	// codePrograms take code that the analysis does not read.
	codePrograms = "python* node deno bun ruby perl php lua osascript expect awk gawk pwsh powershell"
	// typingPrograms have another shell run their text.
	typingPrograms = "tmux screen at batch crontab"

	runsVerb = "Only the user may run `hookmux allow` or `hookmux trust`. " +
		"Do not try another way: say what you need, and ask the user."
	forgesGrant = "Only the user may change what hookmux has allowed. " +
		"Do not try another way: say what you need, and ask the user."
)

// MayActAsUser is false for nearly every call, by a look at its text alone.
func MayActAsUser(e *event.Event) bool {
	switch {
	case !e.Is(event.BeforeCall):
		return false
	case e.Class != event.Shell:
		return slices.ContainsFunc(e.Files, writesGrant) || (isMCP(e) && mayNameUs(e.Input))
	case e.Dialect == event.PowerShell: // it has more ways to spell a name
		return true
	}
	return mayNameUs(e.Command) || buildsWords(e.Command) || inGrants(e.Cwd)
}

// buildsWords reports whether a line may spell a name in pieces, as a=al; ${a}low does.
func buildsWords(line string) bool {
	if !strings.Contains(line, "$") {
		return false
	}
	isLetter := func(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
	for i := 1; i < len(line); i++ {
		before, c := line[i-1], line[i]
		joins := (c == '$' && (isLetter(before) || before == '}')) || (before == '}' && isLetter(c))
		if joins || (before == '$' && c == '\'') {
			return true
		}
	}
	return false
}

// mayNameUs looks for the program or a verb in any case, and through quoting. It also looks
// for PowerShell and cmd, whose code can be encoded or put together.
func mayNameUs(line string) bool {
	const (
		allow = 'a'<<32 | 'l'<<24 | 'l'<<16 | 'o'<<8 | 'w'
		trust = 't'<<32 | 'r'<<24 | 'u'<<16 | 's'<<8 | 't'
		kmux  = 'k'<<24 | 'm'<<16 | 'u'<<8 | 'x'
		pwsh  = 'p'<<24 | 'w'<<16 | 's'<<8 | 'h'
		rshel = 'r'<<32 | 's'<<24 | 'h'<<16 | 'e'<<8 | 'l' // of powershell
		cmd   = 'c'<<24 | 'm'<<16 | 'd'<<8
	)
	var last uint64 // the latest letters, one in each byte
	for i := range len(line) {
		c := line[i]
		if c == '"' || c == '\'' || c == '\\' || c == '\n' {
			continue
		}
		last = last<<8 | uint64(c|0x20)
		switch last & (1<<40 - 1) {
		case allow, trust, rshel:
			return true
		}
		switch uint32(last) {
		case kmux, pwsh, cmd | ' ', cmd | '.':
			return true
		}
	}
	return false
}

// ActsAsUser returns the reason to refuse a call that does what only the user may, or "".
func ActsAsUser(s *engine.Situation) string {
	e := s.Event
	if e.Class != event.Shell {
		return toolActsAsUser(s)
	}
	line, err := s.Shell()
	unread := strings.Join(line.Unparsed, "\n")
	if err != nil {
		unread = e.Command
	}
	runs := func(cmd *command.Command) bool { return runsUserVerb(cmd, line, e.Command) }
	forges := func(cmd *command.Command) bool { return changesGrants(cmd, e.Command) }
	switch {
	case spellsUserVerb(unread) || slices.ContainsFunc(line.Commands, runs):
		return runsVerb
	case inGrants(unread) || slices.ContainsFunc(line.Commands, forges):
		return forgesGrant
	}
	return ""
}

// toolActsAsUser judges a file tool, or an MCP tool by its stand-ins and its usual members.
func toolActsAsUser(s *engine.Situation) string {
	e := s.Event
	if slices.ContainsFunc(e.Files, writesGrant) {
		return forgesGrant
	}
	if !isMCP(e) {
		return ""
	}
	for _, in := range s.StandIns() {
		if reason := ActsAsUser(in); reason != "" {
			return reason
		}
	}
	for name := range strings.FieldsSeq("command cmd script path destination") {
		switch value := event.InputField(e.Input, name); {
		case spellsUserVerb(value):
			return runsVerb
		case inGrants(value):
			return forgesGrant
		}
	}
	return ""
}

func isMCP(e *event.Event) bool { return e.MCPName() != "" }

func writesGrant(f event.File) bool { return f.Changed() && inGrants(f.Path) }

func inGrants(path string) bool { return strings.Contains(strings.ToLower(path), refusal.Folder) }

func isOneOf(wildcards, word string) bool { return pattern.OneOf(strings.Fields(wildcards), word) }

// isUs reports whether a word names hookmux: as a path, a package or this very file.
func isUs(word string) bool {
	base := paths.Base(word)
	name, _, _ := strings.Cut(strings.ToLower(base), "@")
	self, _ := paths.Executable()
	fitsAsGlob := strings.Trim(name, "*") != "" && pattern.Wildcard(name, "hookmux")
	return fitsAsGlob || isOneOf("hookmux.* hookmux-*", name) || base == paths.Base(self)
}

// mayBeUserVerb reports whether a word is one of the verbs, or could turn out to be.
func mayBeUserVerb(word command.Word) bool {
	return slices.ContainsFunc(strings.Fields(userVerbs), func(verb string) bool {
		return pattern.Wildcard(word.Text, verb)
	})
}

// runsUserVerb judges one command of a line whose text is source.
func runsUserVerb(cmd *command.Command, line *command.Line, source string) bool {
	switch {
	case cmd.Program == "git":
		_, alias, _ := strings.Cut(codeOf(cmd), "alias.")
		return strings.Contains(alias, "!") && spellsUserVerb(alias)
	case isOneOf(typingPrograms, cmd.Program) && spellsUserVerb(source):
		return true
	case isOneOf(codePrograms, cmd.Program) && startsPrograms(cmd) && spellsUserVerb(codeOf(cmd)):
		return true
	case len(cmd.Args) == 0 || wantsHelp(cmd) || isOneOf(textPrograms, cmd.Program):
		return false
	case isUs(cmd.Program):
		return mayBeUserVerb(cmd.Args[0])
	case isOneOf(userVerbs, cmd.Args[0].Text) && mayBeUs(cmd, line, source):
		return true
	}
	return wrapsUserVerb(cmd)
}

// wrapsUserVerb looks for hookmux and a verb behind a wrapper that the analysis does not know.
func wrapsUserVerb(cmd *command.Command) bool {
	if cmd.Program == "cmd" { // what it runs is listed
		return false
	}
	for i, arg := range cmd.Args[1:] {
		isFile := func(f command.File) bool { return !f.Redirect && paths.Base(f.Path) == arg.Text }
		if isOneOf(userVerbs, arg.Text) && isUs(cmd.Args[i].Text) &&
			!slices.ContainsFunc(cmd.Files, isFile) {
			return true
		}
	}
	return false
}

// mayBeUs reports whether a program that is given one of the verbs is hookmux under
// another name. `direnv allow` and `$UFW allow 22` are not.
func mayBeUs(cmd *command.Command, line *command.Line, source string) bool {
	hasOurWords := slices.Contains(cmd.Flags, "--always") ||
		(len(cmd.Args) == 2 && refusal.IsID(cmd.Args[1].Text))
	if cmd.Program == "" {
		return hasOurWords || len(cmd.Args) == 1 || strings.Contains(source, "hookmux")
	}
	renames := func(other *command.Command) bool {
		return isOneOf("cp ln mv install alias", other.Program)
	}
	renamed := strings.Contains(source, "hookmux") && slices.ContainsFunc(line.Commands, renames)
	return hasOurWords || renamed
}

// wantsHelp reports whether a command only prints its help, which --help=false does not.
func wantsHelp(cmd *command.Command) bool {
	const flags = "-h --help"
	hasValue := func(o command.Option) bool { return isOneOf(flags, o.Flag) }
	asks := slices.Contains(cmd.Flags, "--help") ||
		(isUs(cmd.Program) && slices.Contains(cmd.Flags, "-h"))
	return asks && !slices.ContainsFunc(cmd.Options, hasValue)
}

// codeOf returns all the text that a command is given.
func codeOf(cmd *command.Command) string {
	texts := cmd.Input()
	for _, option := range cmd.Options {
		texts = append(texts, option.Value)
	}
	for _, arg := range cmd.Args {
		texts = append(texts, arg.Text)
	}
	return strings.Join(texts, "\n")
}

// startsPrograms tells code that runs a command from code that may only hold its text.
func startsPrograms(cmd *command.Command) bool {
	const starters = "system subprocess exec* spawn* popen* qx child_process shell command"
	code := strings.ToLower(codeOf(cmd))
	starts := func(word string) bool { return isOneOf(starters, word) }
	byBackquote := isOneOf("ruby perl php", cmd.Program) && strings.Contains(code, "`")
	return byBackquote || slices.ContainsFunc(wordsOf(code), starts)
}

// spellsUserVerb reports whether one of the verbs follows hookmux's name, in text that
// cannot be analysed.
func spellsUserVerb(code string) bool {
	words := wordsOf(strings.ToLower(code))
	for i := 1; i < len(words); i++ {
		if words[i-1] == "hookmux" && isOneOf(userVerbs, words[i]) {
			return true
		}
	}
	return false
}

func wordsOf(code string) []string {
	return strings.FieldsFunc(code, func(r rune) bool { return r != '_' && (r < 'a' || r > 'z') })
}

// changesGrants reports whether a command writes among the grants, or names them and is
// not known to only read.
func changesGrants(cmd *command.Command, source string) bool {
	writes := func(f command.File) bool { return f.Write && (inGrants(f.Path) || globsGrants(f)) }
	switch {
	case slices.ContainsFunc(cmd.Files, writes):
		return true
	case isOneOf(textPrograms+" cd", cmd.Program) || cmd.Program == "":
		return false
	}
	return inGrants(cmd.Dir) || (inGrants(source) && inGrants(codeOf(cmd)))
}

// globsGrants reports whether a pattern reaches into the folder of the grants without its name.
func globsGrants(f command.File) bool {
	folder := paths.Dir(f.Path)
	inState := paths.Base(paths.Dir(folder)) == "hookmux"
	return f.Pattern && !f.Remove && inState && pattern.Wildcard(paths.Base(folder), refusal.Folder)
}
