package program

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/affected"
	"hookmux/internal/turn/find"
)

// Failed returns the targets that hold all the failures of a red run, in order. That takes a
// runner which runs its packages or test files apart, so that each fails alone as it did
// among the others. In any doubt it returns those of the run.
func (r Runner) Failed(output, dir string, targets []string) []string {
	if r.failedLine == "" {
		return targets
	}
	var failed []string
	for _, line := range regexp.MustCompile("(?m)"+r.failedLine).FindAllStringSubmatch(output, -1) {
		target := r.locate(line[1], dir, targets)
		if target == "" {
			return targets
		}
		failed = append(failed, target)
	}
	if len(failed) == 0 {
		return targets
	}
	return slices.Compact(slices.Sorted(slices.Values(failed)))
}

// RunsInOrder reports whether a command, or the settings from dir up to root, have test files
// run one after another. One of them may then pass only after those before it.
func RunsInOrder(line, dir, root string) bool {
	serial := regexp.MustCompile(`(?i)run-?in-?band|jest.* -i\b|sequencer|file-?parallelism|` +
		`\bisolate\b|single(thread|fork)|((max-?)?workers|max(threads|forks)|\s-[pw])\W*1\b`)
	settings := []string{line, " " + os.Getenv("GOFLAGS")}
	for at := range paths.UpTo(dir, root) {
		const names = "/{package.json,{vite,vitest,jest}*.{config,workspace}.*}"
		for _, file := range find.New().Files(pattern.Literal(at) + names) {
			const longest = 1 << 20
			text, _ := disk.Read(file, longest) // the runner cannot read it either
			settings = append(settings, text)
		}
	}
	return slices.ContainsFunc(settings, serial.MatchString)
}

func locatePackage(importPath, _ string, targets []string) string {
	for _, target := range targets {
		if affected.GoImportPath(target) == importPath {
			return target
		}
	}
	return ""
}

// locateTestFile finds no file of another of vitest's projects, whose paths start elsewhere.
func locateTestFile(name, dir string, _ []string) string {
	name = strings.TrimPrefix(name, "|"+affected.ReadPackage(dir).Name()+"| ")
	if file := paths.From(dir, name); disk.IsNonDir(file) {
		return file
	}
	return ""
}
