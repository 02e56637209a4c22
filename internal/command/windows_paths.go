package command

import (
	"cmp"
	"strings"

	"hookmux/internal/sys/paths"
)

// WindowsPath gives the form of package paths to a path as PowerShell, cmd or a program
// of Windows spells it. It is the one conversion that their readers use.
func (a *Analysis) WindowsPath(spelt string) string {
	dir := a.Dir
	if !paths.HasDrive(dir) {
		dir = a.Place.Dir
	}
	return windowsPath(spelt, dir)
}

// windowsPath converts a path that is spelt in dir. Where dir is on no drive, only WSL
// can reach one, and has it below /mnt.
func windowsPath(spelt, dir string) string {
	slashed := strings.ReplaceAll(spelt, `\`, "/")
	if rest, prefixed := strings.CutPrefix(slashed, "//"+question+"/"); prefixed { // no wildcard
		spelt = "//?/" + rest
	}
	p := paths.WindowsForm(spelt)
	onWindows := paths.HasDrive(dir)
	rooted := strings.HasPrefix(slashed, "/") && !strings.HasPrefix(slashed, "//")
	switch {
	case strings.EqualFold(strings.TrimPrefix(p, "//./"), "nul"):
		return "/dev/null"
	case rooted && (!onWindows || IsDevice(slashed)):
		return slashed
	case rooted && !paths.HasDrive(p):
		return dir[:2] + p
	case !paths.HasDrive(p):
		return p
	}
	rest, fromTop := strings.CutPrefix(p[2:], "/")
	switch {
	case !onWindows:
		return "/mnt/" + strings.ToLower(p[:1]) + "/" + rest
	case !fromTop && strings.EqualFold(p[:1], dir[:1]): // C:a starts where the shell is on C:
		return cmp.Or(rest, ".")
	}
	return p[:2] + "/" + rest
}

// isWindowsPath reports whether a word for some program is a path with backslashes, and
// not a message, a query or a regular expression.
func isWindowsPath(text string) bool {
	switch {
	case strings.ContainsAny(text, "\n\"|{}^;"):
		return false
	case paths.HasDrive(text) && len(text) > 2 && (text[2] == '\\' || text[2] == '/'):
		return true
	case !strings.Contains(text, `\`):
		return false
	case text[0] == '\\':
		return text == `\` || strings.HasPrefix(text, `\\`)
	}
	return strings.IndexByte("./", text[0]) >= 0 || !strings.ContainsAny(text, " ()[+$")
}

// Operand returns a path as a word that no program takes for a flag.
func (a *Analysis) Operand(spelt Field) Field {
	text := a.WindowsPath(spelt.Text)
	if strings.HasPrefix(text, "-") {
		text = "./" + text
	}
	return spelt.With(text)
}

// Wildcards marks the wildcards in a path of Windows, where *.* is every name.
func Wildcards(text string) string {
	if dir, all := strings.CutSuffix(text, "*.*"); all {
		text = dir + "*"
	}
	return Wild(text)
}

// Narrowed returns a pattern of whose matches a test takes only some.
func Narrowed(pattern string) string { return strings.ReplaceAll(pattern, Star, picked) }

// Environment returns a variable of the environment, whose name Windows takes in any
// letter case. The folders that Windows names are taken to be where they usually are.
func (a *Analysis) Environment(name string) []Field {
	upper := strings.ToUpper(name)
	if values, known := a.Variable(upper); known {
		return values
	}
	if values, known := a.Variable(name); known {
		return values
	}
	home := a.Scalar("HOME")
	text := Unknown
	switch upper {
	case "USERPROFILE":
		text = home
	case "HOMEDRIVE", "SYSTEMDRIVE":
		text = "C:"
		if upper == "HOMEDRIVE" && !paths.HasDrive(home) {
			text = ""
		}
	case "HOMEPATH":
		text = home
		if paths.HasDrive(home) {
			text = home[2:]
		}
	case "USERNAME":
		text = a.Scalar("USER")
	case "APPDATA":
		text = home + "/AppData/Roaming"
	case "LOCALAPPDATA":
		text = home + "/AppData/Local"
	case "TEMP", "TMP":
		text = a.Scalar("TMPDIR")
		if paths.HasDrive(home) {
			text = home + "/AppData/Local/Temp"
		}
	case "SYSTEMROOT", "WINDIR":
		text = "C:/Windows"
	case "PROGRAMFILES":
		text = "C:/Program Files"
	case "PROGRAMDATA":
		text = "C:/ProgramData"
	case "COMSPEC":
		text = "cmd.exe"
	}
	return []Field{{Text: text}}
}

// SetEnvironment exports a variable, which Environment then finds in any letter case.
func (a *Analysis) SetEnvironment(name string, values ...Field) {
	a.Export(name, values...)
	if upper := strings.ToUpper(name); upper != name {
		a.Export(upper, values...)
	}
}
