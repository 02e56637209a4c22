package tasks

import (
	"path"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/command"
)

// request is what a package manager's words ask for.
type request struct {
	manager string
	words   []string // the verb, the script and its arguments
	filters []string // the workspaces, by name or folder
	all     bool     // every workspace
	atRoot  bool     // the workspaces' root
	alone   bool     // no script runs but the one that is named
	dryRun  bool
	help    bool
}

const (
	managerOptions = "-C --prefix --dir --cwd --workspace -F --filter --filter-prod --scope " +
		"--loglevel --registry --cache --userconfig --script-shell --reporter --tag --env-file " +
		"--workspace-concurrency --concurrency --resume-from --include --exclude --from -j --jobs"
	installScripts = "preinstall install postinstall prepare"
	packScripts    = "prepack prepare postpack"
)

func followManager(a *command.Analysis, manager string, words []string) {
	r := request{manager: manager, all: manager == "turbo" || manager == "lerna"}
	r.sort(words)
	scripts, args := r.scripts()
	if r.help || scripts == nil {
		return
	}
	for _, p := range r.packages(a) {
		for _, name := range scripts {
			if r.isRun() {
				p.run(a, name, args, !r.alone)
			} else {
				p.run(a, name, nil, false)
			}
		}
	}
}

// sort takes the manager's own flags out of its words. npm reads them up to --, and the
// others leave to a script all that follows its name.
func (r *request) sort(words []string) {
	for len(words) > 0 {
		named := len(r.words) > 1 || (len(r.words) == 1 && r.startsScript(r.words[0]))
		switch word := words[0]; {
		case word == "--":
			r.words = append(r.words, words[1:]...)
			return
		case r.manager == "yarn" && r.words == nil && word == "workspace" && len(words) > 1:
			r.filters = append(r.filters, words[1])
			words = words[2:]
		case r.words == nil && command.Listed("workspaces foreach recursive", word):
			r.all = true
			words = words[1:]
		case isFlag(word) && (!named || command.Listed("npm turbo lerna", r.manager)):
			words = r.flag(words)
		default:
			r.words = append(r.words, word)
			words = words[1:]
		}
	}
}

func (r *request) flag(words []string) (rest []string) {
	if words[0] == "-w" && r.manager == "npm" {
		words[0] = "--workspace"
	}
	flag, value, rest := cutFlag(words, managerOptions)
	switch flag {
	case "--workspace", "-F", "--filter", "--filter-prod", "--scope", "--include":
		r.filters = append(r.filters, value)
	case "--workspaces", "-ws", "--ws", "-r", "--recursive":
		r.all = true
	case "-w", "--workspace-root", "-T", "--top-level":
		r.atRoot = true
	case "--ignore-scripts":
		r.alone = value != "false"
	case "--dry-run", "--dry":
		r.dryRun = true
	case "-h", "--help", "-v", "--version":
		r.help = true
	}
	return rest
}

// startsScript reports whether a first word is the name of a script, and no verb.
func (r *request) startsScript(word string) bool {
	switch {
	case command.Listed("run run-script rum urn", word):
		return false
	case r.manager == "npm":
		return command.Listed("test t tst start stop restart", word)
	case r.manager == "bun" && command.Listed("test build", word):
		return false
	}
	return r.manager != "lerna" && !command.IsManagerVerb(word)
}

func (r *request) isRun() bool {
	return len(r.words) > 0 &&
		(command.Listed("run run-script rum urn", r.words[0]) || r.startsScript(r.words[0]))
}

// scripts returns the scripts that are asked for, or that the verb runs by itself.
func (r *request) scripts() (names, args []string) {
	if r.isRun() {
		words := r.words
		if !r.startsScript(words[0]) {
			words = words[1:]
		} else if command.Listed("t tst", words[0]) && command.Listed("npm pnpm", r.manager) {
			words[0] = "test"
		}
		switch {
		case len(words) == 0 || (r.manager == "turbo" && r.dryRun):
			return nil, nil
		case r.manager == "turbo":
			return words, nil
		}
		return words[:1], words[1:]
	}
	switch verb := strings.Join(r.words, " "); {
	case r.alone || r.dryRun:
	case command.Listed("install i ci", verb) || (verb == "" && r.manager == "yarn"):
		return strings.Fields(installScripts), nil
	case verb == "pack":
		return strings.Fields(packScripts), nil
	case verb == "publish":
		return strings.Fields("prepublishOnly " + packScripts + " publish postpublish"), nil
	case strings.HasPrefix(verb, "version "):
		return strings.Fields("preversion version postversion"), nil
	}
	return nil, nil
}

// pack is a folder with a package.json.
type pack struct{ dir, manifest string }

func nearestPackage(a *command.Analysis, dir string) (p pack, ok bool) {
	file, manifest, ok := nearest(a, dir, "package.json")
	return pack{path.Dir(file), manifest}, ok
}

func (p pack) scripts() gjson.Result { return gjson.Get(p.manifest, "scripts") }

// run follows a script and, with hooks, those that have pre and post before its name.
func (p pack) run(a *command.Analysis, name string, args []string, hooks bool) {
	var before, main, after string
	for key, value := range p.scripts().ForEach {
		switch key.Str {
		case name:
			main = value.Str
		case "pre" + name:
			before = value.Str
		case "post" + name:
			after = value.Str
		}
	}
	if main == "" {
		return
	}
	if hooks && before != "" {
		a.Start(command.Bash, before, p.dir, nil)
	}
	a.Start(command.Bash, withArgs(main, args), p.dir, nil)
	if hooks && after != "" {
		a.Start(command.Bash, after, p.dir, nil)
	}
}

// followRunAll follows npm-run-all, whose words are patterns for scripts.
func followRunAll(a *command.Analysis, words []string) {
	p, ok := nearestPackage(a, a.Dir)
	if !ok {
		return
	}
	for _, word := range words {
		pattern, args, _ := strings.Cut(word, " ")
		pattern = command.Display(pattern)
		for key := range p.scripts().ForEach {
			a.Spend(command.WordCost)
			oneLevel := strings.Contains(pattern, "**") ||
				strings.Count(pattern, ":") == strings.Count(key.Str, ":")
			if fits, _ := path.Match(pattern, key.Str); fits && oneLevel {
				p.run(a, key.Str, strings.Fields(strings.TrimPrefix(args, "-- ")), true)
			}
		}
	}
}
