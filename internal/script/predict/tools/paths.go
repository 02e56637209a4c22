package tools

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/sys/paths"
)

// Basename models basename.
func Basename(p *process.Process) int {
	name, suffix := pathOperands(p, 2)
	if name != "" {
		name = paths.Base(name)
	}
	p.Print(cmp.Or(strings.TrimSuffix(name, suffix), name), "\n")
	return 0
}

// Dirname models dirname.
func Dirname(p *process.Process) int {
	name, _ := pathOperands(p, 1)
	dir, _ := paths.Split(strings.TrimRight(name, "/"))
	top := "."
	if strings.HasPrefix(name, "/") {
		top = "/"
	}
	p.Print(cmp.Or(strings.TrimRight(dir, "/"), top), "\n")
	return 0
}

func pathOperands(p *process.Process, most int) (first, second string) {
	_, operands := options(p, "")
	if len(operands) == 0 || len(operands) > most || strings.HasPrefix(operands[0], "//") {
		process.Unmodelled("this form of", p.Name)
	}
	operands = append(operands, "")
	return operands[0], operands[1]
}

// Realpath models realpath and readlink -f, on a file that exists or that could be made.
func Realpath(p *process.Process) int {
	mode := ""
	gnuOption := len(p.Args) > 1 && process.GNU
	if gnuOption && (p.Args[0] == "-m" || (p.Args[0] == "-f" && p.Name == "readlink")) {
		mode, p.Args = p.Args[0], p.Args[1:]
	}
	name, _ := pathOperands(p, 1)
	if name == "" || (mode == "" && p.Name == "readlink") {
		process.Unmodelled("this form of", p.Name)
	}
	existing, missing := splitMissing(p, p.Path(p.Dir, name))
	if (missing != nil && !process.GNU) || (len(missing) > 1 && mode != "-m") {
		process.Unmodelled(p.Name, "on a missing file")
	}
	p.Print(paths.Join(p.Physical(existing), paths.Join(missing...)), "\n")
	return 0
}

// splitMissing divides an absolute path into the part that exists and the plain names after it.
func splitMissing(p *process.Process, path string) (existing string, missing []string) {
	for {
		p.Spend(2048 + len(path))
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			return path, missing
		}
		dir, name := paths.Split(path)
		if name == "" || name == "." || name == ".." {
			process.Unmodelled(p.Name, "on a missing file")
		}
		path = cmp.Or(strings.TrimRight(dir, "/"), "/")
		missing = slices.Insert(missing, 0, name)
	}
}

// Mkdir models mkdir -p where it has nothing to do.
func Mkdir(p *process.Process) int {
	if process.GNU && len(p.Args) > 0 && p.Args[0] == "--parents" {
		p.Args = slices.Concat([]string{"-p"}, p.Args[1:])
	}
	found, operands := options(p, "pm:")
	oddMode := func(o option) bool {
		return o.letter == 'm' && !lex.Listed(strings.TrimPrefix(o.value, "0"), "700 750 755 775 777")
	}
	parents := slices.Contains(found, option{letter: 'p'})
	if !parents || operands == nil || slices.ContainsFunc(found, oddMode) {
		process.MakesDir.GiveUp("")
	}
	for _, name := range operands {
		if info := p.Stat(p.Path(p.Dir, name)); info == nil || !info.IsDir() {
			process.GiveUp("makes the directory", name)
		}
	}
	return 0
}

// Date models date as a program that succeeds and prints something.
func Date(p *process.Process) int {
	_, operands := options(p, "u")
	if len(operands) > 1 || (len(operands) == 1 && !strings.HasPrefix(operands[0], "+")) {
		process.Unmodelled("this form of date")
	}
	p.PrintUnknown()
	return 0
}

// Uname models the question for the kernel's name.
func Uname(p *process.Process) int {
	_, operands := options(p, "s")
	switch {
	case operands == nil && runtime.GOOS == "linux":
		p.Print("Linux\n")
	case operands == nil && runtime.GOOS == "darwin":
		p.Print("Darwin\n")
	default:
		process.Unmodelled("this form of uname")
	}
	return 0
}
