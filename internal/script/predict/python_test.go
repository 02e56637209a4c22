package predict

import (
	"cmp"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/goccy/go-json"

	"hookmux/internal/script/predict/process"
)

const pythonPayload = `{"tool_name":"Bash","tool_input":{"command":"git push -f 'a b'","n":[1,2.5,null]},"s":"é"}`

// pythonLab compares programs with one interpreter.
type pythonLab struct {
	*lab
	python    string
	predictor Predictor
}

// pythons lists the interpreters in HOOKMUX_PYTHONS, or else the system's.
func pythons() []string {
	return strings.Fields(cmp.Or(os.Getenv("HOOKMUX_PYTHONS"), "/usr/bin/python3"))
}

func underEachPython(t *testing.T, test func(*pythonLab)) {
	for _, python := range pythons() {
		t.Run(python, func(t *testing.T) { test(newPythonLab(t, python)) })
	}
}

func newPythonLab(t testing.TB, python string) *pythonLab {
	l := &pythonLab{lab: newLab(t, "python3"), python: python}
	l.write("notes.txt", "one\r\ntwo é\n")
	l.write("lib/__init__.py", "")
	l.write("lib/rules.py", "from .words import *\ndef banned(s): return any(w in s for w in WORDS)\n")
	l.write("lib/words.py", "WORDS = ['rm', 'push']\n")
	if err := os.Symlink("lib", l.dir+"/link"); err != nil {
		t.Fatal(err)
	}
	return l
}

// printed is what a program prints, and its exit status.
type printed struct {
	Output string `json:"output"`
	Status int    `json:"status"`
}

// predict returns a program's outcome, or why it cannot be followed.
func (l *pythonLab) predict(program string) (predicted printed, reason string) {
	output := &process.Output{}
	status, end := l.predictor.follow(l.spec(pythonPayload, l.python, "-c", program), output)
	if strings.HasPrefix(end.Reason, internalFault) {
		l.Errorf("%s\n%s", program, end.Reason)
	}
	return printed{output.String(), status}, end.Reason
}

// really gives programs to one start of the interpreter, which runs or only compiles each.
func (l *pythonLab) really(mode string, programs []string) (outcomes []printed) {
	driver, _ := filepath.Abs("testdata/python/driver.py")
	input, _ := json.Marshal(programs)
	command := exec.Command(l.python, "-B", driver, mode, pythonPayload)
	command.Dir, command.Env = l.dir, l.env
	command.Stdin, command.Stderr = strings.NewReader(string(input)), os.Stderr
	output, err := command.Output()
	if err = cmp.Or(err, json.Unmarshal(output, &outcomes)); err != nil || len(outcomes) != len(programs) {
		l.Fatal("the driver failed:", err)
	}
	return outcomes
}

// compareAll holds each program that can be followed to a real run, and returns the others' reasons.
func (l *pythonLab) compareAll(programs []string) (doubts map[string]string) {
	doubts = map[string]string{}
	followed := []string{}
	var predicted []printed
	for _, program := range programs {
		if result, reason := l.predict(program); reason != "" {
			doubts[program] = reason
		} else {
			followed = append(followed, program)
			predicted = append(predicted, result)
		}
	}
	for i, actual := range l.really("run", followed) {
		if actual != predicted[i] {
			l.Errorf("%s\npredicted %#v\nreally    %#v", followed[i], predicted[i], actual)
		}
	}
	return doubts
}

