package program

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFailedNarrowsOnlyWhatItCanPlace(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod": "module m\n", "package.json": `{"name": "own"}`, "a.test.js": "", "b.test.js": "",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const all = "/p /q"
	for _, c := range []struct{ runner, output, want string }{
		{"go-test", "ok  \tm/p\t0.1s\nFAIL\nFAIL\tm/q\t0.1s\n", "/q"},
		{"go-test", "FAIL\tm/p [build failed]\n", "/p"},
		{"go-test", "FAIL\tm/q\t0.1s\nFAIL\tother/p\t0.1s\n", all},
		{"jest", "FAIL ./b.test.js\nFAIL ./a.test.js (5 s)\nFAIL ./b.test.js\n", "/a.test.js /b.test.js"},
		{"jest", "FAIL client a.test.js\n", all},
		{"vitest", " FAIL  a.test.js > one\n", "/a.test.js"},
		{"vitest", " FAIL  |own| a.test.js > one\n", "/a.test.js"},
		{"vitest", " FAIL  |other| a.test.js > one\n", all},
		{"vitest", "Error: no\n", all},
		{"pytest", "FAILED a.test.js::one\n", all},
	} {
		failed := Named(c.runner).Failed(c.output, dir, []string{dir + "/p", dir + "/q"})
		if got := strings.ReplaceAll(strings.Join(failed, " "), dir, ""); got != c.want {
			t.Errorf("%s, %q: got %q, want %q", c.runner, c.output, got, c.want)
		}
	}
}

func TestSettingsThatRunTestFilesInOrder(t *testing.T) {
	t.Setenv("GOFLAGS", "")
	for _, c := range []struct {
		line, file, text string
		want             bool
	}{
		{"go test -p 1 {targets}", "go.mod", "", true},
		{"go test -p 12 {targets}", "go.mod", "", false},
		{"jest {args}", "package.json", `{"scripts": {"test": "jest --ci -i"}}`, true},
		{"jest {args}", "package.json", `{"scripts": {"test": "jest"}, "isolatedModules": true}`, false},
		{"jest {args}", "jest.config.js", "module.exports = {maxWorkers: 1}", true},
		{"vitest {args}", "vite.config.ts", "export default {test: {fileParallelism: false}}", true},
	} {
		root := t.TempDir()
		if err := os.WriteFile(filepath.Join(root, c.file), []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := RunsInOrder(c.line, root+"/lib", root); got != c.want {
			t.Errorf("%q with %q: got %v", c.line, c.text, got)
		}
	}
}
