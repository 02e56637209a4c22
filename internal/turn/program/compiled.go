package program

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/affected"
)

// missingGoModule returns the line on which go says that it could not fetch a module, unless
// a test or the code has failed as well.
func missingGoModule(output string) (cause string) {
	unfetched := regexp.MustCompile(`^(go|\S+\.go:\d+:\d+): .*` +
		`(module lookup disabled by GOPROXY=off|: Get "https?://)`)
	failure := regexp.MustCompile(`^\s*--- FAIL: |^panic: |^(vet: )?\S+\.go:\d+:\d+: `)
	for line := range strings.Lines(output) {
		switch {
		case unfetched.MatchString(line):
			cause = strings.TrimSpace(line)
		case failure.MatchString(line):
			return ""
		}
	}
	return cause
}

// driveCargo names the crate, which a workspace's default-members could leave out.
func driveCargo(x *execution) {
	var args []string
	if manifest := affected.ReadManifest(x.Dir); manifest.Name != "" && manifest.IsWorkspace {
		args = []string{"-p", manifest.Name}
	}
	sources := x.filesWith(".rs")
	if !x.run(args...) || len(sources) == 0 {
		return
	}
	// All is built by now, so this only lists it.
	list := append([]string{"test", "--no-run", "--message-format=json"}, args...)
	if built, ok := x.ask("cargo", list...); ok {
		x.result.Unread = slices.DeleteFunc(sources, readBuild(built, x.Dir).hasRead)
	}
}

// build is what cargo has compiled of one crate.
type build struct {
	sources  []string // as rustc has noted them: mostly from the workspace's root
	features []string
}

func readBuild(messages, dir string) (b build) {
	const largest = 8 << 20
	for line := range strings.Lines(messages) {
		artifact := gjson.Parse(line)
		if paths.Dir(artifact.Get("manifest_path").Str) != dir {
			continue
		}
		b.sources = append(b.sources, artifact.Get("target.src_path").Str)
		for _, feature := range artifact.Get("features").Array() {
			b.features = append(b.features, feature.Str)
		}
		for _, file := range artifact.Get("filenames").Array() {
			folder, name := paths.Split(strings.TrimSuffix(file.Str, paths.Ext(file.Str)))
			for _, name := range []string{name, strings.TrimPrefix(name, "lib")} {
				rules, _ := disk.Read(folder+name+".d", largest) // each source has one of its own
				for rule := range strings.Lines(rules) {
					if source, is := strings.CutSuffix(strings.TrimSpace(rule), ":"); is {
						b.sources = append(b.sources, paths.Clean(strings.ReplaceAll(source, `\ `, " ")))
					}
				}
			}
		}
	}
	return b
}

// hasRead reports whether a file was compiled, with no part of it behind a feature that is off.
func (b build) hasRead(file string) bool {
	const largest = 8 << 20
	text, _ := disk.Read(file, largest)
	gate := regexp.MustCompile(`#!?\[cfg\((?:all\((?:\w+, *)*)?feature *= *"([^"]+)"`)
	for _, match := range gate.FindAllStringSubmatch(text, -1) {
		if !slices.Contains(b.features, match[1]) {
			return false
		}
	}
	return slices.ContainsFunc(b.sources, func(source string) bool {
		return file == source || strings.HasSuffix(file, "/"+source)
	})
}
