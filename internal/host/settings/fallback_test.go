package settings

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

func TestAFallbackRunsOnlyWithoutThePackagedBinary(t *testing.T) {
	layout := &Layout{ProjectVariable: "PROJECT"}
	project := filepath.Join(t.TempDir(), "it's $here")
	direct := layout.Handler("Stop", "printf")
	direct.Direct = true
	direct.Args = []string{"<%s>", "${PROJECT}/a", "", "$HOME *"}
	hooks := map[string]Handler{
		"0 unset\n":                      layout.Handler("Stop", `echo $# "${dir-unset}"`),
		"<" + project + "/a><><$HOME *>": direct,
	}
	run := func(h Handler) string {
		cmd := exec.Command("/bin/sh", "-c", layout.Fallback(Call{Program: Packaged}, h).Command)
		cmd.Env = []string{"PROJECT=" + project, "PATH=/usr/bin:/bin"}
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatal(err, string(out))
		}
		return string(out)
	}
	for want, h := range hooks {
		if got := run(h); got != want {
			t.Errorf("without the binary, %s printed %q, want %q", h.Line(), got, want)
		}
	}
	dir := filepath.Join(project, Packaged, runtime.GOOS+"-x64")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, Name), nil, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, h := range hooks {
		if got := run(h); got != "" {
			t.Errorf("with the binary, %s printed %q", h.Line(), got)
		}
	}
}
