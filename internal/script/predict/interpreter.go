package predict

import (
	"os"
	"path/filepath"
	"strings"

	"hookmux/internal/script/predict/sim"
	"hookmux/internal/sys/disk"
)

// pythonModules are those that importing json, os, re and sys loads, in any supported version.
const pythonModules = `json re os enum types operator functools collections keyword reprlib copyreg itertools abc
	stat codecs heapq posixpath genericpath linecache warnings sre_compile sre_parse sre_constants
	_json _sre _collections _collections_abc _functools _operator _heapq _locale`

// checkPython gives up unless a program is an ordinary Python 3 that will load its own library.
func (s *shell) checkPython(found program, name string) {
	if !found.native {
		found = s.pyenvChoice(found, name)
	}
	dir, version := filepath.Split(found.path)
	minor, _ := sim.Integer(strings.TrimPrefix(version, "python3."))
	installed := minor >= 7 && disk.Exists(dir+"../lib/"+version+"/json/decoder.py")
	if !found.native || !installed {
		sim.GiveUp("runs", found.path+", which may not be the usual Python 3")
	}
	harmless := "PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHON_VERSION PYTHON_SHA256 PYTHONSTARTUP"
	if mode, _ := s.getenv("PYTHONUTF8"); mode == "1" {
		harmless += " PYTHONUTF8"
	}
	if encoding, _ := s.getenv("PYTHONIOENCODING"); sim.Listed(strings.ToLower(encoding), "utf-8 utf8") {
		harmless += " PYTHONIOENCODING"
	}
	s.checkPrefix("PYTHON", harmless)
	if s.checked[s.dir] {
		return
	}
	// With -c, the working directory comes before the library.
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		sim.GiveUp("cannot look at", s.dir)
	}
	s.Spend(lookCost + 256*len(entries))
	for _, entry := range entries {
		module, suffix, _ := strings.Cut(entry.Name(), ".")
		if !strings.Contains(pythonModules, module) || !sim.Listed(module, pythonModules) {
			continue
		}
		marker := s.dir + "/" + module + "/__init__.py"
		loadable := suffix == "py" || suffix == "pyc" || strings.HasSuffix(suffix, "so")
		if loadable || disk.Exists(marker) || disk.Exists(marker+"c") {
			sim.GiveUp("runs Python beside", entry.Name()+", which hides a module of its library")
		}
	}
	s.checked[s.dir] = true
}

// pyenvChoice returns the interpreter that one of pyenv's shims would start.
func (s *shell) pyenvChoice(shim program, name string) program {
	root, inShims := strings.CutSuffix(shim.path, "/shims/"+name)
	generated := strings.HasPrefix(shim.start, "#!/usr/bin/env bash\nset -e\n") &&
		strings.HasSuffix(shim.start, "/pyenv\" exec \"$program\" \"$@\"\n") &&
		strings.Contains(shim.start, "\nexport PYENV_ROOT=\""+root+"\"\n")
	if !inShims || !generated || s.imported != nil || s.lookPath("bash") == "" {
		return shim
	}
	s.checkPrefix("PYENV_", "PYENV_ROOT PYENV_SHELL PYENV_VERSION PYENV_VIRTUALENV_INIT")
	s.checkBashStart(false)
	version, _ := s.getenv("PYENV_VERSION")
	for dir := s.workingDirectory(); version == ""; dir = filepath.Dir(dir) {
		s.Spend(lookCost)
		text, exists := sim.ReadFile(&s.Budget, filepath.Join(dir, ".python-version"))
		if !exists && dir == "/" {
			text, exists = sim.ReadFile(&s.Budget, root+"/version")
		}
		if version = strings.TrimSuffix(text, "\n"); exists || dir == "/" {
			break
		}
	}
	chosen := root + "/versions/" + version + "/bin/" + name
	if version == "" || strings.Trim(version, "0123456789.") != "" || !s.executable(chosen) {
		return shim
	}
	return s.inspect(chosen)
}

// checkNode gives up unless a program is an ordinary Node.js.
func (s *shell) checkNode(found program) {
	dir, name := filepath.Split(found.path)
	released := name == "node" && disk.Exists(dir+"../include/node/node_version.h") // as version managers unpack it
	if !found.is("node", "nodejs") && !released {
		sim.GiveUp("runs", found.path+", which may not be the usual node")
	}
	s.checkPrefix("NODE_", "NODE_ENV NODE_PATH NODE_VERSION NODE_NO_WARNINGS NODE_EXTRA_CA_CERTS")
	s.checkPrefix("FORCE_COLOR", "")
	if certificates, _ := s.getenv("NODE_EXTRA_CA_CERTS"); certificates != "" {
		if !strings.Contains(disk.Slice(sim.Path(s.dir, certificates), 0, 16<<10), "-----BEGIN CERTIFICATE-----") {
			s.Complain("runs with NODE_EXTRA_CA_CERTS set to a file of which node may warn")
		}
	}
}
