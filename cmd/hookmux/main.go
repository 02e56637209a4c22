// A call is over long before the number of cores could change, and nobody reads its
// memory map, so the runtime is spared a goroutine and a system call for each mapping.
//go:debug updatemaxprocs=0
//go:debug decoratemappings=0

// Hookmux handles every hook event of a coding agent in one process.
//
// Start at run, in root.go. It hands `hookmux hook` straight to package dispatch, before
// any command is built, since a host waits for that on every call. Each other verb has a
// file of its own here, which reads the flags, calls one package of internal/verb, and prints.
package main

import (
	"os"

	_ "hookmux/internal/sys/startup"
)

func main() { os.Exit(run(os.Args[1:])) }
