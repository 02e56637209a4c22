package config

import (
	"strings"

	"hookmux/internal/rules/yamldoc"
	"hookmux/internal/version"
)

// format is the rule file's own version.
const format = 1

// checkVersion refuses a file that is meant for a newer hookmux. Such a file has
// keys that are unknown here, so this comes before every other check. root is
// nil if the file does not parse.
func checkVersion(file File, root *node) error {
	var faults yamldoc.Faults
	wanted := root.Get("min_version")
	if root == nil {
		wanted = minVersionLine(file)
	}
	number, valid := version.Parse(wanted.Text())
	switch v := root.Get("version"); {
	case valid && !number.Reached():
		faults.Add(wanted.At, "this file needs hookmux %s or later, and this is hookmux %s; update it, "+
			"with `npm install` if the project has it as a dependency, "+
			"or else by installing a newer release",
			wanted.Text(), version.Release)
	case !valid && wanted.Is(yamldoc.Scalar):
		faults.Add(wanted.At, "%q is not a version; write it like %s", wanted.Text(), version.Release)
	case v.Int() > format:
		faults.Add(v.At, "this file is version %d, and this hookmux reads version %d; upgrade hookmux",
			v.Int(), format)
	}
	return faults.Err()
}

// minVersionLine finds min_version in a file whose other lines cannot be read.
func minVersionLine(file File) *node {
	above, rest, found := strings.Cut("\n"+yamldoc.Clean(file.Text), "\nmin_version:")
	if !found {
		return nil
	}
	value, _, _ := strings.Cut(rest, "\n")
	padding := strings.Repeat("\n", strings.Count(above, "\n")) // keeps the line's number
	root, _ := yamldoc.Parse(file.Name, padding+"min_version:"+value)
	return root.Get("min_version")
}
