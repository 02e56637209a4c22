package process

import (
	"os"
	"slices"
	"strings"

	"hookmux/internal/sys/disk"
)

// pythonStartUp returns the files that decide what Python runs before a script,
// and one of them that could speak, or "".
func pythonStartUp(said facts) (files []string, speaker string) {
	sites := said.all("site")
	for _, dir := range said.all("path") {
		if strings.HasSuffix(dir, "-packages") && !slices.Contains(sites, dir) {
			sites = append(sites, dir) // start-up code may have added it, with its .pth files
		}
		// A folder of the project changes too often to be watched as a whole.
		if !slices.Contains(sites, dir) {
			for _, name := range [...]string{"/sitecustomize", "/usercustomize"} {
				files = append(files, dir+name, dir+name+".py")
			}
		}
	}
	for _, file := range append(said.all("custom"), said.all("imported")...) {
		files = append(files, file)
		// Ubuntu's crash reporter acts only once the script has failed.
		if !strings.HasSuffix(file, "/apport_python_hook.py") && minds(file) {
			speaker = file
		}
	}
	for _, dir := range sites {
		files = append(files, dir)
		entries, _ := os.ReadDir(dir) // Python too passes over a folder that it cannot list
		for _, entry := range entries {
			if file := dir + "/" + entry.Name(); strings.HasSuffix(file, ".pth") {
				files = append(files, file)
				if minds(file) {
					speaker = file
				}
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files), speaker
}

// minds reports whether start-up code may treat a hook otherwise than it treated the probe,
// on which it was quiet.
func minds(file string) bool {
	code, err := disk.Read(file, maxFile)
	mentions := func(word string) bool { return strings.Contains(code, word) }
	ways := []string{"argv", "stdin", "__main__", "cmdline"}
	return err != nil || slices.ContainsFunc(ways, mentions)
}
