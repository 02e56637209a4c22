package predict

import (
	"context"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goccy/go-json"

	"hookmux/internal/script/predict/process"
	"hookmux/internal/sys/child"
)

// nodeLab compares the evaluator with one real node.
type nodeLab struct {
	*lab
	predictor Predictor
}

// nodes lists those in HOOKMUX_NODES, which `make e2e` sets, or else the machine's.
func nodes(t testing.TB) []string {
	if listed := os.Getenv("HOOKMUX_NODES"); listed != "" {
		return strings.Fields(listed)
	}
	node, err := exec.LookPath("node")
	if err != nil {
		t.Skip("needs node")
	}
	return []string{node}
}

func newNodeLab(t testing.TB, node string) *nodeLab {
	l := newLab(t)
	l.env[0] = "PATH=" + filepath.Dir(node) + ":" + systemPath
	return &nodeLab{lab: l}
}

func withEachNode(t *testing.T, test func(*nodeLab)) {
	for _, node := range nodes(t) {
		t.Run(node, func(t *testing.T) { test(newNodeLab(t, node)) })
	}
}

// outcome is what a shell command printed to either stream, and its status.
type outcome struct {
	output string
	status int
}

func (l *nodeLab) shell(command, stdin string) child.Spec {
	return l.spec(stdin, "/usr/bin/dash", "-c", "exec 2>&1; "+command)
}

// predicted returns the outcome, or else why it is not known.
func (l *nodeLab) predicted(command, stdin string) (o outcome, doubt string) {
	l.Helper()
	var output process.Output
	status, end := l.predictor.follow(l.shell(command, stdin), &output)
	switch {
	case strings.HasPrefix(end.Reason, internalFault):
		l.Errorf("%s: %s", command, end)
		return o, end.String()
	case end.Reason != "":
		return o, end.String()
	case output.Unknown:
		return o, "prints what is not known"
	}
	return outcome{output.String(), status}, ""
}

func (l *nodeLab) real(command, stdin string) outcome {
	var output strings.Builder
	spec := l.shell(command, stdin)
	spec.Stdout = &output
	result := child.Run(context.Background(), spec)
	return outcome{output.String(), result.Code}
}

// snippetPrelude gives each snippet say, which prints values so that they can be told apart.
const snippetPrelude = `const show = v => v === 0 && 1 / v < 0 ? '-0' :
	typeof v === 'function' ? 'function' : v instanceof Error ? v.name :
	Array.isArray(v) ? '[' + v.map(show) + ']' : v instanceof Set || v instanceof Map ? '#' + show([...v]) :
	typeof v === 'string' || typeof v === 'object' ? JSON.stringify(v) : String(v);
const say = (...values) => console.log(values.map(show).join(' '));
const path = require('path'), fs = require('fs');
`

// snippetRunner runs many snippets in one real node, each until it has nothing left to do.
const snippetRunner = `(async () => {
	const outputs = [];
	for (const code of JSON.parse(require('fs').readFileSync(0, 'utf8'))) {
		let output = '';
		await new Promise(done => setImmediate(() => {
			try { new Function('require', 'console', code)(require, { log: line => output += line + '\n' }) }
			catch (e) { output = String(e) }
			setImmediate(done);
		}));
		outputs.push(output);
	}
	console.log(JSON.stringify(outputs));
})()`

// compareSnippets holds what each snippet says to the real node. It returns why the
// evaluator gave up on some. Those are not run.
func (l *nodeLab) compareSnippets(snippets []string) (doubts map[string]string) {
	l.Helper()
	doubts = map[string]string{}
	var followed, programs, want, got []string
	for _, snippet := range snippets {
		program := snippetPrelude + "try {\n" + snippet + "\n} catch (e) { say(e) }"
		l.write("snippet.cjs", program)
		if o, doubt := l.predicted("node snippet.cjs", ""); doubt != "" {
			doubts[snippet] = doubt
		} else {
			followed = append(followed, snippet)
			programs = append(programs, program)
			want = append(want, o.output)
		}
	}
	if len(programs) == 0 {
		return doubts
	}
	l.write("runner.cjs", snippetRunner)
	input, _ := json.Marshal(programs)
	o := l.real("node runner.cjs", string(input))
	if err := json.Unmarshal([]byte(o.output), &got); err != nil {
		l.Fatal(err, o.output)
	}
	for i, snippet := range followed {
		if got[i] != want[i] {
			l.Errorf("%s\npredicted %q\n   really %q", snippet, want[i], got[i])
		}
	}
	return doubts
}

func TestNodeSnippets(t *testing.T) {
	table := readGrammar(t, "testdata/node-snippets.txt")
	withEachNode(t, func(l *nodeLab) {
		l.write("dir/a.txt", "é\r\n")
		l.write("dir/B.txt", "")
		for section, snippets := range table {
			for snippet, doubt := range l.compareSnippets(snippets) {
				if !strings.HasPrefix(section, "may give up") {
					l.Errorf("%s\n%s", snippet, doubt)
				}
			}
		}
	})
}

const nodePayload = `{"tool_name":"Bash","tool_input":{"command":"echo é 😀"}}` + "\n"

// program sets up one line of node-programs.txt in a folder of its own, and returns its command.
func (l *nodeLab) program(line string) (command string) {
	l.dir = l.TempDir()
	parts := strings.Split(strings.ReplaceAll(line, "⏎", "\n"), " ¶")
	command = parts[0]
	for _, file := range parts[1:] {
		name, text, _ := strings.Cut(file, " ")
		l.write(name, text)
	}
	return command
}

func TestNodePrograms(t *testing.T) {
	table := readGrammar(t, "testdata/node-programs.txt")
	withEachNode(t, func(l *nodeLab) {
		for section, lines := range table {
			for _, line := range lines {
				command := l.program(line)
				want, doubt := l.predicted(command, nodePayload)
				if reason, stops := strings.CutPrefix(section, "stops: "); stops {
					if !strings.Contains(doubt, reason) {
						l.Errorf("%s\npredicted %v, doubt %q", line, want, doubt)
					}
				} else if doubt != "" {
					l.Errorf("%s\n%s", line, doubt)
				} else if got := l.real(command, nodePayload); got != want {
					l.Errorf("%s\npredicted %v\n   really %v", line, want, got)
				}
			}
		}
	})
}

func TestGeneratedNode(t *testing.T) {
	g := readGrammar(t, "testdata/node-grammar.txt")
	withEachNode(t, func(l *nodeLab) {
		random := rand.New(rand.NewPCG(*seed, 0))
		for _, rule := range []string{"values", "strings", "regexes", "paths", "flow", "promises"} {
			snippets := make([]string, 300**rounds)
			for i := range snippets {
				snippets[i] = g.generate(rule, random.IntN)
			}
			doubts := l.compareSnippets(snippets)
			l.Logf("%s: gave up on %d of %d", rule, len(doubts), len(snippets))
			if len(doubts) > len(snippets)*2/3 {
				l.Error("the evaluator gives up too often for this test to mean much")
			}
		}
	})
}

func FuzzNode(f *testing.F) {
	g := readGrammar(f, "testdata/node-grammar.txt")
	l := newNodeLab(f, nodes(f)[0])
	f.Add([]byte{0, 1, 2, 3, 4, 5, 6, 7})
	f.Add([]byte("a longer run of choices, for a larger program"))
	f.Fuzz(func(t *testing.T, choices []byte) {
		l.TB = t
		l.compareSnippets([]string{g.generate("any", func(n int) (choice int) {
			if len(choices) > 0 {
				choice, choices = int(choices[0])%n, choices[1:]
			}
			return choice
		})})
	})
}
