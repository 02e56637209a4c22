// Command reference prints docs/reference.md, from the schema of a rule file and
// the table of events. `make docs` runs it.
package main

import "fmt"

const heading = "# Reference\n\n" +
	"Every key of a rule file, generated from the grammar by `make docs`. " +
	"[Rules](rules.md) shows them at work.\n" +
	"A key in bold is required.\n"

func page() string { return heading + keySections() + eventSection() }

func main() { fmt.Print(page()) }
