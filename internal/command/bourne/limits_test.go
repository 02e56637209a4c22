package bourne

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"hookmux/internal/command"
)

// fill repeats unit between a head and a tail, up to the longest line allowed.
func fill(head, unit, tail string) string {
	return head + strings.Repeat(unit, (command.MaxLength-len(head)-len(tail))/len(unit)) + tail
}

func doublingFunctions() string {
	line := "f0() { a; }; "
	for i := range 25 {
		line += fmt.Sprintf("f%d() { f%d; f%d; }; ", i+1, i, i)
	}
	return line + "f25"
}

func TestPastALimit(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(32 << 20))
	lines := []string{
		strings.Repeat("a", command.MaxLength+1),
		strings.Repeat("( ", command.MaxDepth+1) + "a" + strings.Repeat(" )", command.MaxDepth+1),
		strings.Repeat("sudo ", command.MaxDepth) + "a",
		"a " + strings.Repeat("{a,b}", 40),
		"a=aa; " + strings.Repeat("a=$a$a; ", 40),
		"a=(1); " + strings.Repeat("a+=(${a[@]}); ", 40),
		"a=aa; " + strings.Repeat("a=${a//a/$a}; ", 10),
		`a='eval "$a"'; eval "$a"`,
		`a='trap "$a" EXIT; (eval "$a")'; (eval "$a")`,
		doublingFunctions(),
		fill("a $((", "1+", "1))"),
		fill("", "a|", "a"),
		fill("", "cd a;", ""),
		fill("", "repeat 1 ", "a"),
		fill("{a}; a ", "b=(", ""),
		fill("a ", "{", ""),
		fill("ls ", "-a b ", "| c"),
	}
	for _, opener := range []string{
		"(", "( ", "$(", "{ ", "<(", `"$(`, "${a:-", "${a[", "if a; then ", "f() ", "time ",
		"cat <<E\n$(",
	} {
		lines = append(lines, fill("", opener, ""))
	}
	for _, inner := range []string{"(", "!", "a=", "1?", "2**"} {
		lines = append(lines, fill("a $((", inner, ""))
	}
	lines = append(lines, fill("[[ ", "! ", ""), fill("[[ ", "a && ", ""), fill("sh -c '", "(", "'"))
	for _, line := range lines {
		if script, err := command.Analyze(line, command.Bash, here, readers); script != nil || !errors.Is(err, command.ErrLimit) {
			t.Errorf("%.40q: got the error %v", line, err)
		}
	}
}

func TestLongLinesWithinTheLimits(t *testing.T) {
	for _, line := range []string{
		fill("cat > a <<'E'\n", "((((((((\n", "E"),
		fill("cat > a <<E\n", "text $HOME {a,b} $A\n", "E"),
		fill("git add", " src/some/file.go", ""),
		fill("", "git add src/some/file.go && ", "a"),
		fill("python3 -c '", "f({[(", "'"),
		"for i in {1..100000}; do for j in {a..z}; do a $i $j; done; done",
		strings.Repeat("for i in 1 2 3 4; do ", 20) + "a $i" + strings.Repeat("; done", 20),
		"if a; then b; " + strings.Repeat("elif a; then x=1; ", 200) + "fi",
		strings.Repeat("( ", command.MaxDepth-1) + "a" + strings.Repeat(" )", command.MaxDepth-1),
		"f() { f | f & }; f",
	} {
		analyze(t, line)
	}
}

