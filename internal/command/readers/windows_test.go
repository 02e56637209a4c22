package readers

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"hookmux/internal/command"
)

var here = command.Place{Dir: "/p", Home: "/home/dev", Project: "/p"}

// twins gives the commands that start no other, with their flags, operands and files.
func twins(t *testing.T, code string, language command.Language) string {
	t.Helper()
	line, err := Analyze(code, language, here)
	if err != nil || line.Unparsed != nil || line.Plain {
		t.Fatalf("%s: %+v, %v", code, line, err)
	}
	var all []string
	for _, c := range line.Commands {
		if slices.ContainsFunc(line.Commands, func(other *command.Command) bool { return other.Parent == c }) {
			continue
		}
		words := append([]string{c.Program}, c.Flags...)
		for _, arg := range c.Args {
			words = append(words, arg.Text)
		}
		for _, file := range c.Files {
			words = append(words, map[bool]string{false: "<", true: ">"}[file.Write]+file.Path)
		}
		all = append(all, strings.TrimSpace(strings.Join(words, " ")))
	}
	return strings.Join(all, "; ")
}

var powerShellLines = [][2]string{
	{`ri -r -fo a,.\b`, "rm -r -f a ./b >/p/a >/p/b"},
	{`ri -LiteralPath '-a*'`, "rm ./-a* >/p/-a*"},
	{`ri -r a -WhatIf`, "Remove-Item -Recurse -WhatIf a"},
	{`ri -r HKCU:\Software\a`, `Remove-Item -Recurse HKCU:\Software\a`},
	{`gci src -r -Filter *.o | ri`, "ls src; rm -r /p/src/**/*.o >/p/src/**/*.o"},
	{`sl sub; gc ~\a -First 2`, "cd sub; head -n /home/dev/a </home/dev/a"},
	{`ren a\b c`, "mv -T a/b a/c >/p/a/c </p/a/b >/p/a/b"},
	{`ni -Type Directory a -Name b`, "mkdir -p a/b >/p/a/b"},
	{`ac a b`, "tee -a a >/p/a"},
	{`a "b"c d"e f" $null 'g''h' i,j`, "a b c de f g'h i,j"},
	{"a \"`t$HOME $('b' + 1)\" 2> e", "a \t/home/dev b1 >/p/e"},
	{`$a, $b = 'x', 'y'; c $B $a`, "c y x"},
	{`function f { $a = 2 }; $a = 1; f; c $a`, "c 1"},
	{`git grep 'a\|b' src\c`, `git grep a\|b src/c </p/src/c`},
	{`Stop-Process -Name node -Force`, "pkill node"},
	{`Stop-Process 12`, "kill 12"},
	{`ps node | kill`, "Get-Process node; pkill node"},
	{`ps | ? Name -like 'python*' | Stop-Process`, "Get-Process; Where-Object -Like Name python*; pkill python"},
	{`ps node | ? { $_.Path -like '*a*' } | Stop-Process`, "Get-Process node; Where-Object  $_.Path -like '*a*'; kill *"},
	{`taskkill /F /IM Node.EXE`, "pkill node"},
	{`taskkill //PID 12 //T`, "kill 12"},
	{`gci env:`, "printenv"},
	{`gc Env:\TOKEN`, "printenv TOKEN"},
}

var cmdLines = [][2]string{
	{`rd /S/Q a "b c"`, "rm -r a b c >/p/a >/p/b c"},
	{`rd a\b/s`, "rm -r a/b >/p/a/b"},
	{`rd /s /tmp/a`, "rm -r /tmp/a >/tmp/a"},
	{`del /s a\*.o`, "rm -r a/**/*.o >/p/a/**/*.o"},
	{`cd.. & type a 2>nul`, "cd ..; cat a </a"},
	{`echo a ^& b>c`, "echo a & b >/p/c"},
	{"set A=b\nc %a% %A:b=d% 5%", "set A=b; c b d 5%"},
	{`set A=b& c %A% !A!`, "set A=b; c * b"},
	{`for %f in (a.x b.y) do c %~nf`, "c a; c b"},
	{`if not "%A%"=="" (a) else b`, "a; b"},
	{`set`, "printenv"},
}

func TestWindowsShellsAreToldInTheTermsOfUnix(t *testing.T) {
	for language, lines := range map[command.Language][][2]string{
		command.PowerShell: powerShellLines, command.Cmd: cmdLines,
	} {
		for _, c := range lines {
			if got := twins(t, c[0], language); got != c[1] {
				t.Errorf("%s\n got: %s\nwant: %s", c[0], got, c[1])
			}
		}
	}
}

func TestWorkInWindowsShellsIsBounded(t *testing.T) {
	const many = 20_000
	for language, lines := range map[command.Language][]string{
		command.PowerShell: {
			strings.Repeat("(", many), strings.Repeat("!", many), strings.Repeat(`"$(`, many),
			strings.Repeat("$a=", many), strings.Repeat("@{a=", many), strings.Repeat("$a[", many),
			strings.Repeat("$a.b(", many), strings.Repeat("[a]", many) + "1",
			"$a = 'b';" + strings.Repeat("$a += $a;", 99),
			"$a = 1, 2;" + strings.Repeat("$a = $a, $a;", 99),
			"$a = 'iex $a'; iex $a", "$a = { & $a }; & $a", "$a = { 1 | % $a }; . $a",
		},
		command.Cmd: {
			strings.Repeat("(", many), strings.Repeat("if a==b ", many), strings.Repeat("call ", many),
			"set a=b\n" + strings.Repeat("set a=%a%%a%\n", 99),
		},
	} {
		for _, line := range lines {
			if _, err := Analyze(line, language, here); !errors.Is(err, command.ErrLimit) {
				t.Errorf("%.40q: %v", line, err)
			}
		}
	}
}

func FuzzPowerShell(f *testing.F) { fuzz(f, command.PowerShell, powerShellLines) }

func FuzzCmd(f *testing.F) { fuzz(f, command.Cmd, cmdLines) }

// fuzz checks that any text is read without a crash, and never vouched for.
func fuzz(f *testing.F, language command.Language, seeds [][2]string) {
	for _, seed := range seeds {
		f.Add(seed[0])
	}
	f.Add("switch (@{a=1}.a) { 1 { try { [IO.File]::Delete(\"$b\") } catch {} } }; @'\n'@ | iex")
	f.Fuzz(func(t *testing.T, code string) {
		line, err := Analyze(code, language, here)
		if err != nil && !errors.Is(err, command.ErrLimit) {
			t.Fatal(err)
		}
		if err == nil && line.Plain {
			t.Fatal("the line is plain")
		}
	})
}
