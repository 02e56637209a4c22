PREFIX    ?= $(HOME)/.local
VERSION   ?= $(shell sed -n 's/^const Release = "\(.*\)"/\1/p' internal/version/version.go)
DIST      ?= dist
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64
FUZZTIME  ?= 30s

# Tools are installed into .cache on first use. GOLANGCI_LINT and HOOKMUX_CLIENT may name other copies.
LINT_VERSION   := v2.12.2
CLIENT_VERSION := 2.1.358
OLD_CLIENT     := .cache/client-2.0.77/node_modules/.bin/claude
CODEX          := .cache/codex-0.177.3/node_modules/.bin/codex
GEMINI         := .cache/gemini-0.72.0/node_modules/.bin/gemini
COPILOT        := .cache/copilot-1.0.102/node_modules/.bin/copilot
OPENCODE       := .cache/opencode-1.19.5/opencode
PNPM           := .cache/pnpm-12.31.0/node_modules/.bin/pnpm
GOLANGCI_LINT  ?= .cache/lint-$(LINT_VERSION)/golangci-lint
HOOKMUX_CLIENT ?= .cache/client-$(CLIENT_VERSION)/claude
COLLECTOR      := .cache/collector-v0.165.0/otelcol
POWERSHELL     := .cache/powershell-7.6.6/bin/pwsh
WINE           := .cache/wine-10/installed
WINDOWS_CLIENT := .cache/client-windows-$(CLIENT_VERSION)/claude.exe
GIT_BASH       := .cache/msys/Library/usr/bin/bash.exe
PYTHONS        := $(foreach v,3.9 3.11 3.12 3.13 3.14,.cache/python-$(v)/bin/python3)
NODES          := .cache/node-20.20.2/bin/node .cache/node-24.16.0/bin/node

# The programs behind the ready-made drain entries. A change to either list installs them anew.
NPM_RUNNERS   := vitest@4.1.12 jest@30.5.2 bun@1.5.0 turbo@2.11.14 typescript@7.1.2 eslint@10.17.0 \
	@biomejs/biome@2.6.12 prettier@3.10.3
CONDA_RUNNERS := pytest=9.1.1 pytest-cov ruff=0.16.9 mypy=2.3.0 $(if $(shell command -v cargo),,rust=1.96.0) \
	$(if $(shell command -v zsh),,zsh)
RUNNERS       := .cache/runners/installed-$(firstword $(shell echo $(NPM_RUNNERS) $(CONDA_RUNNERS) | cksum))

export CGO_ENABLED := 0
BUILD  := go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'
NPM    := npm install --loglevel=error --no-save --no-audit --no-fund --ignore-scripts
SHA256  = $(if $(shell command -v sha256sum),sha256sum,shasum -a 256)

.PHONY: build install test lint e2e windows soak bench demo docs dist fuzz clean help

build: ## Write bin/hookmux
	$(BUILD) -o bin/hookmux ./cmd/hookmux

# The rename keeps a whole binary in place for sessions that are running.
install: build ## Copy it to PREFIX/bin (default ~/.local/bin)
	@set -e; prefix="$(PREFIX)"; case $$prefix in "~"/*) prefix=$$HOME$${prefix#?};; esac; \
	bin="$(DESTDIR)$$prefix/bin"; mkdir -p "$$bin"; \
	install -m 755 bin/hookmux "$$bin/.hookmux.new"; mv -f "$$bin/.hookmux.new" "$$bin/hookmux"; \
	echo "Installed $$bin/hookmux"; \
	case ":$$PATH:" in *":$$prefix/bin:"*) ;; *) echo "Add $$prefix/bin to PATH.";; esac

test: ## Run the tests that need only Go, git and sh
	go test ./...

# The linter's cache holds absolute paths. Shared, it would report findings in other checkouts' files.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/.cache/lint-results
lint: $(GOLANGCI_LINT) ## Check formatting, go vet and golangci-lint
	@files=$$(gofmt -l */); test -z "$$files" || { echo "Run gofmt -w on:" $$files; exit 1; }
	go vet -tags e2e ./...
	$(GOLANGCI_LINT) run ./...

