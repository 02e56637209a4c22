package template

import (
	"os/exec"
	"slices"
	"testing"
)

const hostile = `a 'b' "c" $(echo no) ` + "`echo no`; *\n"

func lookup(name string) (Value, bool) {
	value, ok := map[string]Value{
		"file":    {Words: []string{hostile}, Paths: true},
		"files":   {Words: []string{"-x", "b c"}, Paths: true, List: true},
		"flag":    {Words: []string{"--force"}},
		"command": {Words: []string{"printf x | cat"}, Code: true},
	}[name]
	return value, ok
}

func TestTextLeavesOtherBracesAlone(t *testing.T) {
	got := Text(`{flag} {{flag}} ${flag} {other} {"a":1}`, lookup)
	if want := `--force {flag} ${flag} {other} {"a":1}`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestValuesReachAProgramAsWholeArguments(t *testing.T) {
	for template, want := range map[string]string{
		`printf '[%s]' {file}`:      "[" + hostile + "]",
		`printf '[%s]' "{file}"`:    "[" + hostile + "]",
		`printf '[%s]' '{file}'`:    "[" + hostile + "]",
		`printf '[%s]' --in={file}`: "[--in=" + hostile + "]",
		`printf '[%s]' {files}`:     "[./-x][b c]",

		"cat <<END\n{command}\nEND":                  "printf x | cat\n",
		"cat <<END\nit's \"{file}\"\nEND":            `it's "` + hostile + "\"\n",
		"cat <<END\n$(printf '[%s]' {command})\nEND": "[printf x | cat]\n",

		`f() { printf '[%s]' {files}; }; f other`: "[./-x][b c]",
		`shift; printf '[%s]' {files}`:            "[./-x][b c]",
		`set -eu --; printf '[%s]' {file}`:        "[" + hostile + "]",
		"xargs printf '[%s]' <<END\n{files}\nEND": "[./-x][b c]",
	} {
		argv, err := Command(template, lookup)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := exec.Command(argv[0], argv[1:]...).Output(); err != nil || string(got) != want {
			t.Errorf("%s: got %q, %v; want %q", template, got, err, want)
		}
	}
}

func TestCommandRefusesWhatItCannotKeepLiteral(t *testing.T) {
	for _, template := range []string{
		`git push {flag}`, `sh -c "cat {file}"`, "cat <<'END'\n{file}\nEND", "sh <<END\ncat {file}\nEND",
		"sh <<'END'\ncat {file}\nEND",
	} {
		if argv, err := Command(template, lookup); err == nil {
			t.Errorf("%s: got %q", template, argv)
		}
	}
}

func TestLineQuotesAllButTheCommand(t *testing.T) {
	for template, want := range map[string]string{
		`{command}; printf %s {file}`:  "x" + hostile,
		`printf %s "at {file}"`:        "at " + hostile,
		"cat <<'E'\nit's {command}\nE": "it's printf x | cat\n",
		`sh -c '{command}'`:            "x",
	} {
		if got, err := exec.Command("sh", "-c", Line(template, lookup)).Output(); err != nil || string(got) != want {
			t.Errorf("%s: got %q, %v; want %q", template, got, err, want)
		}
	}
}

func TestWordsAreForTemplatesThatNeedNoShell(t *testing.T) {
	for template, want := range map[string][]string{
		`lint --in={file}  {files}`: {"lint", "--in=" + hostile, "./-x", "b c"},
		`lint "{file}"`:             {"lint", hostile},
		"go vet ./...\n":            {"go", "vet", "./..."},
		`CI=1 lint`:                 nil,
		`lint *.go`:                 nil,
		`lint {file} | cat`:         nil,
		`lint {file};true`:          nil,
		`lint {flag}`:               nil,
		"lint\ntrue":                nil,
	} {
		if got := Words(template, lookup); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", template, got, want)
		}
	}
}
