package process

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/identity"
	"hookmux/internal/script/predict/lex"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// Python is what an interpreter has said of itself, in the surroundings of one process.
type Python struct {
	Version
	Executable string // sys.executable
	Library    string // the folder of the standard library

	// Path is sys.path, without the script's folder or the "" of -c, which come before it
	// unless SafePath is set.
	Path     []string
	SafePath bool
	// OtherFinders says that a module which is not on Path may still be found, as that of an
	// editable install is. Otherwise an import of one surely fails.
	OtherFinders bool
	// Preloaded names, with spaces between, the top-level modules that are built in, frozen or
	// imported before the script starts. No file can hide one of them.
	Preloaded string

	// Stdin and Stdout are an encoding and its error handler, such as "utf-8 strict"
	// or "utf-8 surrogateescape".
	Stdin, Stdout string
	// UTF8 says that open() reads UTF-8 by default, and that names, arguments and
	// variables are decoded so.
	UTF8 bool
	// Altered names the variables that are set, changed or removed before the script starts.
	Altered []string
}

// pythonProbe imports nothing that a project could supply. It runs on any Python 3.
const pythonProbe = `import sys
loaded = set(sys.modules)
safe = sys.path[:1] != ['']
if not safe: del sys.path[0]
import os, codecs, _imp, _locale
def say(name, *values): print(name, *values)
def codec(name): return codecs.lookup(name).name
say('version', '%d.%d.%d' % sys.version_info[:3])
say('implementation', sys.implementation.name)
say('executable', sys.executable)
say('library', os.path.dirname(os.__file__))
say('safe', safe)
for entry in sys.path: say('path', entry)
for finder in sys.meta_path + sys.path_hooks: say('finder', finder.__module__)
frozen = filter(_imp.is_frozen, getattr(sys, 'stdlib_module_names', ()))
say('preloaded', *sorted(n for n in loaded.union(sys.builtin_module_names, frozen) if '.' not in n))
say('stdin', codec(sys.stdin.encoding), sys.stdin.errors)
say('stdout', codec(sys.stdout.encoding), sys.stdout.errors)
say('text', codec(open(os.devnull).encoding), codec(sys.getfilesystemencoding()))
for name in ('sitecustomize', 'usercustomize'):
    if name in loaded: say('custom', sys.modules[name].__file__)
library = (os.path.dirname(os.__file__) + '/', '<frozen ')
for name in loaded:
    file = getattr(sys.modules.get(name), '__dict__', {}).get('__file__') or library[0]
    if not file.startswith(library) or '-packages/' in file: say('imported', file)
for name in 'builtins sys os posixpath io json re shlex fnmatch pathlib subprocess'.split():
    for member, value in list(getattr(sys.modules.get(name), '__dict__', {}).items()):
        file = getattr(getattr(value, '__code__', None), 'co_filename', library[0])
        foreign = not file.startswith(library) or '-packages/' in file
        if foreign and member != 'excepthook': say('replaced', name + '.' + member)
for name in ('stdin', 'stdout', 'stderr'):
    if getattr(sys, name) is not getattr(sys, '__%s__' % name): say('replaced', 'sys.' + name)
if sys.gettrace() or sys.getprofile(): say('replaced', 'the tracer')
if 'site' in loaded:
    site = sys.modules['site']
    for entry in site.getsitepackages(): say('site', entry)
    if site.ENABLE_USER_SITE: say('site', site.getusersitepackages())
for name, value in os.environ.items():
    if name == 'PATH' or name.startswith('PYENV_'): say('variable', name + '=' + value)
say('image', os.path.realpath('/proc/self/exe'))
` + environProbe + `say('end')
`

// harmlessToPython lists the variables that change nothing but what the probe reports.
const harmlessToPython = `PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONSTARTUP PYTHONUTF8
	PYTHONIOENCODING PYTHONPATH PYTHONSAFEPATH PYTHONNOUSERSITE PYTHONUSERBASE PYTHONHASHSEED
	PYTHONPYCACHEPREFIX PYTHONFAULTHANDLER PYTHON_VERSION PYTHON_SHA256 PYTHON_BASIC_REPL
	PYTHON_HISTORY PYTHON_PIP_VERSION PYTHON_SETUPTOOLS_VERSION PYTHON_GET_PIP_URL
	PYTHON_GET_PIP_SHA256 PYTHON_CONFIGURE_OPTS`

