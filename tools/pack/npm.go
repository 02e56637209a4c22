package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"strings"
	"time"

	"github.com/goccy/go-json"
)

// manifest is a package.json. It has no scripts: installing runs nothing.
type manifest struct {
	Name        string            `json:"name"`
	Version     string            `json:"version"`
	Description string            `json:"description"`
	License     string            `json:"license"`
	Bin         map[string]string `json:"bin,omitempty"`
	Optional    map[string]string `json:"optionalDependencies,omitempty"`
	OS          []string          `json:"os,omitempty"`
	CPU         []string          `json:"cpu,omitempty"`
	// Unplugged keeps Yarn from leaving the binary in a zip file.
	Unplugged bool `json:"preferUnplugged,omitempty"`
}

// writeNPM writes a package for each platform, and the main one, which takes whichever
// suits the machine.
func (r release) writeNPM(dir string) error {
	main := manifest{
		Name: "hookmux", Description: description,
		Bin: map[string]string{"hookmux": "bin/hookmux.js"}, Optional: map[string]string{},
	}
	for _, b := range r.binaries {
		asNode := strings.NewReplacer("amd64", "x64", "windows", "win32")
		system, cpu, _ := strings.Cut(asNode.Replace(b.platform), "-")
		m := manifest{
			Name:        "@hookmux/" + system + "-" + cpu,
			Description: "The hookmux binary for " + system + " on " + cpu + ".",
			OS:          []string{system},
			CPU:         []string{cpu},
			Unplugged:   true,
		}
		main.Optional[m.Name] = r.version
		if err := r.writePackage(dir, m, file{b.name(), executable, b.data}); err != nil {
			return err
		}
	}
	return r.writePackage(dir, main, file{"bin/hookmux.js", executable, npmLauncher})
}

// writePackage writes a tarball, under the name that npm pack would give it.
func (r release) writePackage(dir string, m manifest, program file) error {
	m.Version = r.version
	m.License = "MIT"
	described, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	described = append(described, '\n')
	data, err := tarball(
		file{"package.json", plain, described}, file{"LICENSE", plain, r.license}, program)
	if err != nil {
		return err
	}
	name := strings.NewReplacer("@", "", "/", "-").Replace(m.Name) + "-" + r.version + ".tgz"
	return writeFiles(dir, []file{{name, plain, data}})
}

// tarball gives the same bytes for the same files, so a lock file's checksums outlast a rebuild.
func tarball(files ...file) ([]byte, error) {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	for _, f := range files {
		header := tar.Header{
			Name: "package/" + f.path, Mode: int64(f.mode), Size: int64(len(f.data)),
			ModTime: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC),
		}
		if err := archive.WriteHeader(&header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), zipped.Close())
	return packed.Bytes(), err
}
