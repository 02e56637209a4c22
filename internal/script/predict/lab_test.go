package predict

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"hookmux/internal/script/predict/process"
	"hookmux/internal/sys/child"
)

const systemPath = "/usr/local/bin:/usr/bin:/bin"

var toolsDir = flag.String("tools", "", "folders with other builds of the tools, to compare with those")

// lab is a scratch directory in which predictions are compared with the real programs.
// Nothing is really run there unless it was predicted to be silent.
type lab struct {
	testing.TB
	dir string
	env []string
}

// newLab skips the test unless the system's own copies of some programs are there.
func newLab(t testing.TB, programs ...string) *lab {
	if !process.GNU {
		t.Skip("the comparisons are with the GNU tools")
	}
	for _, name := range append(programs, "bash", "dash") {
		if _, err := exec.LookPath("/usr/bin/" + name); err != nil {
			t.Skip("needs", name)
		}
	}
	dir := t.TempDir()
	path := strings.TrimPrefix(*toolsDir+":"+systemPath, ":")
	return &lab{t, dir, []string{"PATH=" + path, "HOME=" + dir, "LANG=C.UTF-8"}}
}

func (l *lab) write(name, text string) {
	l.Helper()
	path := filepath.Join(l.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		l.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		l.Fatal(err)
	}
}

func (l *lab) spec(stdin string, argv ...string) child.Spec {
	return child.Spec{Argv: argv, Dir: l.dir, Env: l.env, Stdin: stdin, Timeout: time.Minute}
}

// confirm predicts, and holds a prediction of silence to a real run.
func (l *lab) confirm(spec child.Spec, about string) Prediction {
	l.Helper()
	prediction := Of(spec)
	if strings.HasPrefix(prediction.Reason, internalFault) {
		l.Errorf("%s\n%s", about, prediction)
	}
	if !prediction.Silent {
		return prediction
	}
	var output strings.Builder
	spec.Stdout, spec.Stderr = &output, &output
	before := l.files()
	result := child.Run(context.Background(), spec)
	if result.Code != 0 || output.Len() > 0 || !slices.Equal(before, l.files()) {
		l.Errorf("wrongly silent: %s\ninput %q\nreally: status %d, output %q", about, spec.Stdin, result.Code, &output)
	}
	return prediction
}

func (l *lab) files() []string {
	names, _ := filepath.Glob(l.dir + "/*")
	return names
}

// compare checks the output and the status of a script, if the evaluator knows them.
// It does so through a second script, which is silent only if they are right.
func (l *lab) compare(shell, script, stdin string) Prediction {
	l.Helper()
	l.write("script", script+"\n")
	command := []string{"/usr/bin/" + shell, "./script", "one", "t w o"}
	output := &process.Output{}
	status, doubt := new(Predictor).follow(l.spec(stdin, command...), output)
	if strings.HasPrefix(doubt.Reason, internalFault) {
		l.Errorf("%s\n%s", script, doubt)
	}
	if doubt.Reason != "" || output.Unknown {
		return doubt.Prediction
	}
	want := output.String() + "." + strconv.Itoa(status)
	const check = `want=$1; shift; got=$("$@"; echo ".$?"); [ "$got" = "$want" ] || printf '[%s]' "$got"`
	about := shell + ": " + script + "\npredicted " + strconv.Quote(want) + " with " + l.env[len(l.env)-1]
	checked := slices.Concat([]string{"/usr/bin/dash", "-c", check, "sh", want}, command)
	return l.confirm(l.spec(stdin, checked...), about)
}
