package filter

import (
	"cmp"
	"path/filepath"
	"runtime"
	"strings"

	"hookmux/internal/rules/predict/sim"
)

// Basename models basename.
func Basename(p *sim.Process) int {
	name, suffix := pathOperands(p, 2)
	if name != "" {
		name = filepath.Base(name)
	}
	p.Print(cmp.Or(strings.TrimSuffix(name, suffix), name), "\n")
	return 0
}

// Dirname models dirname.
func Dirname(p *sim.Process) int {
	name, _ := pathOperands(p, 1)
	dir, _ := filepath.Split(strings.TrimRight(name, "/"))
	top := "."
	if strings.HasPrefix(name, "/") {
		top = "/"
	}
	p.Print(cmp.Or(strings.TrimRight(dir, "/"), top), "\n")
	return 0
}

func pathOperands(p *sim.Process, most int) (first, second string) {
	_, operands := options(p, "")
	if len(operands) == 0 || len(operands) > most || strings.HasPrefix(operands[0], "//") {
		sim.Unmodelled("this form of", p.Name)
	}
	operands = append(operands, "")
	return operands[0], operands[1]
}

// Realpath models realpath and readlink -f, on a file that exists.
func Realpath(p *sim.Process) int {
	if p.Name == "readlink" {
		if len(p.Args) == 0 || p.Args[0] != "-f" || !sim.GNU {
			sim.Unmodelled("this form of readlink")
		}
		p.Args = p.Args[1:]
	}
	name, _ := pathOperands(p, 1)
	resolved, err := filepath.EvalSymlinks(sim.Path(p.Dir, name))
	if err != nil || name == "" {
		sim.Unmodelled(p.Name, "on a missing file")
	}
	p.Print(resolved, "\n")
	return 0
}

// Mkdir models mkdir -p where it has nothing to do.
func Mkdir(p *sim.Process) int {
	found, operands := options(p, "p")
	if found == nil || operands == nil {
		sim.GiveUp("makes a directory")
	}
	for _, name := range operands {
		if info := sim.Stat(sim.Path(p.Dir, name)); info == nil || !info.IsDir() {
			sim.GiveUp("makes the directory", name)
		}
	}
	return 0
}

// Date models date as a program that succeeds and prints something.
func Date(p *sim.Process) int {
	_, operands := options(p, "u")
	if len(operands) > 1 || len(operands) == 1 && !strings.HasPrefix(operands[0], "+") {
		sim.Unmodelled("this form of date")
	}
	p.PrintUnknown()
	return 0
}

// Uname models the question for the kernel's name.
func Uname(p *sim.Process) int {
	_, operands := options(p, "s")
	switch {
	case operands == nil && runtime.GOOS == "linux":
		p.Print("Linux\n")
	case operands == nil && runtime.GOOS == "darwin":
		p.Print("Darwin\n")
	default:
		sim.Unmodelled("this form of uname")
	}
	return 0
}
