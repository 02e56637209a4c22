package process

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/script/predict/identity"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

const uvProbe = `import sys
del sys.path[0]
import os
print('version 3')
print('executable', sys.executable)
for entry in sys.path: print('path', entry)
for name in ('PATH', 'VIRTUAL_ENV'):
    if name in os.environ: print('variable', name + '=' + os.environ[name])
print('end')
`

// UvPython returns the Python that `uv run` would start with some options, and gives the
// process the variables that uv would add. Script is one with inline metadata, or "".
// It gives up unless uv has nothing to install, and so nothing to say.
func (p *Process) UvPython(options []string, script string) string {
	p.CheckPrefix("UV_", `UV_CACHE_DIR UV_PYTHON UV_PYTHON_INSTALL_DIR UV_PYTHON_PREFERENCE
		UV_PYTHON_DOWNLOADS UV_LINK_MODE UV_COMPILE_BYTECODE UV_NO_PROGRESS UV_OFFLINE UV_FROZEN
		UV_LOCKED UV_NO_SYNC UV_NATIVE_TLS UV_HTTP_TIMEOUT UV_TOOL_DIR UV_TOOL_BIN_DIR
		UV_PROJECT_ENVIRONMENT UV_FIND_LINKS UV_NO_INDEX`)
	p.CheckPrefix("RUST_LOG", "")
	if !p.Program.Native || p.dispatches() {
		GiveUp("runs", p.Program.Found+", which may not be the usual uv")
	}
	// Neither question reaches the network, installs anything or runs the script.
	check := []string{"sync", "--offline", "--check", "--output-format", "json"}
	var args []string
	read := p.readUvSync
	switch {
	case script != "":
		idle := func(option string) bool { return option == "--no-project" }
		args = slices.DeleteFunc(slices.Concat(check, options, []string{"--script", script}), idle)
	case p.inUvProject(options):
		args = slices.Concat(check, options, []string{"--inexact"})
	default:
		args = slices.Concat([]string{"run", "--offline"}, options, []string{"python", "-c", uvProbe})
		read = p.readUvRun
	}
	q := p.question(args, "UV_", "PATH=", "HOME=", "XDG_", "VIRTUAL_ENV=", "CONDA_PREFIX=", "PYENV_")
	q.Context = append(q.Context, p.Dir)
	q.Acts = true
	q.Read = func(reply identity.Reply) identity.Answer {
		answer := read(reply)
		answer.Files = append(answer.Files, p.uvFiles(options, script)...)
		return answer
	}
	said := p.answer(q)
	own := []string{"UV=" + p.Program.Path, "UV_RUN_RECURSION_DEPTH=1"}
	p.Environment = slices.Concat(p.Environ(), own, said.all("variable"))
	return said.get("executable")
}

// inUvProject reports whether uv would take the environment from a pyproject.toml.
func (p *Process) inUvProject(options []string) bool {
	manifest := func(dir string) bool { return disk.Exists(dir + "/pyproject.toml") }
	return slices.Contains(options, "--project") || (!slices.Contains(options, "--no-project") &&
		paths.Nearest(paths.Upward(p.Physical(p.Dir)), manifest) != "")
}

func uvIsBusy() identity.Answer {
	return identity.Answer{Doubt: "has something to install or to say", Passing: true}
}

func (p *Process) readUvRun(reply identity.Reply) identity.Answer {
	said, quiet := described(reply)
	if !quiet {
		return uvIsBusy()
	}
	packages := slices.DeleteFunc(said.all("path"), func(dir string) bool {
		return !strings.HasSuffix(dir, "-packages")
	})
	return identity.Answer{
		Facts: said.without("path", "end"),
		Files: append(packages, said.get("executable")),
	}
}

func (p *Process) readUvSync(reply identity.Reply) identity.Answer {
	sync := gjson.Get(reply.Stdout, "sync")
	environment := sync.Get("environment.path").Str
	python := sync.Get("environment.python")
	version := python.Get("version").Str
	minor := strings.TrimSuffix(version, paths.Ext(version))
	packages := environment + "/lib/python" + minor + "/site-packages"

	locked := slices.Contains([]string{"", "check", "use"}, gjson.Get(reply.Stdout, "lock.action").Str)
	current := reply.Code == 0 && sync.Get("action").Str == "check" && locked
	if !current || strings.Contains(reply.Stderr, "warning") {
		// The hook's next run installs what is missing, which changes one of these.
		cache, _ := p.Getenv("UV_CACHE_DIR")
		cache = cmp.Or(cache, p.uvFolder("XDG_CACHE_HOME", ".cache"))
		answer := uvIsBusy()
		answer.Files = []string{packages, cache + "/environments-v2", cache + "/archive-v0"}
		return answer
	}
	path, _ := p.Getenv("PATH")
	return identity.Answer{
		Facts: "executable " + python.Get("path").Str + "\nvariable VIRTUAL_ENV=" + environment +
			"\nvariable PATH=" + environment + "/bin:" + path,
		Files: []string{python.Get("path").Str, packages},
	}
}

// uvFolder returns uv's folder within the one that a variable names, or else within one at home.
func (p *Process) uvFolder(variable, atHome string) string {
	home, _ := p.Getenv("HOME")
	named, _ := p.Getenv(variable)
	return cmp.Or(named, home+"/"+atHome) + "/uv"
}

// uvFiles lists the files from which uv learns what to install, and where.
func (p *Process) uvFiles(options []string, script string) []string {
	config := p.uvFolder("XDG_CONFIG_HOME", ".config") + "/"
	files := []string{"/etc/uv/uv.toml", config + "uv.toml", config + ".python-version"}
	starts := []string{p.Dir}
	if at := slices.Index(options, "--project"); at >= 0 {
		starts = append(starts, paths.From(p.Dir, options[at+1]))
	}
	names := []string{"pyproject.toml", "uv.toml", ".python-version", "uv.lock", ".venv"}
	if script != "" {
		files = append(files, script, script+".lock")
		starts = append(starts, paths.Dir(script))
		names = names[:3]
	}
	for _, start := range starts {
		for dir := range paths.Upward(disk.Resolve(start)) {
			for _, name := range names {
				files = append(files, paths.Join(dir, name))
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}
