// Pack writes the npm packages and the Claude Code plugin. It is a step of make dist,
// and runs in the root of the source:
//
//	pack VERSION DIST PLATFORM=BINARY...
package main

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"hookmux/internal/host"
)

const description = "One fast binary in place of a coding agent's hook scripts."

const (
	plain      fs.FileMode = 0o644
	executable fs.FileMode = 0o755
)

var (
	//go:embed files/start.sh
	start []byte
	//go:embed files/plugin-hookmux.sh
	pluginLauncher []byte
	//go:embed files/npm-hookmux.js
	npmLauncher []byte
)

// file is one file of a package.
type file struct {
	path string
	mode fs.FileMode
	data []byte
}

// release is what the packages are made of.
type release struct {
	version        string
	binaries       []binary
	license, skill []byte
}

// binary is hookmux for a platform, which is named as Go does: linux-amd64.
type binary struct {
	platform string
	data     []byte
}

// name returns the name of the binary's file.
func (b binary) name() string {
	if strings.HasPrefix(b.platform, "windows-") {
		return "hookmux.exe"
	}
	return "hookmux"
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "pack:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) < 3 {
		return errors.New("usage: pack VERSION DIST PLATFORM=BINARY [PLATFORM=BINARY]")
	}
	r, err := read(args[0], args[2:])
	if err != nil {
		return err
	}
	return errors.Join(r.writeNPM(filepath.Join(args[1], "npm")),
		r.writePlugin(filepath.Join(args[1], "plugin")))
}

func read(version string, binaries []string) (release, error) {
	var failures error
	load := func(path string) []byte {
		data, err := os.ReadFile(path)
		failures = errors.Join(failures, err)
		return data
	}
	r := release{
		version: version, license: load("LICENSE"), skill: load("internal/verb/install/skill.md"),
	}
	for _, pair := range binaries {
		platform, path, _ := strings.Cut(pair, "=")
		r.binaries = append(r.binaries, binary{platform, load(path)})
	}
	return r, failures
}

// writePlugin writes a marketplace that holds the plugin.
func (r release) writePlugin(dir string) error {
	described, err := host.OfPlugin().Marketplace(r.version, description)
	if err != nil {
		return err
	}
	root := host.OfPlugin().PluginRoot()
	files := []file{
		{root + "LICENSE", plain, r.license},
		{root + "skills/hookmux/SKILL.md", plain, r.skill},
		{root + "bin/hookmux", executable, pluginLauncher},
		{root + "libexec/start.sh", plain, start},
	}
	for path, text := range described {
		files = append(files, file{path, plain, []byte(text)})
	}
	for _, b := range r.binaries {
		files = append(files, file{root + "libexec/" + b.platform + "/" + b.name(), executable, b.data})
	}
	return writeFiles(dir, files)
}

func writeFiles(dir string, files []file) error {
	for _, f := range files {
		path := filepath.Join(dir, f.path)
		if err := os.MkdirAll(filepath.Dir(path), executable); err != nil {
			return err
		}
		if err := os.WriteFile(path, f.data, f.mode); err != nil {
			return err
		}
	}
	return nil
}