# The tests have no network, and build for other systems, whose modules are therefore fetched first.
e2e: build $(HOOKMUX_CLIENT) $(OLD_CLIENT) $(CODEX) $(GEMINI) $(COPILOT) $(OPENCODE) $(PNPM) $(COLLECTOR) $(RUNNERS) $(NODES) $(PYTHONS) $(POWERSHELL) ## Test with the real clients, test runners and archives (needs npm, micromamba, pytest and curl)
	go mod download
	HOOKMUX_CLIENT="$(abspath $(HOOKMUX_CLIENT))" HOOKMUX_TEST_RUNNERS="$(CURDIR)/.cache/runners" \
		HOOKMUX_OLD_CLIENT="$(abspath $(OLD_CLIENT))" HOOKMUX_COLLECTOR="$(abspath $(COLLECTOR))" \
		HOOKMUX_CODEX="$(abspath $(CODEX))" HOOKMUX_GEMINI="$(abspath $(GEMINI))" \
		HOOKMUX_COPILOT="$(abspath $(COPILOT))" HOOKMUX_OPENCODE="$(abspath $(OPENCODE))" \
		HOOKMUX_PNPM="$(abspath $(PNPM))" HOOKMUX_POWERSHELL="$(abspath $(POWERSHELL))" \
		go test -tags e2e -count=1 -timeout 30m $(FLAGS) ./e2e ./internal/turn/drain
	HOOKMUX_NODES="$(abspath $(NODES))" go test -count=1 -run Node ./internal/script/predict/...
	HOOKMUX_PYTHONS="$(abspath $(PYTHONS))" go test -count=1 -run Python ./internal/script/predict/...

# The other packages' tests start git or sh, which Wine cannot run.
WINDOWS_TESTS := ./internal/sys/child ./internal/sys/disk ./internal/sys/paths ./internal/sys/scope \
	./internal/state/... ./internal/rules/pattern ./internal/host ./config/...
IN_WINE       := e2e/wine/enter $(dir $(WINE)) env

windows: $(WINE) $(WINDOWS_CLIENT) $(GIT_BASH) $(POWERSHELL) ## Vet the build for Windows, and test it under Wine (needs root on Debian)
	GOOS=windows go vet ./cmd/... ./config/... ./dispatch ./gates ./internal/... ./nudges
	GOOS=windows go build -o .cache/windows/hookmux.exe ./cmd/hookmux
	HOOKMUX_POWERSHELL="$(abspath $(POWERSHELL))" go test -count=1 -run 'Shell$$' ./internal/host/claude
	$(IN_WINE) GOOS=windows go test -count=1 -exec wine $(WINDOWS_TESTS)
	$(IN_WINE) GOOS=windows go test -count=1 -exec wine -run OfWindows ./gates
	$(IN_WINE) HOOKMUX_EXE="$(realpath .cache)/windows/hookmux.exe" HOOKMUX_GIT_BASH="$(realpath $(GIT_BASH))" \
		HOOKMUX_WINDOWS_CLIENT="$(realpath $(WINDOWS_CLIENT))" go test -tags e2e -count=1 ./e2e/wine

soak: build ## Count what is lost in a million calls under kills, a full disk and damage; FLAGS=-h lists the options
	@go build -o .cache/soak ./tools/soak
	@.cache/soak $(FLAGS)

bench: build $(HOOKMUX_CLIENT) ## Measure every target (needs npm, python3 and jq); FLAGS=-h lists the sections
	@go build -o .cache/bench ./tools/perf
	@HOOKMUX_CLIENT="$(abspath $(HOOKMUX_CLIENT))" .cache/bench $(FLAGS)

demo: build ## Show one turn, and the time saved, in a temporary project
	@sh demo/run.sh bin/hookmux

docs: ## Write docs/reference.md from the grammar
	go run ./tools/reference >docs/reference.md

dist: ## Write archives with checksums, npm packages and the plugin, for PLATFORMS, to DIST
	@set -e; mkdir -p "$(DIST)"; rm -rf "$(DIST)"/hookmux-*.tar.gz "$(DIST)"/npm/hookmux-*.tgz "$(DIST)/plugin/hookmux"; \
	stage=$$(mktemp -d); trap 'rm -rf "$$stage"' EXIT; \
	for platform in $(PLATFORMS); do \
		name=hookmux-$(VERSION)-$$platform; echo "$(DIST)/$$name.tar.gz"; \
		binary=$$stage/$$name/hookmux$$(GOOS=$${platform%-*} go env GOEXE); \
		GOOS=$${platform%-*} GOARCH=$${platform#*-} $(BUILD) -o "$$binary" ./cmd/hookmux; \
		cp -R LICENSE README.md CHANGELOG.md docs examples "$$stage/$$name"; \
		tar -czf "$(DIST)/$$name.tar.gz" -C "$$stage" $$name; \
		set -- "$$@" "$$platform=$$binary"; \
	done; \
	go run ./tools/pack $(VERSION) "$(DIST)" "$$@"; echo "$(DIST)/npm"; echo "$(DIST)/plugin"
	cd "$(DIST)" && $(SHA256) hookmux-*.tar.gz >SHA256SUMS

fuzz: ## Run each fuzz test for FUZZTIME
	@set -e; for package in $$(go list ./...); do \
		names=$$(go test -list '^Fuzz' $$package); \
		for name in $$(echo "$$names" | grep '^Fuzz'); do \
			echo "$$package $$name"; go test -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) $$package; \
		done; \
	done

