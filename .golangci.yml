version: "2"
run:
  build-tags: [e2e]
linters:
  default: standard
  enable: [errorlint, misspell, nilerr, revive, unconvert, usestdlibvars]
  settings:
    misspell:
      locale: ""
      ignore-rules: [mosquitto] # a program
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
