package tasks

import (
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/command"
)

// followDeno follows deno task NAME, which may also be a script of package.json.
func followDeno(a *command.Analysis, words []string) {
	words = withoutFlags(words, "-c --config --cwd -f --filter", 2)
	if len(words) < 2 || words[0] != "task" {
		return
	}
	file, manifest, _ := nearest(a, a.Dir, "deno.json deno.jsonc")
	task := gjson.Get(manifest, "tasks."+gjson.Escape(words[1]))
	if !task.Exists() {
		if p, ok := nearestPackage(a, a.Dir); ok {
			p.run(a, words[1], words[2:], true)
		}
		return
	}
	for _, earlier := range task.Get("dependencies").Array() {
		Follow(a, "deno", []command.Field{{Text: "task"}, {Text: earlier.Str}})
	}
	if task.IsObject() {
		task = task.Get("command")
	}
	a.Start(command.Bash, withArgs(task.Str, words[2:]), path.Dir(file), nil)
}

// followComposer follows composer run NAME, and composer NAME.
func followComposer(a *command.Analysis, words []string) {
	onlyInforms := func(word string) bool { return command.Listed("-h --help -l --list", word) }
	if slices.ContainsFunc(words, onlyInforms) {
		return
	}
	words = slices.DeleteFunc(withoutFlags(words, "-d --working-dir --timeout", 2),
		func(word string) bool { return word == "--" })
	if len(words) > 0 && command.Listed("run run-script", words[0]) {
		words = words[1:]
	}
	file, manifest, ok := nearest(a, a.Dir, "composer.json")
	if !ok || len(words) == 0 {
		return
	}
	for _, step := range gjson.Get(manifest, "scripts."+gjson.Escape(words[0])).Array() {
		code, isShorthand := strings.CutPrefix(step.Str, "@")
		first, _, _ := strings.Cut(code, " ")
		if isShorthand && !command.Listed("php composer putenv", first) {
			code = "composer run " + code
		}
		a.Start(command.Bash, withArgs(code, words[1:]), path.Dir(file), nil)
	}
}

// followSeed follows prisma db seed, whose command package.json holds.
func followSeed(a *command.Analysis) {
	if p, ok := nearestPackage(a, a.Dir); ok {
		a.Start(command.Bash, gjson.Get(p.manifest, "prisma.seed").Str, p.dir, nil)
	}
}

// withoutFlags drops the flags that come before the first few operands.
func withoutFlags(words []string, withValue string, operands int) (kept []string) {
	for len(words) > 0 && len(kept) < operands && words[0] != "--" {
		if isFlag(words[0]) {
			_, _, words = cutFlag(words, withValue)
		} else {
			kept = append(kept, words[0])
			words = words[1:]
		}
	}
	return append(kept, words...)
}
