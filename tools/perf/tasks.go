//go:build unix

package main

import (
	"fmt"
	"strings"
)

// followedTasks measures npm test and make test in a project with 45 package scripts and
// 40 dependencies, and a Makefile of about 250 lines.
func followedTasks(l *lab) []row {
	call := func(command string) *job {
		p := l.project("use: [" + allGates + "]\n")
		check(p.Write("package.json", packageFile()))
		check(p.Write("Makefile", makefile()))
		return l.hook("`"+command+"`", p, firstSession(p).bash(command)...)
	}
	npm := call("npm test")
	byMake := call("make test")
	caught := call("make reset")
	empty := l.yardstick(npm)
	l.race(1000, empty, npm, byMake)
	l.weigh(empty, npm, byMake)
	require(strings.Contains(l.output(caught, 0), "make reset → "), "the Makefile is not followed")

	rows := []row{empty.row()}
	for _, j := range []*job{npm, byMake} {
		require(lastRun(j.project).Decision == "", "%s is stopped", j.name)
		rows = append(rows, j.row(atMost(timesEmpty, ratio(j.wall, empty.wall), 2.2), j.peakUnder(hookMemory)))
	}
	return rows
}

func packageFile() string {
	var scripts, dependencies []string
	for i := range 40 {
		scripts = append(scripts, fmt.Sprintf(`    "build:%d": "tsc -p packages/p%[1]d && vite build"`, i))
		dependencies = append(dependencies, fmt.Sprintf(`    "@shop/library-%d": "^1.%[1]d.0"`, i))
	}
	return `{
  "name": "shop",
  "dependencies": {
` + strings.Join(dependencies, ",\n") + `
  },
  "scripts": {
` + strings.Join(scripts, ",\n") + `,
    "clean": "rimraf dist coverage",
    "lint": "eslint . --max-warnings 0",
    "pretest": "npm run clean",
    "test": "npm run lint && npm run test:unit",
    "test:unit": "cross-env NODE_ENV=test vitest run --coverage"
  }
}
`
}

func makefile() string {
	var text strings.Builder
	text.WriteString(`GO ?= go
OUT := $(CURDIR)/build
VERSION := $(shell git describe --tags --always)
FLAGS = -trimpath -ldflags "-X main.version=$(VERSION)"
ifeq ($(RACE),1)
FLAGS += -race
endif

.PHONY: test generate reset
generate:
	$(GO) generate ./...

test: generate ## Run the tests
	@echo "Testing"
	@rm -rf $(OUT)/cover && mkdir -p $(OUT)/cover
	$(GO) test $(FLAGS) -coverprofile=$(OUT)/cover/all.out ./...
	$(GO) tool cover -func=$(OUT)/cover/all.out | tail -n 1

reset:
	docker compose down -v
`)
	for i := range 32 {
		fmt.Fprintf(&text, `
# The service on port 80%02d.
PORT_%[1]d ?= 80%02[1]d
.PHONY: service-%[1]d
service-%[1]d: generate ## Build one service
	$(GO) build $(FLAGS) -o $(OUT)/service-%[1]d ./cmd/service-%[1]d
	docker build --build-arg PORT=$(PORT_%[1]d) -t shop/service-%[1]d:$(VERSION) .
`, i)
	}
	return text.String()
}
