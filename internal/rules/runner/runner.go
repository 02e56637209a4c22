// Package runner reads what the output of a test runner, a compiler or a linter
// says of its run. An exit status alone misleads: `pytest | tail` always succeeds.
//
// Read takes the output of any command, and returns what it Said. It runs on finished
// tool calls, so it uses no regular expression. Patterns.Judge is for a run that hookmux
// has started: it knows the exit status too, and names the failures. Both go by the table
// of phrases in lines.go, where a new runner is a few rows.
package runner

import (
	"slices"
	"strings"
)

// Said is a set of findings. It is empty for output that reports no run.
type Said uint8

// The findings. Of the first three, at most one is set.
const (
	TestsPassed Said = 1 << iota // some ran, and none is shown to have failed
	TestsFailed
	NoTests    // the runner found none to run
	Errors     // of a compiler, a linter or a task runner
	LintPassed // a linter or a formatter is content, and there are no Errors
)

// Names are the findings as rules and the journal spell them, in the order of their bits.
var Names = [...]string{"tests-passed", "tests-failed", "no-tests", "errors", "lint-passed"}

// Parse returns the set with those names.
func Parse(names ...string) (said Said) {
	for i, name := range Names {
		if slices.Contains(names, name) {
			said |= 1 << i
		}
	}
	return said
}

// String returns the names of the findings, with spaces between them.
func (s Said) String() string {
	var names []string
	for i, name := range Names {
		if s&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}

// Suspected reports whether a command line could start a runner. It errs toward
// yes, and only spares the other calls the decoding of their output.
func Suspected(command string) bool {
	for word := range strings.FieldsFuncSeq(command, func(r rune) bool { return !isLetter(r) }) {
		if slices.Contains(runnerWords[:], word) {
			return true
		}
		for _, stem := range [...]string{"test", "Test", "spec", "lint", "check", "build", "unit"} {
			if strings.Contains(word, stem) && word != "checkout" {
				return true
			}
		}
	}
	return false
}

// NamesTests reports whether a command has a word for tests, or the name of a test runner.
func NamesTests(command string) bool {
	return hasWord(command, "test", "tests", "spec", "e2e", "pytest", "unittest", "tox", "nox",
		"jest", "vitest", "mocha", "playwright", "cypress", "rspec", "phpunit", "nextest",
		"gotestsum", "ctest", "bats", "ci", "verify")
}

// NamesCheck is NamesTests for builds, linters and type checkers too.
func NamesCheck(command string) bool {
	return NamesTests(command) || hasWord(command, "build", "check", "typecheck", "tsc", "mypy",
		"pyright", "lint", "eslint", "clippy", "vet", "make", "mvn", "gradlew")
}

func hasWord(command string, words ...string) bool {
	for word := range strings.FieldsFuncSeq(command, func(r rune) bool { return !isLetter(r) && !isDigit(r) }) {
		if slices.Contains(words, word) {
			return true
		}
	}
	return false
}

var runnerWords = [...]string{
	"run", "ci", "verify", "validate", "compile", "coverage", "quality", "sh", "bash",
	"commit", "push", // git's hooks
	"make", "gmake", "just", "task", "mise", "rake", "ninja", "cmake", "bazel", "turbo", "nx",
	"npm", "npx", "pnpm", "yarn", "bun", "bunx", "deno", "node", "tsc", "biome",
	"jest", "mocha", "ava", "tap", "jasmine", "karma", "cypress", "playwright",
	"python", "uv", "tox", "nox", "behave", "ruff", "flake", "mypy", "pyright",
	"vet", "ginkgo", "cargo", "rustc", "cc", "gcc", "clang", "javac",
	"mvn", "mvnw", "gradle", "gradlew", "sbt", "dotnet", "mix", "composer", "pest", "behat",
	"ruby", "rubocop", "cucumber", "bats", "prove", "busted", "robot", "Pester",
}

// Read returns what an output says. Of a long one it reads both ends.
func Read(output string) Said {
	const end = 32 << 10
	if len(output) > 2*end {
		output = output[:end] + "\n" + output[len(output)-end:]
	}
	output = Plain(output)
	possible := possiblePhrases(output)
	var said Said
	previous := ""
	for line := range strings.Lines(output) {
		line = unlabelled(line)
		if countsStrayErrors(previous, line) {
			said |= TestsFailed
		}
		previous = line
		if found := possible.read(line); found != 0 {
			said |= found
		} else {
			said |= readTally(line) | readDiagnostic(line)
		}
	}
	if said&Errors != 0 {
		said &^= LintPassed
	}
	switch {
	case said&TestsFailed != 0:
		return said &^ (TestsPassed | NoTests)
	case said&TestsPassed != 0:
		return said &^ NoTests // another package had none
	}
	return said
}

func isLetter(r rune) bool { return ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z') }
func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
