package predict

import (
	"encoding/binary"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/script/predict/sim"
	"hookmux/internal/sys/disk"
)

// maxArgument is below the size at which the kernel refuses an argument or a variable.
const maxArgument = 100 << 10

// checkEnvironment gives up on an inherited variable that changes what the models assume.
func (s *shell) checkEnvironment() {
	for _, entry := range s.inherited {
		name, value, _ := strings.Cut(entry, "=")
		if function, imported := strings.CutPrefix(name, "BASH_FUNC_"); imported {
			s.noteImported(strings.TrimSuffix(function, "%%"), value)
		} else {
			checkVariable(name, value)
		}
	}
}

// noteImported records an exported function, which matters only if it is called or cannot be imported.
// Whether it gets through to bash depends on the shells before it, so it is never followed.
func (s *shell) noteImported(name, definition string) {
	importer := shell{run: s.run, dialect: bash}
	braced := strings.HasPrefix(definition, "() {") && strings.HasSuffix(definition, "}")
	if !braced || name == "command_not_found_handle" {
		sim.GiveUp("runs with the function", name, "in its environment")
	}
	stmts := importer.parse(&source{"$BASH_FUNC_" + name, name + definition})
	if _, declares := stmts[0].Cmd.(*syntax.FuncDecl); !declares || len(stmts) > 1 {
		sim.GiveUp("runs with the function", name, "in its environment")
	}
	s.imported, s.at = append(s.imported, name), Prediction{}
}

func (s *shell) checkNotImported(name string) {
	if slices.Contains(s.imported, name) {
		sim.GiveUp("runs", name+", which is also a function in its environment")
	}
}

func checkVariable(name, value string) {
	switch name {
	case "POSIXLY_CORRECT", "POSIX_PEDANTIC", "SHELLOPTS", "BASHOPTS", "_POSIX2_VERSION":
	case "BASH_ENV", "BASH_COMPAT", "BASH_XTRACEFD", "BASH_ARGV0", "EXECIGNORE", "FUNCNEST", "GLOBIGNORE", "TMOUT",
		"GREP_OPTIONS", "GREP_COLOR", "JQ_COLORS", "LD_PRELOAD", "LD_AUDIT", "LD_DEBUG", "LOCPATH",
		"DYLD_INSERT_LIBRARIES":
		if value == "" {
			return
		}
	case "SHLVL":
		if level, ok := sim.Integer(value); ok && level < 900 { // bash warns at 1000
			return
		}
	default:
		if !locale(name) || plainLocale(value) {
			return
		}
	}
	sim.GiveUp("runs with", name, "set")
}

// locale reports whether a variable decides how text is read.
func locale(name string) bool {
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
	return unicode && !sim.Listed(language, "tr az crh tt ku et lv lt") // for their i, or their place for z or y
}

// checkBashStart gives up if bash would do anything before it reads its script.
func (s *shell) checkBashStart(inline bool) {
	if name, _ := s.getenv("LC_ALL"); !localeInstalled(name) {
		s.Complain("runs with LC_ALL set to a locale that may be missing")
	}
	_, remote := s.inheritedValue("SSH_CLIENT")
	level, _ := s.inheritedValue("SHLVL")
	if inline && remote && (level == "" || level == "0") {
		sim.GiveUp("starts a bash that may read ~/.bashrc")
	}
}

func localeInstalled(name string) bool {
	if name == "" || name == "C" || name == "POSIX" {
		return true
	}
	if !sim.GNU {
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
	offset, size := binary.NativeEndian.Uint32(header[20:]), binary.NativeEndian.Uint32(header[24:])
	return strings.Contains("\x00"+disk.Slice(archive, int64(offset), int(min(size, 1<<16))), "\x00"+name+"\x00")
}

// checkPrefix gives up if any exported variable starts with prefix, other than the harmless ones.
func (s *shell) checkPrefix(prefix, harmless string) {
	for _, entry := range s.environment() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, prefix) && !sim.Listed(name, harmless) {
			sim.GiveUp("runs with", name, "set")
		}
	}
}

// checkSize gives up if the kernel might refuse to start a program with so much text.
func (s *shell) checkSize(argv []string) {
	size := 0
	for _, arg := range argv {
		size += len(arg) + 16
	}
	for _, v := range s.variables {
		if v.exported && len(v.items) > 0 {
			size += len(v.items[0])
		}
	}
	if size > maxArgument {
		sim.GiveUp("gives", argv[0], "more text than may fit")
	}
}