// Allocation stands in for time here, since it is the same at every run.
func TestMemoryIsLinear(t *testing.T) {
	const length = 32 << 10
	for _, parts := range [][3]string{
		{"", "a;", ""}, {"", "a|", "a"}, {"", "a||", "a"}, {"", "a=1||", "a"}, {"", "a+=x;", ""}, {"", "a+=(x);", ""},
		{"", "pushd .;", ""}, {"", "trap a 0;", ""}, {"", "cd a;>b;", ""}, {"a -", "b", ""}, {"a ", "$(b)", ""},
		{"echo ", "$(b) ", "|c"},
		{"a {", "b,", "}"}, {"a ", "{b,c} ", ""}, {"a ", "{b}", ""}, {"find ", "a ", "-name a -name b -delete"},
		{"find . ", "-name a -delete ", ""},
		{"find ", "a -exec b {} + ", ""}, {"for a in ", "b ", "; do c; done"}, {"git ", "-C a ", "b"},
		{"sh -c '", "a;", "'"},
		{"cat <<E|xargs -I. a . . .\n", "b\n", "E"}, {"a ", ">(b) ", ""}, {"a=$(", "b;", "); c $a$a $a"},
		{"cp ", "a ", "b"},
		{"npx ", "-c a ", ""}, {"case a in ", "a) b=1;;", "esac"}, {"printf %s ", "a ", "|sh"}, {"", "f(){ f;};f;", ""},
		{"", "{a};", ""}, {"", "for a (b) c;", ""}, {"a ", "(b|c) ", ""}, {"git push ", "-f --no-force ", ""},
	} {
		var before, after runtime.MemStats
		line := parts[0] + strings.Repeat(parts[1], length/len(parts[1])) + parts[2]
		runtime.ReadMemStats(&before)
		_, _ = command.Analyze(line, command.Bash, here, readers) // a limit is as good as an answer
		runtime.ReadMemStats(&after)
		if perByte := (after.TotalAlloc - before.TotalAlloc) / length; perByte > 1000 {
			t.Errorf("%q: %d bytes allocated for each byte of the line", parts, perByte)
		}
	}
}

func FuzzAnalyze(f *testing.F) {
	for _, line := range []string{
		"sudo -u a env B=1 sh -c 'cd ~/x && rm -rf \"$1\"/{a,b}*' _ $(mktemp -d) 2>&1 | tee >(cat) <<E\n${a:-`b`}\nE",
		"f() { local a=(1 \"$@\"); for x in ${a[@]%.*} {1..3}; do case $x in a) cp $x[ab] ../;; esac; done; }; f " +
			"$'\\x41'",
		"find . ! \\( -name a -o -path b \\) -exec git -C {} checkout -- . + | grep -l a | xargs -I% printf '%s\\n' " +
			"% | while read l; do eval $l; done",
		"if [[ -n ${a/b/c} ]]; then export a+=$((1+2)); else trap 'tar czf a b' EXIT; fi; declare -x \"$a\"; ls " +
			"$(git ls-files) $(dirname a)",
		"git switch -c a || git checkout -t b/c; fd a b -x parallel 'cp {.} $_' ::: {} c",
		"for a b (c *(N) (d|e)) {f $a[1] $b:h >! g}; if [[ a ]] { b } else { c }; () { repeat 2 =d $1 } <1-2>",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		script, err := command.Analyze(line, command.Bash, here, readers)
		if err != nil {
			if !errors.Is(err, command.ErrLimit) {
				t.Fatal(err)
			}
			return
		}
		if _, onlyReads := script.Looks(); onlyReads && len(script.Unparsed) > 0 {
			t.Error("it only reads, though it does not parse")
		}
		if script.Plain && len(script.Unparsed) > 0 {
			t.Error("plain, though it does not parse")
		}
		for _, c := range script.Commands {
			if script.Plain && (c.Unknown || len(c.Via) > 0) {
				t.Errorf("plain, though it has %+v", c)
			}
			if c.Dir != "" && !path.IsAbs(c.Dir) {
				t.Errorf("directory %q", c.Dir)
			}
			for _, file := range c.Files {
				rooted := path.IsAbs(file.Path) || file.Unknown && strings.HasPrefix(file.Path, "**")
				if !rooted || file.Path != path.Clean(file.Path) {
					t.Errorf("file %+v", file)
				}
				mustBeValid := file.Pattern && !strings.ContainsAny(line, `[]{}\`)
				if mustBeValid && !doublestar.ValidatePattern(path.Base(file.Path)) {
					t.Errorf("pattern %q", file.Path)
				}
			}
		}
	})
}

func BenchmarkAnalyze(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		analyze(b, `cd web && git add -A && git commit -m "Fix the build" 2>&1 | tail -5`)
	}
}
