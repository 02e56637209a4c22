package process

import (
	"encoding/binary"
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/sys/disk"
)

// Environment is the variables that a process was given. A shell is the Environment
// of its children, so that a variable is worked out only if one of them reads it.
type Environment interface {
	Getenv(name string) (value string, set bool)
	Environ() Variables
	// AddedBytes is the size of the values that the parent has exported itself.
	AddedBytes() int
}

// Variables is an Environment of NAME=value entries. Of two with one name, the later counts.
type Variables []string

// Getenv returns one variable.
func (v Variables) Getenv(name string) (value string, set bool) {
	for _, entry := range slices.Backward(v) {
		if len(entry) > len(name) && entry[len(name)] == '=' && entry[:len(name)] == name {
			return entry[len(name)+1:], true
		}
	}
	return "", false
}

// Environ returns all of them.
func (v Variables) Environ() Variables { return v }

// AddedBytes is 0, since the kernel has accepted these variables once.
func (v Variables) AddedBytes() int { return 0 }

// CheckVariable gives up on a variable that changes what the evaluators assume.
func CheckVariable(name, value string) {
	switch name {
	case "POSIXLY_CORRECT", "POSIX_PEDANTIC", "SHELLOPTS", "BASHOPTS", "_POSIX2_VERSION":
	case "BASH_ENV", "BASH_COMPAT", "BASH_XTRACEFD", "BASH_ARGV0", "EXECIGNORE", "FUNCNEST",
		"GLOBIGNORE", "TMOUT", "GREP_OPTIONS", "GREP_COLOR", "JQ_COLORS",
		"LD_PRELOAD", "LD_AUDIT", "LD_DEBUG", "LOCPATH", "DYLD_INSERT_LIBRARIES":
		if value == "" {
			return
		}
	case "OPTIND": // dash does not start with one that is no number
		if value == "1" {
			return
		}
	case "SHLVL":
		if level, ok := lex.Integer(value); ok && level < 900 { // bash warns at 1000
			return
		}
	default:
		if !SetsLocale(name) || plainLocale(value) {
			return
		}
	}
	GiveUp("runs with", name, "set")
}

// SetsLocale reports whether a variable decides how text is read.
func SetsLocale(name string) bool {
	return name == "LANG" || name == "LC_ALL" || name == "LC_CTYPE" || name == "LC_COLLATE" ||
		name == "LC_MESSAGES" || name == "LC_NUMERIC" || name == "LC_TIME"
}

// plainLocale reports whether a locale reads text as bytes or as UTF-8, and has the usual alphabet.
func plainLocale(name string) bool {
	if name == "" || name == "C" || name == "POSIX" || name == "UTF-8" {
		return true
	}
	language, encoding, _ := strings.Cut(name, ".")
	language, _, _ = strings.Cut(language, "_")
	unicode := strings.EqualFold(encoding, "UTF-8") || strings.EqualFold(encoding, "utf8")
	// Many others have their own i, another place for z or y, or pairs such as ch that are one letter.
	const usual = "C en de fr es it pt nl pl ro ru uk bg el he id ja ko zh"
	return unicode && lex.Listed(language, usual)
}

// CheckLocale complains, as bash does when it starts, if LC_ALL names a locale that may be missing.
func (p *Process) CheckLocale() {
	if name, _ := p.Getenv("LC_ALL"); !LocaleInstalled(name) {
		p.Complain("runs with LC_ALL set to a locale that may be missing")
	}
}

// LocaleInstalled reports whether the machine surely has a locale.
func LocaleInstalled(name string) bool {
	if name == "" || name == "C" || name == "POSIX" {
		return true
	}
	if !GNU {
		return disk.Exists("/usr/share/locale/" + name + "/LC_COLLATE")
	}
	language, _, _ := strings.Cut(name, ".")
	name = language + ".utf8"
	if disk.Exists("/usr/lib/locale/" + name + "/LC_CTYPE") {
		return true
	}
	// The sixth and seventh words of glibc's archive give the place and size of its list of names.
	const archive, headerSize = "/usr/lib/locale/locale-archive", 28
	header := []byte(disk.Slice(archive, 0, headerSize))
	if len(header) < headerSize {
		return false
	}
	offset := binary.NativeEndian.Uint32(header[20:])
	size := binary.NativeEndian.Uint32(header[24:])
	names := disk.Slice(archive, int64(offset), int(min(size, 1<<16)))
	return strings.Contains("\x00"+names, "\x00"+name+"\x00")
}

// CheckPrefix gives up if any exported variable starts with prefix, other than the harmless ones.
func (p *Process) CheckPrefix(prefix, harmless string) {
	for _, entry := range p.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if strings.HasPrefix(name, prefix) && !lex.Listed(name, harmless) {
			GiveUp("runs with", name, "set")
		}
	}
}
