// Hookmux handles every hook event of Claude Code in one process.
package main

import "os"

func main() { os.Exit(run(os.Args[1:])) }
