package program

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookmux/internal/sys/child"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
	"hookmux/internal/turn/affected"
	"hookmux/internal/turn/find"
)

// driveTsc checks a tsconfig.json and those that it refers to, and leaves no new file behind.
func driveTsc(x *execution) {
	compiler := "tsc"
	if affected.UsesVueTsc(x.Dir, x.Root) && x.find("vue-tsc") != "" {
		compiler = "vue-tsc"
		x.replaceProgram("tsc", compiler)
	}
	projects, needsBuild := affected.TypeScriptProjects(x.Dir)
	if needsBuild {
		x.buildTypeScript()
	} else {
		for _, project := range projects {
			notes := paths.Join(x.Scratch, scope.Hash(project)+".tsbuildinfo")
			x.run("-p", paths.Rel(x.Dir, project), "--noEmit", "--incremental", "--tsBuildInfoFile", notes)
		}
	}
	if x.result.OK() {
		x.result.Unread = x.unreadBy(compiler, projects)
	}
}

// unreadBy returns the edited sources that are part of none of the projects.
func (x *execution) unreadBy(compiler string, projects []string) []string {
	left := x.filesWith(".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte")
	// Without the imports the list is quick to make, and nearly always enough.
	for _, flags := range [][]string{{"--noResolve", "--noLib"}, nil} {
		for _, project := range projects {
			if len(left) == 0 {
				return nil
			}
			list, _ := x.ask(compiler, append([]string{"-p", project, "--listFilesOnly"}, flags...)...)
			left = slices.DeleteFunc(left, func(file string) bool {
				return strings.Contains(list, file+"\n") || strings.Contains(list, disk.Resolve(file)+"\n")
			})
		}
	}
	return left
}

// buildTypeScript serves projects that read each other's declarations. It removes the output
// of each that had never been built. That of the others stays, since their .tsbuildinfo says
// that it is there.
func (x *execution) buildTypeScript() {
	existed := filesBelow(x.Root)
	isNew := func(path string) bool {
		isOurs := paths.Inside(x.Root, path) && disk.Resolve(path) == path &&
			!affected.InFolder(x.Root, path, "node_modules")
		return isOurs && !existed[path]
	}
	x.run("--build", "--listEmittedFiles")
	output := x.output.String()
	*x.output = child.Capture{Keep: x.output.Keep}
	var emitted []string
	for line := range strings.Lines(output) {
		path, isEmitted := strings.CutPrefix(strings.TrimSpace(line), "TSFILE:")
		if !isEmitted {
			_, _ = x.output.Write([]byte(line))
			continue
		}
		path = paths.From(x.Dir, strings.TrimSpace(path))
		emitted = append(emitted, path)
		if paths.Ext(path) != ".tsbuildinfo" { // which is a project's last file
			continue
		}
		if isNew(path) {
			removeNew(emitted, isNew)
		}
		emitted = nil
	}
}

// removeNew removes those of the files that are new, and the new folders that are then empty.
func removeNew(files []string, isNew func(path string) bool) {
	for _, file := range files {
		for path := range paths.Upward(file) {
			if !isNew(path) || os.Remove(path) != nil {
				break
			}
		}
	}
}

// filesBelow lists a project's own files and folders.
func filesBelow(root string) map[string]bool {
	found := map[string]bool{}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		found[paths.Form(path)] = true
		if err == nil && entry.IsDir() && (entry.Name() == git.Name || find.Installed(entry.Name())) {
			return fs.SkipDir
		}
		return nil
	})
	return found
}