clean: ## Remove what was built or downloaded
	rm -rf bin dist .cache

help: ## List these targets
	@awk -F ':.*## ' 'NF == 2 && /^[a-z]/ { printf "%-8s %s\n", $$1, $$2 }' Makefile

.cache/lint-%/golangci-lint:
	GOBIN="$(abspath $(@D))" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*

# The package's binary lives in a dependency named for the platform.
.cache/client-%/claude:
	$(NPM) --prefix $(@D) @anthropic-ai/claude-code@$*
	ln -f $(@D)/node_modules/@anthropic-ai/claude-code-$$(node -p 'process.platform + "-" + process.arch')/claude $@

# The oldest client that hookmux suits is a script for node.
$(OLD_CLIENT):
	$(NPM) --prefix .cache/client-2.0.77 @anthropic-ai/claude-code@2.0.77

.cache/codex-%/node_modules/.bin/codex:
	$(NPM) --prefix .cache/codex-$* @openai/codex@$*

.cache/node-%/bin/node:
	micromamba create -q -y -p "$(abspath .cache/node-$*)" -c conda-forge nodejs=$*

.cache/pnpm-%/node_modules/.bin/pnpm:
	$(NPM) --prefix .cache/pnpm-$* pnpm@$*

.cache/copilot-%/node_modules/.bin/copilot:
	$(NPM) --prefix .cache/copilot-$* @github/copilot@$*

.cache/opencode-%/opencode:
	$(NPM) --prefix $(@D) opencode-ai@$*
	ln -f $(@D)/node_modules/opencode-$$(node -p 'process.platform + "-" + process.arch')/bin/opencode $@

.cache/gemini-%/node_modules/.bin/gemini:
	$(NPM) --prefix .cache/gemini-$* @google/gemini-cli@$*

.cache/powershell-%/bin/pwsh:
	micromamba create -q -y -p "$(CURDIR)/.cache/powershell-$*" -c conda-forge powershell=$*

$(COLLECTOR):
	go build -C e2e/collector -trimpath -ldflags '-s -w' -o "$(abspath $@)" .

.cache/python-%/bin/python3:
	micromamba create -q -y -p "$(abspath .cache/python-$*)" -c conda-forge python=$*

# Bun's script puts the binary for this platform in place.
$(RUNNERS):
	rm -rf $(@D)
	micromamba create -q -y -p "$(abspath $(@D))" -c conda-forge $(CONDA_RUNNERS)
	$(NPM) --prefix $(@D) $(NPM_RUNNERS)
	cd $(@D)/node_modules/bun && node install.js
	touch $@

# Go's programs need Wine 10, which is Debian 13's, so it gets a root of its own. This takes root.
$(WINE):
	command -v debootstrap >/dev/null || { apt-get update -qq && \
		DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends debootstrap; }
	rm -rf $(@D)
	mirror=$$(apt-get indextargets --no-release-info --format '$$(REPO_URI)' | grep '/debian/$$' | head -n 1); \
	debootstrap --variant=minbase --include=wine,wine64 trixie "$(abspath $(@D))" "$${mirror:?apt has no Debian mirror}" >/dev/null
	rm -f $(@D)/var/cache/apt/archives/*.deb
	touch $@

.cache/client-windows-%/claude.exe:
	$(NPM) --force --prefix $(@D) @anthropic-ai/claude-code-win32-x64@$*
	ln -f $(@D)/node_modules/@anthropic-ai/claude-code-win32-x64/claude.exe $@

$(GIT_BASH):
	micromamba create -q -y -p "$(CURDIR)/.cache/msys" --platform win-64 -c conda-forge m2-bash
