package child

import (
	"errors"
	"fmt"
	"strings"

	"hookmux/internal/sys/paths"
)

// This file is what Windows needs to start a program. It calls no system, so it is
// tested on all of them.

// BashVariable is the variable in which a host's users say where Git Bash is. The host sets it.
var BashVariable string

// gitBash looks for Git's bash at named, and then where it is installed. The bash on PATH
// may be WSL's.
func gitBash(named string, lookPath func(string) string, isFile func(string) bool) (string, bool) {
	const usual = "C:/Program Files/Git/bin/bash.exe"
	for _, path := range [...]string{named, usual, "C:/Program Files (x86)/Git/bin/bash.exe"} {
		if path != "" && isFile(path) {
			return path, true
		}
	}
	if git := lookPath("git"); git != "" {
		for _, way := range [...]string{"../../bin/bash.exe", "../../../bin/bash.exe"} {
			if path := paths.Join(git, way); isFile(path) {
				return path, true
			}
		}
	}
	return usual, false
}

var errTooLong = errors.New("the arguments are too long for a batch file")

// commandLine returns the one string in which Windows passes arguments, for a program
// that does not split it the usual way. For the others it returns "".
func commandLine(program string, args []string) (string, error) {
	name := strings.ToLower(program[strings.LastIndexAny(program, `\/`)+1:])
	switch {
	case strings.HasSuffix(name, ".cmd"), strings.HasSuffix(name, ".bat"):
		return batchLine(program, args)
	case name == "bash.exe", name == "sh.exe": // they expand wildcards and ' outside quotes
		line := `"` + program + `"`
		for _, arg := range args {
			line += ` "` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(arg) + `"`
		}
		return line, nil
	}
	return "", nil
}

// batchLine quotes for cmd, which reads the arguments of a batch file, such as those that
// npm puts in node_modules/.bin, as part of a command.
func batchLine(program string, args []string) (string, error) {
	const longest = 7500 // of cmd's 8191, the file needs some for the command that it runs
	line := `"` + strings.ReplaceAll(program, "/", `\`) + `"`
	for _, arg := range args {
		if strings.ContainsAny(arg, "%\"\r\n") {
			return "", fmt.Errorf("cmd would change the argument %q of %s", arg, program)
		}
		if arg == "" || strings.ContainsAny(arg, " \t&|<>^(),;=!") {
			// The program behind the file would take a last backslash for an escape.
			arg = `"` + arg + arg[len(strings.TrimRight(arg, `\`)):] + `"`
		}
		line += " " + arg
	}
	if len(line) > longest {
		return "", errTooLong
	}
	return line, nil
}
