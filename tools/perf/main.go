//go:build unix

// Bench measures hookmux against its targets and prints the figures as
// Markdown. It exits 1 if a target is missed, and 2 if it cannot measure.
// docs/performance.md describes the method.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"hookmux/e2e/rig"
)

type section struct {
	name, title string
	measure     func(*lab) []row
}

var sections = []section{
	{"hook", "A Bash call, before it runs", hookCall},
	{"tasks", "A call that is followed into the project's files", followedTasks},
	{"hosts", "The same call under each host", underEachHost},
	{"extends", "A policy in other files", extendedFiles},
	{"scripts", "Against twelve Python scripts", againstScripts},
	{"guards", "Twelve bash and jq guards, migrated", migratedShell},
	{"python", "Twelve ordinary Python guards after `migrate` alone", migratedPython},
	{"node", "Twelve Node guards after `migrate` alone", migratedNode},
	{"client", "Per tool call inside the real client", insideClient},
	{"turn", "Queueing an edit, and a Stop with nothing to do", endOfTurn},
	{"scan", "A Stop in a large repository", largeRepository},
	{"wrapped", "A script run through hookmux", wrappedScript},
	{"size", "Ten times the input", tenfoldInput},
	{"replay", "Replay", replay},
	{"stats", "Stats", stats},
}

func main() { os.Exit(run()) }

func run() (status int) {
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	only := flag.String("only", strings.Join(names, ","), "the `sections` to run")
	binary := flag.String("hookmux", "bin/hookmux", "the `binary` to measure")
	scale := flag.Float64("scale", 1, "multiplies rounds and amounts of data; targets are meant for 1")
	flag.Parse()
	chosen := strings.Split(*only, ",")

	defer func() {
		if r := recover(); r != nil {
			fmt.Fprintln(os.Stderr, "bench:", r)
			status = 2
		}
	}()
	require(flag.NArg() == 0, "unexpected %q; choose sections with -only", flag.Args())
	for _, name := range chosen {
		require(slices.Contains(names, name), "no section %q; -only takes some of %s",
			name, strings.Join(names, ","))
	}
	if err := rig.Isolate(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
	}
	l := &lab{dir: must(os.MkdirTemp("", "hookmux-bench-")), scale: *scale}
	defer os.RemoveAll(l.dir)
	removeOnSignal(l.dir)
	l.equip(*binary)

	fmt.Printf("%s/%s, %d cores, %s.\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	for _, s := range sections {
		if slices.Contains(chosen, s.name) && !report(os.Stdout, s.title, s.measure(l)) {
			status = 1
		}
	}
	return status
}

// removeOnSignal keeps an interrupted run from leaving gigabytes behind.
func removeOnSignal(dir string) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	go func() {
		<-signals
		_ = os.RemoveAll(dir)
		os.Exit(2)
	}()
}

// A figure from a broken set-up is worse than none, so any fault ends the run.

func require(ok bool, format string, args ...any) {
	if !ok {
		panic(fmt.Sprintf(format, args...))
	}
}

func check(err error) { require(err == nil, "%v", err) }

func must[T any](value T, err error) T {
	check(err)
	return value
}
