package command

import (
	"encoding/base64"
	"encoding/binary"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"hookmux/internal/sys/paths"
)

// What the readers of PowerShell and cmd share, and how those two shells are started.
//
// Their own commands are told in the terms of Unix. Remove-Item -Recurse is listed as it
// is, and then as a wrapper of its twin, rm -r. So a rule is written once for all shells.

// Words makes fields of a list that is separated by spaces.
func Words(list string) (words []Field) {
	for text := range strings.FieldsSeq(list) {
		words = append(words, Field{Text: text})
	}
	return words
}

// SplitWords cuts a command line of Windows at the blanks that are not in quotes.
func SplitWords(line Field) (words []Field) {
	quoted := false
	start := 0
	for i := range len(line.Text) + 1 {
		if i < len(line.Text) && (quoted || (line.Text[i] != ' ' && line.Text[i] != '\t')) {
			quoted = quoted != (line.Text[i] == '"')
			continue
		}
		if i > start {
			words = append(words, line.With(strings.ReplaceAll(line.Text[start:i], `"`, "")))
		}
		start = i + 1
	}
	return words
}

// Builtin lists a command that a shell carries out itself.
func (a *Analysis) Builtin(name string, flags []string, operands []Field) *Command {
	a.Plain = false
	a.Spend((len(flags) + len(operands)) * WordCost)
	c := a.Add(name)
	c.Flags = flags
	c.builtin = true
	for _, w := range operands {
		c.Args = append(c.Args, w.public())
		c.Unknown = c.Unknown || w.isUnknown()
	}
	return c
}

// Like lists the twin of a command, and returns it. The twin's first words are in head.
func (a *Analysis) Like(c *Command, head string, rest ...Field) *Command {
	outer := a.Frame
	a.Parent = c
	a.Through(c.Program)
	a.Guessed = false
	twin := a.Run(append(Words(head), rest...))
	a.Frame = outer
	if Listed("rm tee", twin.Program) { // for the rules that name a cmdlet with its files
		c.Files = append(c.Files, twin.Files...)
	}
	return twin
}

// ListVariables lists the twins of a command that prints the variables of the environment
// whose names fit some wildcards. It returns the last of them.
func (a *Analysis) ListVariables(c *Command, wildcards string) *Command {
	all := a.Like(c, "printenv")
	if strings.Trim(wildcards, "*") == "" {
		return all
	}
	all.PipesTo = a.Like(c, "grep -i -E -e", Field{Text: NamesLike(wildcards)})
	return all.PipesTo
}

// NamesLike returns the regular expression for the lines NAME=VALUE whose names fit wildcards.
func NamesLike(wildcards string) string {
	return "^" + strings.ReplaceAll(regexp.QuoteMeta(wildcards), `\*`, "[^=]*") + "="
}

// Launch is Run for a program that PowerShell or cmd starts. There a program's name has
// no letter case, and paths have backslashes.
func (a *Analysis) Launch(words []Field) *Command {
	words = slices.Clone(words)
	words[0].Text = a.WindowsPath(words[0].Text)
	if lower := strings.ToLower(words[0].Text); programNamed(lower) != &anyProgram {
		words[0].Text = lower
	}
	row := programNamed(programName(words[0].Text))
	if row.kind != windowsProgram && row.kind != shell {
		for i, w := range words[1:] {
			a.Spend(len(w.Text))
			flag, text := "", w.Text
			if at := strings.IndexByte(text, '=') + 1; isFlag(text) {
				flag, text = text[:at], text[at:]
			}
			if isWindowsPath(text) {
				words[1+i].Text = flag + a.WindowsPath(text)
			}
		}
	}
	a.Guessed = false
	return a.Run(words)
}

// Evaluate analyses code that a builtin runs in the present shell.
func (a *Analysis) Evaluate(c *Command, code Stream) {
	a.Descend()
	outer := a.Frame
	a.Parent = c
	a.Through(c.Program)
	a.execute(&invocation{Command: c}, code)
	a.Frame = outer
	a.Ascend()
}

// Print adds a line to the standard output, if anything on the line reads that.
func (a *Analysis) Print(line Field) {
	if a.Stdout != nil {
		a.Stdout.earlier = a.Union(a.Stdout.earlier, line.From)
		a.print(line.Text + "\n")
	}
}

// Redirected returns the file that a redirect opens, unless it names none.
func (a *Analysis) Redirected(name string, write, appends bool) []File {
	name = a.WindowsPath(name)
	if name == "" || IsDevice(name) || a.Remote {
		return nil
	}
	file := a.File(a.Dir, name)
	file.Write = write
	file.Append = appends
	file.Redirect = true
	return []File{file}
}

