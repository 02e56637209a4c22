package oneliner

import (
	"os"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// pythonModules are those that importing json, os, re and sys loads, in any supported version.
const pythonModules = `json re os enum types operator functools collections keyword reprlib
	copyreg itertools abc stat codecs heapq posixpath genericpath linecache warnings sre_compile
	sre_parse sre_constants _json _sre _collections _collections_abc _functools _operator _heapq
	_locale`

// checkPython gives up unless a program is an ordinary Python 3 that will load its own library.
func checkPython(p *process.Process) {
	found := p.Program
	if !found.Native {
		found = pyenvChoice(p)
	}
	dir, version := paths.Split(found.Path)
	minor, _ := lex.Integer(strings.TrimPrefix(version, "python3."))
	installed := minor >= 7 && disk.Exists(dir+"../lib/"+version+"/json/decoder.py")
	if !found.Native || !installed {
		process.GiveUp("runs", found.Path+", which may not be the usual Python 3")
	}
	harmless := "PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHON_VERSION PYTHON_SHA256 PYTHONSTARTUP"
	if mode, _ := p.Getenv("PYTHONUTF8"); mode == "1" {
		harmless += " PYTHONUTF8"
	}
	encoding, _ := p.Getenv("PYTHONIOENCODING")
	if lex.Listed(strings.ToLower(encoding), "utf-8 utf8") {
		harmless += " PYTHONIOENCODING"
	}
	p.CheckPrefix("PYTHON", harmless)
	p.Machine.Once("python in "+p.Dir, func() { checkNoImpostor(p) })
}

// checkNoImpostor looks at the working directory, which with -c comes before the library.
func checkNoImpostor(p *process.Process) {
	entries, err := os.ReadDir(p.Dir)
	if err != nil {
		process.GiveUp("cannot look at", p.Dir)
	}
	p.Spend(process.LookCost + 256*len(entries))
	for _, entry := range entries {
		module, suffix, _ := strings.Cut(entry.Name(), ".")
		if !lex.Listed(module, pythonModules) {
			continue
		}
		marker := p.Dir + "/" + module + "/__init__.py"
		loadable := suffix == "py" || suffix == "pyc" || strings.HasSuffix(suffix, "so")
		if loadable || disk.Exists(marker) || disk.Exists(marker+"c") {
			process.GiveUp("runs Python beside", entry.Name()+", which hides a module of its library")
		}
	}
}

// pyenvChoice returns the interpreter that one of pyenv's shims would start.
func pyenvChoice(p *process.Process) process.Program {
	shim := p.Program
	root, inShims := strings.CutSuffix(shim.Path, "/shims/"+p.Name)
	generated := strings.HasPrefix(shim.Head, "#!/usr/bin/env bash\nset -e\n") &&
		strings.HasSuffix(shim.Head, "/pyenv\" exec \"$program\" \"$@\"\n") &&
		strings.Contains(shim.Head, "\nexport PYENV_ROOT=\""+root+"\"\n")
	if !inShims || !generated || p.Functions != nil || p.LookPath("bash") == "" {
		return shim
	}
	p.CheckPrefix("PYENV_", "PYENV_ROOT PYENV_SHELL PYENV_VERSION PYENV_VIRTUALENV_INIT")
	p.CheckLocale()
	version, _ := p.Getenv("PYENV_VERSION")
	for dir := range paths.Upward(p.Logical(p.Environ())) {
		if version != "" {
			break
		}
		p.Spend(process.LookCost)
		text, exists := process.ReadFile(p.Budget, paths.Join(dir, ".python-version"))
		if !exists && paths.IsRoot(dir) {
			text, exists = process.ReadFile(p.Budget, root+"/version")
		}
		if version = strings.TrimSuffix(text, "\n"); exists {
			break
		}
	}
	chosen := root + "/versions/" + version + "/bin/" + p.Name
	if version == "" || strings.Trim(version, "0123456789.") != "" || !p.Executable(p.Dir, chosen) {
		return shim
	}
	return p.Inspect(chosen)
}
