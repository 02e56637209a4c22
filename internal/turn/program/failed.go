package program

import (
	"regexp"
	"slices"
	"strings"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/affected"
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
