package js

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"hookmux/internal/script/predict/lex"
)

// askNodes returns the words that a script prints, under each node that the tests compare with.
func askNodes(t *testing.T, script string) (words []string) {
	nodes := strings.Fields(os.Getenv("HOOKMUX_NODES"))
	if len(nodes) == 0 {
		if _, err := exec.LookPath("node"); err != nil {
			t.Skip("needs node")
		}
		nodes = []string{"node"}
	}
	for _, node := range nodes {
		output, err := exec.Command(node, "--input-type=module", "-e", script).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		words = append(words, strings.Fields(string(output))...)
	}
	return words
}

// A name that these lists lack is taken to be undefined.
func TestNodeHasNoOtherMembers(t *testing.T) {
	const script = `for (let o of ['', 0, true, [], function () {}, new Error, /a/, new Set, new Map,
		Promise.resolve()].map(Object))
		for (; o; o = Object.getPrototypeOf(o)) console.log(...Object.getOwnPropertyNames(o))`
	for _, name := range askNodes(t, script) {
		const stored = " message lastIndex "
		if !lex.Listed(name, builtinMembers+stored+objectMembers) {
			t.Errorf("%s is not listed", name)
		}
	}
}

// Importing a name that a module lacks fails, and loading a module could print.
func TestNodeHasEachListedExport(t *testing.T) {
	var script strings.Builder
	for name := range strings.FieldsSeq(`fs fs/promises path url os child_process readline
		module buffer perf_hooks stream/consumers util crypto http https net zlib tty timers/promises`) {
		h, found := libraryHost(name)
		if !found {
			t.Fatal("no module", name)
		}
		script.WriteString("{ const m = await import('" + name + "'); for (const name of `" + h.others +
			"`.match(/\\w+/g) ?? []) if (typeof m[name] !== 'function') console.log(name) }\n")
	}
	script.WriteString("import {" + strings.Join(processExports(), ",") + "} from 'process'")
	if missing := askNodes(t, script.String()); len(missing) > 0 {
		t.Error("node lacks", missing)
	}
}
