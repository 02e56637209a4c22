package settings

import "strings"

// On Windows without Git Bash, Claude Code gives a hook's line to PowerShell. So that one
// settings file serves a whole team, the line has a part for each shell:
//
//	set \'' <#'; FOR SH #>; FOR POWERSHELL
//
// To sh the <# is quoted, and all from the #> on is a comment. To PowerShell a backslash
// escapes nothing, so <# starts a comment that #> ends. Each shell's set only names a value.
// The second part keeps to what Windows PowerShell 5.1 has.
const (
	bothStart  = `set \'' <#'; `
	bothMiddle = " #>; "
)

// both returns a line with a part for each shell, if the host needs that and the first
// part can stand in a comment.
func (l *Layout) both(sh, powerShell string) string {
	if !l.PowerShell || strings.Contains(sh, "#>") || strings.Contains(sh, "\n") {
		return sh
	}
	return bothStart + sh + bothMiddle + powerShell
}

// shPart is the reverse of both. Any other line is all for sh.
func shPart(line string) string {
	rest, starts := strings.CutPrefix(line, bothStart)
	if sh, _, found := strings.Cut(rest, bothMiddle); starts && found && !strings.Contains(rest, "\n") {
		return sh
	}
	return line
}

// Line is a command in the language of each shell that a host may give it to.
type Line struct{ Sh, PowerShell string }

// TryInPowerShell returns a command that exits as a program does, and goes on only if that
// cannot be started.
func TryInPowerShell(program, arguments string) string {
	return "try { & " + program + arguments + "; exit $LASTEXITCODE } catch {}"
}

// quoteForPowerShell returns a word as literal text. Curly quotes end it as plain ones do.
func quoteForPowerShell(word string) string {
	for _, quote := range "'‘’‚‛" {
		word = strings.ReplaceAll(word, string(quote), string(quote)+string(quote))
	}
	return "'" + word + "'"
}

// searchInPowerShell is searchLine for PowerShell, with the packaged binary as $exe.
func (l *Layout) searchInPowerShell(command string) string {
	return `$dir = $env:` + l.ProjectVariable + `; while ($dir) { ` +
		`foreach ($way in '.', '` + pnpmWay + `') { foreach ($package in Get-ChildItem ` +
		`-LiteralPath ($dir + '/node_modules/' + $way + '/@hookmux') -Filter win32-* -ErrorAction Ignore) { ` +
		`$exe = $package.FullName + '/hookmux.exe'; ` +
		`if (Test-Path -LiteralPath $exe) { ` + command + ` } } }; ` +
		`$dir = $dir -replace '[\\/]?[^\\/]*$' }`
}
