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