// GiveUp notes code of PowerShell or cmd that does not parse. An alias can hide what it
// names, so it is Opaque, unless the fault may lie in a part that cannot be known.
func (a *Analysis) GiveUp(code string) {
	a.Unparsed = append(a.Unparsed, Display(code))
	a.Opaque = a.Opaque || (!IsUnknown(code) && !a.SecondHand())
}

// startCmd follows cmd /c. Git Bash needs //c for it.
func (a *Analysis) startCmd(in *invocation) {
	for i, w := range in.words[1:] {
		for rest := w.Text; strings.HasPrefix(rest, "/"); {
			rest = strings.TrimLeft(rest, "/")
			if rest == "" || strings.IndexByte("cCkKrR", rest[0]) < 0 {
				_, next, more := strings.Cut(rest, "/")
				if rest = ""; more {
					rest = "/" + next
				}
				continue
			}
			words := in.words[i+2:]
			if attached := strings.TrimSpace(rest[1:]); attached != "" {
				words = slices.Concat([]Field{w.With(attached)}, words)
			}
			a.spawn(in, a.commandLine(words), nil)
			return
		}
	}
	a.spawn(in, a.drain(), nil)
}

// commandLine returns the code that cmd finds in its words. They reach it as one line, with
// quotes around those that hold a space. If it starts with one, the first and last are dropped.
func (a *Analysis) commandLine(words []Field) Stream {
	if len(words) == 1 && !strings.HasPrefix(words[0].Text, `"`) {
		return a.Concat(words)
	}
	words = slices.Clone(words)
	for i, w := range words {
		if w.Text == "" || (strings.ContainsAny(w.Text, " \t") && !strings.Contains(w.Text, `"`)) {
			words[i].Text = `"` + w.Text + `"`
		}
	}
	line := a.Concat(words)
	if rest, quoted := strings.CutPrefix(line.Text, `"`); quoted {
		first, _, _ := strings.Cut(rest, `"`)
		isProgram := len(first) > 3 && paths.HasDrive(first)
		if last := strings.LastIndexByte(rest, '"'); last >= 0 && !isProgram {
			line.Text = rest[:last] + rest[last+1:]
		}
	}
	return line
}

// powerShellValues are the options of pwsh and powershell that take a value, cut as short
// as they may be, and then in full.
const powerShellValues = "ex:executionpolicy ep:ep w:windowstyle o:outputformat of:of " +
	"inp:inputformat if:if config:configurationname config:configurationfile settings:settingsfile " +
	"cus:custompipename psc:psconsolefile v:version encodeda:encodedarguments ea:ea"

// startPowerShell follows pwsh and powershell. Their options have no letter case, and may
// be cut short.
func (a *Analysis) startPowerShell(in *invocation) {
	for words := in.words[1:]; len(words) > 0; words = words[1:] {
		text := strings.ToLower(words[0].Text)
		name := strings.TrimLeft(text, "-/")
		is := func(forms string) bool {
			short, full, _ := strings.Cut(forms, ":")
			return strings.HasPrefix(name, short) && strings.HasPrefix(full, name)
		}
		rest := words[1:]
		switch isOption := name != text && !strings.ContainsAny(name, "/. "); {
		case !isOption && (strings.HasSuffix(text, ".ps1") || words[0].Pipe != nil):
			a.startScript(in, words)
		case !isOption:
			a.spawn(in, a.Concat(words), nil)
		case is("h:help") || name == "?":
		case len(rest) == 0 && is("v:version"):
		case len(rest) == 0 || rest[0].Text == "-":
			continue
		case is("c:command"):
			a.spawn(in, a.Concat(rest), nil)
		case is("cwa:cwa") || is("commandw:commandwithargs"):
			a.spawn(in, a.Concat(rest[:1]), rest)
		case is("e:encodedcommand") || name == "ec":
			a.spawn(in, Stream{Text: decodeCommand(rest[0].Text), From: rest[0].From}, nil)
		case is("f:file"):
			a.startScript(in, rest)
		case is("wo:workingdirectory") || name == "wd":
			in.dir = Resolve(in.dir, a.WindowsPath(rest[0].Text))
			words = rest
			continue
		default:
			if slices.ContainsFunc(strings.Fields(powerShellValues), is) {
				words = rest
			}
			continue
		}
		return
	}
	a.spawn(in, a.drain(), nil)
}

// startScript follows pwsh -File, given the script and its arguments.
func (a *Analysis) startScript(in *invocation, words []Field) {
	if script, ok := a.scriptIn(words); ok {
		a.spawn(in, script, words)
		return
	}
	name := a.WindowsPath(words[0].Text)
	params := slices.Concat([]Field{words[0].With(name)}, words[1:])
	a.use(in, name, read)
	a.runFile(in, PowerShell, Resolve(in.dir, name), params)
	a.print(Unknown)
}

// decodeCommand returns the code in -EncodedCommand, which is UTF-16 in base64.
func decodeCommand(encoded string) string {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(encoded), ""))
	if err != nil {
		return Unknown
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}
