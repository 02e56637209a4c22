// Hookmux handles every hook event of a coding agent in one process.
package main

import (
	"os"

	_ "hookmux/internal/sys/startup"
)

func main() { os.Exit(run(os.Args[1:])) }
