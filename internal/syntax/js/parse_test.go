package js

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"pgregory.net/rapid"
)

type sample struct {
	Source string
	Goal   Goal
	valid  bool
}

// samples reads testdata/samples.txt.
func samples(t testing.TB) (all []sample) {
	text, err := os.ReadFile("testdata/samples.txt")
	if err != nil {
		t.Fatal(err)
	}
	var section sample
	for line := range strings.Lines(string(text)) {
		line = strings.TrimSuffix(line, "\n")
		if heading, found := strings.CutPrefix(line, "## "); found {
			verdict, goal, _ := strings.Cut(heading, " ")
			section.valid = verdict == "valid"
			section.Goal = map[string]Goal{"script": Script, "commonjs": CommonJS, "module": Module}[goal]
		} else if line != "" && !strings.HasPrefix(line, "# ") {
			section.Source = strings.ReplaceAll(line, "⏎", "\n")
			all = append(all, section)
		}
	}
	return all
}

// nodeAccepts has the real node compile each sample. None is run.
func nodeAccepts(t *testing.T, all []sample) (accepted []bool) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("needs node")
	}
	const check = `const vm = require('vm');
	const compile = [s => new vm.Script(s), s => vm.compileFunction(s, process.argv[1].split(' ')),
		s => new vm.SourceTextModule(s)];
	console.log(JSON.stringify(JSON.parse(require('fs').readFileSync(0, 'utf8')).map(c => {
		try { compile[c.Goal](c.Source); return true } catch { return false }
	})))`
	input, _ := json.Marshal(all)
	node := exec.Command("node", "--experimental-vm-modules", "-e", check, Wrapper)
	node.Stdin = strings.NewReader(string(input))
	output, err := node.Output()
	if err = errors.Join(err, json.Unmarshal(output, &accepted)); err != nil {
		t.Fatal(err)
	}
	return accepted
}

func TestSamples(t *testing.T) {
	all := samples(t)
	for _, s := range all {
		if _, err := Parse(s.Source, s.Goal); (err == nil) != s.valid {
			t.Errorf("%s: error %v", s.Source, err)
		}
	}
	for i, accepted := range nodeAccepts(t, all) {
		if accepted != all[i].valid {
			t.Errorf("%s: node accepts it: %v", all[i].Source, accepted)
		}
	}
}

// Samples are damaged at random. Node must accept whatever Parse still does.
func TestNodeAcceptsWhatParseDoes(t *testing.T) {
	all := samples(t)
	damaged := rapid.Custom(func(t *rapid.T) sample {
		s := rapid.SampledFrom(all).Draw(t, "sample")
		words := strings.Split(s.Source, " ")
		other := strings.Split(rapid.SampledFrom(all).Draw(t, "other").Source, " ")
		at := rapid.IntRange(0, len(words)-1).Draw(t, "at")
		from := rapid.IntRange(0, len(other)-1).Draw(t, "from")
		cut := min(len(words), at+rapid.IntRange(0, 2).Draw(t, "cut"))
		pasted := min(len(other), from+rapid.IntRange(0, 3).Draw(t, "pasted"))
		s.Source = strings.Join(slices.Concat(words[:at], other[from:pasted], words[cut:]), " ")
		return s
	})
	var accepted []sample
	for seed := range 20000 {
		s := damaged.Example(seed)
		if program, err := Parse(s.Source, s.Goal); err == nil && len(program.Regexes) == 0 {
			accepted = append(accepted, s)
		}
	}
	if len(accepted) < 1000 {
		t.Fatalf("only %d were accepted", len(accepted))
	}
	for i, agrees := range nodeAccepts(t, accepted) {
		if !agrees {
			t.Errorf("node refuses, with goal %d: %s", accepted[i].Goal, accepted[i].Source)
		}
	}
}

func TestLines(t *testing.T) {
	program, err := Parse("#!/bin/node\r\n/* \n */ a(`\n${b}`,\n'\\\n', c)\n\nd", CommonJS)
	if err != nil {
		t.Fatal(err)
	}
	var lines []int
	for n := range program.Body.All() {
		if n.Kind == Name {
			lines = append(lines, n.Line)
		}
	}
	if want := []int{3, 4, 6, 8}; !slices.Equal(lines, want) {
		t.Errorf("names are on lines %v, want %v", lines, want)
	}
	const want = `line 3: unexpected "'b'"`
	if _, err := Parse("x = [\n'a'\n'b']", Script); err == nil || err.Error() != want {
		t.Errorf("error %v, want %s", err, want)
	}
}

func TestUnescape(t *testing.T) {
	for written, want := range map[string]string{
		`a\n\x41\u0042\u{1F600}\ud83d\ude00\q\0`: "a\nAB😀😀q\x00",
		"a\\\r\nb":                               "ab",
	} {
		if text, ok := Unescape(written); text != want || !ok {
			t.Errorf("%s: %q, %v", written, text, ok)
		}
	}
	for _, written := range []string{`\ud83d`, `\ud83dude00`, `\ude00\ud83d`, `\x4`, `\u{110000}`, `\1`} {
		if _, ok := Unescape(written); ok {
			t.Errorf("%s was read", written)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.Source, uint8(s.Goal))
	}
	f.Fuzz(func(t *testing.T, source string, goal uint8) {
		if program, err := Parse(source, Goal(goal%4)); (err == nil) == (program == nil) {
			t.Errorf("program %v, error %v", program, err)
		}
	})
}
