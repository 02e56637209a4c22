//go:build unix && !linux

package main

import (
	"fmt"
	"os"
)

func evict(path string) {
	fmt.Fprintln(os.Stderr, "bench: only Linux can drop one file from its cache, so", path, "is fresh")
}
