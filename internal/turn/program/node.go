package program

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hookmux/internal/command"
	"hookmux/internal/command/bourne/words"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/affected"
)

// Coverage is switched off, since no part of a suite reaches the threshold of the whole.

func driveJest(x *execution) {
	args := append(x.followTestScript("jest",
		"-c= --config= --env= --rootDir= --testPathIgnorePatterns= --selectProjects= "+
			"--testTimeout= -i --runInBand --forceExit"), "--coverage=false")
	if !x.wantsAll() {
		args = slices.Concat(args, []string{"--findRelatedTests"}, x.relative(x.Targets))
	}
	x.run(args...)
}

func driveVitest(x *execution) {
	args := append(x.followTestScript("vitest",
		"-c= --config= --dir= --project= --exclude= --environment= --mode= --pool= "+
			"--testTimeout= --globals --dom --typecheck --no-file-parallelism"), "--coverage.enabled=false")
	if !x.wantsAll() {
		passed := x.run(slices.Concat([]string{"related", "--run"}, args, x.relative(x.Targets))...)
		// The search for related tests gives up at any file that it cannot parse. A whole run goes on.
		output := x.output.String()
		gaveUp := strings.Contains(output, "Unhandled Error") && !strings.Contains(output, "Test Files")
		if passed || !gaveUp {
			return
		}
		x.startOver()
	}
	x.run(append([]string{"run"}, args...)...)
}

func driveBun(x *execution) {
	x.run(x.followTestScript("bun", "--preload= --timeout= --env-file= --conditions=")...)
}

// followTestScript gives the job the variables with which the package's test script starts
// a program. It returns those of that command's flags that are listed, as Runner.flags are.
func (x *execution) followTestScript(program, listed string) []string {
	call, _ := findInScript(affected.ReadPackage(x.Dir), "test", program, 0)
	for _, variable := range call.env {
		name, value, _ := strings.Cut(variable, "=")
		x.Env = append(x.Env, name+"="+strings.ReplaceAll(value, "$"+name, x.variable(name)))
	}
	// NODE_OPTIONS would refuse some of node's flags, such as --expose-gc.
	const needQuotes = " \t\n'\"\\$`;&|<>(){}#"
	if len(call.node) > 0 && !strings.ContainsAny(strings.Join(call.node, ""), needQuotes) {
		x.replaceProgram(program, strings.Join(call.node, " "))
	}
	return keepFlags(call.args, listed)
}

func keepFlags(args []string, listed string) (kept []string) {
	for i, arg := range args {
		name, _, joined := strings.Cut(arg, "=")
		takesValue := command.Listed(listed, name+"=")
		switch {
		case takesValue && !joined && i+1 < len(args):
			kept = append(kept, name+"="+args[i+1])
		case (takesValue && joined) || command.Listed(listed, name):
			kept = append(kept, arg)
		}
	}
	return kept
}

// scriptCall is how a package's script starts a program.
type scriptCall struct {
	env  []string // a value may hold the variable's own name after a $, for what it was before
	node []string // the words `node FLAGS FILE`, if it starts the program so
	args []string
}

// findInScript returns how a script, or one that it runs, first starts a program.
func findInScript(
	pkg affected.Package, name, program string, depth int,
) (call scriptCall, found bool) {
	const deepest = 4
	file, err := words.Parse(pkg.Script(name))
	if err != nil || depth > deepest {
		return call, false
	}
	var exported []string
	syntax.Walk(file, func(node syntax.Node) bool {
		if found {
			return false
		}
		switch c := node.(type) {
		case *syntax.DeclClause:
			exported = append(exported, assigned(c.Args)...)
		case *syntax.CallExpr:
			call, found = findInCommand(pkg, c, program, depth)
			call.env = slices.Concat(exported, assigned(c.Assigns), call.env)
		}
		return true
	})
	if !found {
		return scriptCall{}, false
	}
	return call, true
}

func findInCommand(
	pkg affected.Package, c *syntax.CallExpr, program string, depth int,
) (call scriptCall, found bool) {
	var argv []string
	for _, word := range c.Args {
		if text, known := textOf(word, ""); known {
			argv = append(argv, text)
		}
	}
	setsVariables := func(word string) bool {
		return command.Listed("env cross-env", word) || strings.Index(word, "=") > 0
	}
	for ; len(argv) > 0 && setsVariables(argv[0]); argv = argv[1:] {
		if strings.Contains(argv[0], "=") {
			call.env = append(call.env, argv[0])
		}
	}
	if len(argv) == 0 {
		return call, false
	}
	argv = command.Unwrap(argv)
	at := slices.IndexFunc(argv, func(word string) bool {
		return slices.Contains([]string{program, program + ".js", program + ".mjs"}, paths.Base(word))
	})
	switch {
	case at >= 0 && (program != "bun" || slices.Index(argv, "test") == at+1):
		if argv[0] == "node" {
			call.node = argv[:at+1]
		}
		call.args = argv[at+1:]
		return call, true
	case command.Listed("npm pnpm yarn bun", argv[0]):
		inner, found := findInScript(pkg, argv[len(argv)-1], program, depth+1)
		inner.env = append(call.env, inner.env...)
		return inner, found
	}
	return call, false
}

func assigned(assigns []*syntax.Assign) (env []string) {
	for _, a := range assigns {
		if a.Name == nil || a.Value == nil {
			continue
		}
		if value, known := textOf(a.Value, a.Name.Value); known {
			env = append(env, a.Name.Value+"="+value)
		}
	}
	return env
}

// textOf returns a word's text, if it expands nothing but one variable, which stays as $NAME.
func textOf(word *syntax.Word, variable string) (text string, known bool) {
	for piece := range words.Pieces(word) {
		parameter, _ := piece.Expansion.(*syntax.ParamExp)
		switch {
		case piece.Expansion == nil:
			text += piece.Text
		case parameter != nil && parameter.Param != nil && parameter.Param.Value == variable:
			text += "$" + variable
		default:
			return "", false
		}
	}
	return text, true
}

func driveTurbo(x *execution) {
	x.Env = append(x.Env,
		"TURBO_TELEMETRY_DISABLED=1", "TURBO_NO_UPDATE_NOTIFIER=1", "TURBO_DOWNLOAD_LOCAL_ENABLED=0")
	var filters []string
	for _, target := range x.Targets {
		if target != x.Dir {
			filters = append(filters, "--filter=./"+paths.Rel(x.Dir, target))
		}
	}
	x.run(filters...)
}

// drivePrettier takes a link for the file behind it, since prettier refuses links.
func drivePrettier(x *execution) {
	var files []string
	for _, file := range x.Files {
		if file = disk.Resolve(file); paths.Inside(x.Dir, file) && !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	if len(files) == 0 {
		x.result.Unread = x.Files
		return
	}
	x.run(x.relative(files)...)
}

func driveBiome(x *execution) {
	if x.onlyChecks {
		x.run("lint")
		return
	}
	x.run("check", "--write")
}
