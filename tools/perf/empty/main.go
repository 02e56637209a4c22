// Empty is the yardstick: the least that a hook written in Go can do.
package main

import (
	"io"
	"os"
)

func main() { _, _ = io.ReadAll(os.Stdin) }