// Python identifies the running program as CPython 3.7 or later, started with some options
// such as -I. It gives up if a variable, a .pth file or a sitecustomize speaks, replaces a
// part of the library, or looks at which script is run. If the
// program is a shim of pyenv, the process gets the variables that the shim would add.
func (p *Process) Python(options ...string) *Python {
	p.CheckPrefix("PYTHON", harmlessToPython)
	for _, starter := range [...]string{"COVERAGE_PROCESS_", "COV_CORE_"} {
		p.CheckPrefix(starter, "") // the .pth files of coverage wait for these
	}
	reads := []string{"PYTHON", "HOME=", "LANG=", "LC_", "NIX_PYTHON", "__PYVENV", "LD_LIBRARY_PATH="}
	pyenv := p.PyenvRoot()
	if (!p.Program.Native && pyenv == "") || paths.Base(p.Program.Found) != p.Name {
		GiveUp("runs", p.Program.Found+", which may not be the usual Python 3")
	}
	if pyenv != "" {
		reads = append(reads, "PATH=", "PYENV_")
	}
	q := p.question(append(slices.Clip(options), "-c", pythonProbe), reads...)
	if _, set := p.Getenv("PYTHONPATH"); set || pyenv != "" {
		q.Context = append(q.Context, p.Logical(p.Simulation, p.Environ()))
	}
	q.Read = func(reply identity.Reply) identity.Answer { return p.readPython(reply, q.Env, pyenv) }
	said := p.answer(q)
	if pyenv != "" {
		p.Environment = slices.Concat(p.Environ(), said.all("variable"))
	}
	return &Python{
		Version:      parseVersion(said.get("version")),
		Executable:   said.get("executable"),
		Library:      said.get("library"),
		Path:         said.all("path"),
		SafePath:     said.get("safe") == "True",
		OtherFinders: said.get("others") == "true",
		Preloaded:    said.get("preloaded"),
		Stdin:        said.get("stdin"),
		Stdout:       said.get("stdout"),
		UTF8:         said.get("text") == "utf-8 utf-8",
		Altered:      said.all("altered"),
	}
}

// PyenvRoot returns the folder of pyenv if the program is one of its shims, and otherwise "".
func (p *Process) PyenvRoot() string {
	shim := p.Program
	root, inShims := strings.CutSuffix(shim.Path, "/shims/"+p.Name)
	if shim.Native || !inShims {
		return ""
	}
	text := disk.Slice(shim.Path, 0, 2<<10)
	generated := strings.HasPrefix(text, "#!/usr/bin/env bash\nset -e\n") &&
		strings.HasSuffix(text, "/pyenv\" exec \"$program\" \"$@\"\n") &&
		strings.Contains(text, "\nexport PYENV_ROOT=\""+root+"\"\n")
	if !generated || p.Functions != nil {
		GiveUp("runs", shim.Found+", which may not be the usual Python 3")
	}
	return root
}

// pyenvFiles lists the files by which pyenv chooses a version.
func (p *Process) pyenvFiles(root string) []string {
	files := []string{root + "/version", root + "/versions"}
	for _, start := range slices.Compact([]string{p.PWD, disk.Resolve(p.Dir)}) {
		for dir := range paths.Upward(start) {
			files = append(files, paths.Join(dir, ".python-version"))
		}
	}
	return files
}

func (p *Process) readPython(
	reply identity.Reply, given Variables, pyenv string,
) (answer identity.Answer) {
	said, quiet := described(reply)
	executable := said.get("executable")
	if pyenv != "" {
		answer.Files = p.pyenvFiles(pyenv)
	} else {
		said = facts(said.without("variable"))
	}
	bin := paths.Dir(executable)
	answer.Files = append(answer.Files, executable, bin+"/pyvenv.cfg", paths.Dir(bin)+"/pyvenv.cfg")
	files, speaker := pythonStartUp(said)
	answer.Files = append(answer.Files, files...)

	// Apple's python3 starts that of the developer tools. Any other go-between may choose anew.
	apples := !GNU && paths.Dir(p.Program.Path) == "/usr/bin"
	direct := apples || disk.Resolve(executable) == p.Program.Path ||
		said.get("image") == p.Program.Path // Nix gives the name of its wrapper as the executable
	usual := said.get("implementation") == "cpython" && parseVersion(said.get("version")).AtLeast(3, 7)
	switch {
	case !quiet:
		answer.Doubt = "does not start quietly as a Python 3"
		answer.Passing = true
	case !usual || (!direct && pyenv == ""):
		answer.Doubt = "may not be the usual Python 3"
	case speaker != "":
		answer.Doubt = "runs " + speaker + " before the script"
	case said.get("replaced") != "":
		answer.Doubt = "replaces " + said.get("replaced") + " before the script"
	default:
		answer.Facts = said.without(
			"finder", "site", "custom", "imported", "implementation", "image", "has", "end")
		for _, name := range alteredVariables(said, given) {
			answer.Facts += "altered " + name + "\n"
		}
		const ordinary = `_frozen_importlib _frozen_importlib_external zipimport
			_distutils_hack _virtualenv`
		other := func(finder string) bool { return !lex.Listed(finder, ordinary) }
		if slices.ContainsFunc(said.all("finder"), other) {
			answer.Facts += "others true"
		}
	}
	return answer
}
