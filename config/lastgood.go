package config

import (
	"os"

	"github.com/goccy/go-json"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// lastGood is the stored text of the last rule files that compiled. Text, not
// compiled rules, so that it outlasts an upgrade.
type lastGood struct {
	V     int        `json:"v"`
	Files []goodFile `json:"files"`
}

type goodFile struct {
	Name     string `json:"name"`
	Bytes    []byte `json:"bytes"`
	Local    bool   `json:"local,omitempty"`
	Path     string `json:"path,omitempty"`
	Extended bool   `json:"extended,omitempty"`
}

const lastGoodVersion = 1

// readLastGood returns nothing if there is no copy that this build can use.
func readLastGood(sc scope.Scope) (files []File) {
	data, err := disk.Read(sc.LastGood(), maxCacheSize)
	var stored lastGood
	if err != nil || json.Unmarshal([]byte(data), &stored) != nil || stored.V != lastGoodVersion {
		return nil
	}
	for _, file := range stored.Files {
		files = append(files, File{
			Name: file.Name, Text: string(file.Bytes),
			Local: file.Local, Path: file.Path, Extended: file.Extended,
		})
	}
	return files
}

func writeLastGood(sc scope.Scope, files []File) error {
	if len(files) == 0 {
		return os.Remove(sc.LastGood())
	}
	stored := lastGood{V: lastGoodVersion}
	for _, file := range files {
		stored.Files = append(stored.Files, goodFile{
			Name: file.Name, Bytes: []byte(file.Text),
			Local: file.Local, Path: file.Path, Extended: file.Extended,
		})
	}
	data, err := json.Marshal(stored)
	if err != nil {
		return err
	}
	return disk.Replace(sc.LastGood(), data, disk.PrivateFile)
}
