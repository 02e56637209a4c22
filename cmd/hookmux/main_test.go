package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"hookmux": main})
}

func TestScripts(t *testing.T) { testscript.Run(t, scenarios(t, "../../testdata/script")) }

// scenarios sets up those of a folder. $WORK is the project, and $HOME an empty
// directory beside it. $TESTDATA holds the recorded payloads and transcripts.
func scenarios(t *testing.T, dir string) testscript.Params {
	testdata, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	return testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"send": send},
		Setup: func(env *testscript.Env) error {
			home := env.WorkDir + "-home"
			env.Defer(func() { _ = os.RemoveAll(home) })
			env.Setenv("HOME", home)
			env.Setenv("HOOKMUX_CONFIRM", "off") // or chance would decide which scripts start
			env.Setenv("TESTDATA", testdata)
			return os.Mkdir(home, 0o700)
		},
	}
}
