package install

import (
	"slices"
	"strings"

	"hookmux/config"
	"hookmux/internal/state/backup"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

const schemaName = "hookmux.schema.json"

// header begins each rule file that hookmux writes.
const header = "# yaml-language-server: $schema=" + schemaName + `
# Rules for hookmux, which runs the agent's hooks. An edit holds from the next
# event on; "hookmux test" checks it.
version: 1
`

// starterRules is the one table of the starter's rules. Each takes one line, below a comment
// that heads its group: "install --starter" copies those that a file lacks.
const starterRules = `
use: # built-in rules; "hookmux rules" lists them
  # Against damage that cannot be undone.
  - force-push
  - discard-work
  - rm-outside
  - secret-files
  - pipe-to-shell
  - self-protect
  # These ask, since each is sometimes what you want.
  - drop-data
  - docker-data
  - cloud-destroy
  - publish
  - wreck-system
  - broad-kill
  - print-secret
  # - read-only # approves, with no prompt, commands that only read inside the project
  # This sends back a reply that says that the tests pass, when their last run failed.
  - contradicted-claim
  # This tells the model to save a slow check's output, not to run it again for another grep.
  - rerun-for-output
  # This logs each use of a skill, and says nothing.
  - count-skills
  # In shadow a rule is traced and has no effect. Read "hookmux stats", then enforce it.
  - {id: skip-hooks, mode: shadow}
  - {id: untracked-work, mode: shadow}
  - {id: prefer-edit-tools, mode: shadow}
  - {id: ended-red, mode: shadow}
`

const starterExample = `
# gates:
#   - id: pnpm-only
#     matcher: Bash
#     when: {shell: {program: [npm, yarn]}}
#     deny: This repository uses pnpm.
`

func starter(sc scope.Scope) string {
	if sc.User {
		return header + starterRules + starterExample
	}
	return header + starterRules + starterDrains(sc.Root) + starterExample
}

func schemaPath(sc scope.Scope) string { return paths.Join(sc.Dir, schemaName) }

// writeSchema keeps the schema current for as long as a rule file points at it.
func (p *Plan) writeSchema() error {
	if !p.usesSchema() {
		return nil
	}
	return p.write(schemaPath(p.sc), string(config.Schema()), "completion and checks for editors")
}

func (p *Plan) usesSchema() bool {
	return slices.ContainsFunc([]bool{false, true}, func(local bool) bool {
		return strings.Contains(p.planned(p.sc.RuleFile(local)).Text, "$schema="+schemaName)
	})
}

// planned returns what a file will hold after the changes so far.
func (p *Plan) planned(path string) backup.Content {
	for _, c := range p.Changes {
		if c.edit.Path == path {
			return c.edit.After
		}
	}
	content, _ := backup.Read(path)
	return content
}