// pythonPrograms reads a file in which blank lines separate them.
func pythonPrograms(t testing.TB, name string) []string {
	text, err := os.ReadFile("testdata/python/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(text), "\n\n")[1:]
}

func TestPythonConstructs(t *testing.T) {
	underEachPython(t, func(l *pythonLab) {
		for program, reason := range l.compareAll(pythonPrograms(t, "constructs.txt")) {
			if !strings.Contains(reason, "needs a later Python") {
				l.Errorf("%s\ngives up: %s", program, reason)
			}
		}
	})
}

func TestPythonTraps(t *testing.T) {
	underEachPython(t, func(l *pythonLab) { l.compareAll(pythonPrograms(t, "traps.txt")) })
}

func TestGeneratedPython(t *testing.T) {
	g := readGrammar(t, "testdata/python/grammar.txt")
	underEachPython(t, func(l *pythonLab) {
		random := rand.New(rand.NewPCG(*seed, 2))
		programs := make([]string, 500**rounds)
		for i := range programs {
			programs[i] = g.generate("program", random.IntN)
		}
		doubts := l.compareAll(programs)
		if l.Logf("gave up on %d of %d", len(doubts), len(programs)); len(doubts) > len(programs)*2/3 {
			l.Error("the evaluator gives up too often for this test to mean much")
		}
	})
}

// A damaged program is never run: Python only compiles it.
func TestWhatParsesPythonAcceptsToo(t *testing.T) {
	sources := append(pythonPrograms(t, "constructs.txt"), pythonPrograms(t, "traps.txt")...)
	damage := strings.Split("( ) [ ] { } , : ; = := * ** . \n \t \" ' f\" \\ # ! 1 _ a () is not in if for "+
		"as del yield await async lambda return break global nonlocal", " ")
	underEachPython(t, func(l *pythonLab) {
		random := rand.New(rand.NewPCG(*seed, 3))
		var accepted []string
		for range 6000 * *rounds {
			source := sources[random.IntN(len(sources))]
			at := random.IntN(len(source))
			space := " "[:random.IntN(2)]
			rest := source[min(len(source), at+random.IntN(3)):]
			program := "raise SystemExit\n" + source[:at] + space + damage[random.IntN(len(damage))] + space + rest
			if _, reason := l.predict(program); reason == "" {
				accepted = append(accepted, program)
			}
		}
		for i, actual := range l.really("compile", accepted) {
			if actual != (printed{}) {
				l.Errorf("Python rejects\n%s\n%s", accepted[i], actual.Output)
			}
		}
	})
}

func TestPythonFiles(t *testing.T) {
	const guard = "#!/usr/bin/env python3\nimport json, shlex, sys\njson.load(sys.stdin)\n"
	for _, c := range []struct{ line, file, text, want string }{
		{line: "hooks/guard.py", want: "silent"},
		{line: "python3 - \"$(cat)\" <<'E'\nimport sys\nsys.exit('push' not in sys.argv[1])\nE", want: "silent"},
		{"python3 hooks/guard.py", "hooks/shlex.py", "print(1)", "hides a module"},
		{"python3 alias.py", "hooks/json/__init__.py", "print(1)", "hides a module"},
		{"python3 hooks/guard.py", "shlex.py", "print(1)", "silent"},
		{"PYTHONPATH=. python3 hooks/guard.py", "shlex.py", "print(1)", "hides a module"},
		{"PYTHONWARNINGS=error hooks/guard.py", "", "", "PYTHONWARNINGS"},
		{"PYTHONIOENCODING=ascii hooks/guard.py", "", "", "encoding"},
		{"python3 x.py", "x.py", "\ufeffimport sys\r\nsys.exit(0)\r\n", "silent"},
		{"python3 x.py", "x.py", "def f():\n  print(1)\nf()", "x.py:2: prints"},
		{"python3 x.py", "x.py", "exit()\n\nbreak", "x.py:3: has break outside a loop"},
		{"python3 x.py", "x.py", "try:\n  open('log', 'a')\nexcept: pass", "x.py:2: opens a file for writing"},
		{"cd hooks; python3 ../x.py", "x.py", "import os\nos.environ['A'] = ''\nassert os.getenv('PWD') == os.getcwd()", "silent"},
		{"cat x.py | python3 -", "x.py", "# coding: utf8\n", "encoding"},
		{"python3 x.py", "x.py", "while True: pass", "too much work"},
		{"python3 x.py", "x.py", "import sys, os\nsys.path.insert(0, os.path.dirname(__file__) + '/hooks')\nimport guard", "silent"},
		{"python3 ./x.py", "x.py", "import os\nassert __file__ == os.getcwd() + '/./x.py'", "silent"},
		{"python3 -c 'import x'", "x.py", "assert '/./' in __file__", "__file__"},
		{"python3 x.py 2>/dev/null || exit 0; exit 2", "x.py", "import sys\nexit(sys.stdout.write(''))", "unknown int"},
		{"python3 -c 'import x'", "x.py", "\nprint(1)", "x.py:2: prints"},
		{"python3 x.py", "x.py", "import subprocess as s\nexit(s.getoutput('true'))", "runs true"},
	} {
		l := newLab(t, "python3")
		l.env = append(l.env, "PYTHONDONTWRITEBYTECODE=1")
		l.write("hooks/guard.py", guard)
		l.write(cmp.Or(c.file, "other"), c.text)
		if err := os.Symlink("hooks/guard.py", l.dir+"/alias.py"); err != nil {
			t.Fatal(err)
		}
		if got := l.confirm(l.spec(pythonPayload, "/bin/sh", "-c", c.line), c.line); !strings.Contains(got.String(), c.want) {
			t.Errorf("%s beside %s: %s, want %s", c.line, c.file, got, c.want)
		}
	}
}

func TestPythonMayRunOldBytecode(t *testing.T) {
	underEachPython(t, func(l *pythonLab) {
		second := time.Now().Add(time.Hour).Truncate(time.Second)
		edit := func(text string, at time.Time) {
			l.write("status.py", text)
			if err := os.Chtimes(l.dir+"/status.py", at, at); err != nil {
				l.Fatal(err)
			}
		}
		compile := func(mode string) {
			command := exec.Command(l.python, "-m", "compileall", "-f", "--invalidation-mode", mode,
				l.dir+"/status.py")
			if err := command.Run(); err != nil {
				l.Fatal(err)
			}
		}
		expect := func(want string) {
			l.Helper()
			got := l.confirm(l.spec("", l.python, "-B", "-c", "import status; exit(status.N)"), want)
			if !strings.Contains(got.String(), want) {
				l.Errorf("%s, want %s", got, want)
			}
		}
		edit("N = 2", second)
		compile("timestamp")
		edit("N = 0", second.Add(time.Second/2))
		expect("bytecode")
		edit("N = 0", second.Add(-2*time.Hour))
		expect("silent")
		compile("timestamp")
		expect("silent")
		plain := l.env
		l.env = append(slices.Clip(plain), "PYTHONPYCACHEPREFIX="+l.dir+"/elsewhere")
		expect("PYTHONPYCACHEPREFIX")
		l.env = plain
		edit("N = 2", second)
		compile("unchecked-hash")
		edit("N = 0 # longer", second.Add(time.Hour))
		expect("bytecode")
	})
}

// The fuzzer makes the grammar's choices, so it cannot write a program that does harm.
func FuzzGeneratedPython(f *testing.F) {
	g := readGrammar(f, "testdata/python/grammar.txt")
	f.Add([]byte{1, 2, 3, 4, 5, 6, 7, 8, 9})
	f.Fuzz(func(t *testing.T, choices []byte) {
		choose := func(n int) (choice int) {
			if len(choices) > 0 {
				choice, choices = int(choices[0])%n, choices[1:]
			}
			return choice
		}
		newPythonLab(t, pythons()[0]).compareAll([]string{g.generate("program", choose)})
	})
}
