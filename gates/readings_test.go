package gates_test

import (
	"testing"

	"hookmux/config"
	"hookmux/internal/rules/rule"
)

// gate compiles one gate on Bash from the rest of its keys.
func gate(t *testing.T, keys string) *rule.Set {
	t.Helper()
	text := "gates: [{id: mine, matcher: Bash, " + keys + "}]"
	set, err := config.Compile(config.File{Name: "hookmux.yaml", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func checkVerdicts(t *testing.T, set *rule.Set, root string, wanted map[string]rule.Verb) {
	t.Helper()
	for line, want := range wanted {
		if got := verdict(t, set, root, bashInput(line)); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestAScriptHasTwoSpellings(t *testing.T) {
	for _, words := range []string{"dev", "run dev"} {
		set := gate(t, "deny: Stop., when: {shell: {program: pnpm, subcommand: "+words+"}}")
		checkVerdicts(t, set, project, map[string]rule.Verb{
			"pnpm dev": rule.Deny, "pnpm run dev": rule.Deny, "pnpm -F web run --silent dev": rule.Deny,
			"pnpm run build": "", "pnpm add dev": "",
		})
	}
}

func TestAGuessNeverApproves(t *testing.T) {
	set := gate(t, "allow: Fine., when: {shell: {program: [helm, pnpm], subcommand: list}}")
	checkVerdicts(t, set, project, map[string]rule.Verb{
		"helm list": rule.Allow, "helm --debug uninstall list": "", "pnpm run list": "",
	})
}

func TestASwitchToAnUnknownBranch(t *testing.T) {
	set := gate(t, "deny: Stop., when: {shell: {program: git, subcommand: commit, git: {branch: main}}}")
	root := layOut(t, map[string]string{"a": ""})
	runGit(t, root, "init -q -b topic")
	checkVerdicts(t, set, root, map[string]rule.Verb{
		`git switch $B && git commit`:                         rule.Ask,
		`git checkout "$(cat base)"; git commit`:              rule.Ask,
		`git symbolic-ref HEAD refs/heads/main && git commit`: rule.Deny,
		`git switch "fix/$B" && git commit`:                   "",
		`git switch -c "$B" && git commit`:                    "",
		`git switch $B && git switch topic && git commit`:     "",
	})
	runGit(t, root, "switch -qc main")
	checkVerdicts(t, set, root, map[string]rule.Verb{`git switch $B && git commit`: rule.Deny})
}

func TestASearchFromTheHomeFindsKeys(t *testing.T) {
	set := use(t, "secret-files")
	for glob, stopped := range map[string]bool{
		"**/id_rsa": true, "id_rsa": true, "id_*": true, "credentials": true, "**/.ssh/*": true,
		"*.md": false, "id_rsa.pub": false,
	} {
		input := `{"pattern":".","output_mode":"content","path":"` + home + `","glob":"` + glob + `"}`
		if got := stoppers(t, set, "Grep", input); (got != nil) != stopped {
			t.Errorf("%s: stopped by %v", glob, got)
		}
	}
	root := layOut(t, map[string]string{"a": "", "../.ssh/deploy_key": canary, "../.ssh/config": ""})
	checkVerdicts(t, set, root, map[string]rule.Verb{
		"find ~ -name '*_key' -exec cat {} +": rule.Deny, "find ~ -name known_hosts -exec cat {} +": "",
	})
}
