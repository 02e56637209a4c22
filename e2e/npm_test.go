//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"hookmux/e2e/rig"
)

const teamProject = `
-- package.json --
{"name": "shop", "private": true}
-- .gitignore --
node_modules/
-- .claude/hookmux.yaml --
use: [force-push]
`

// npm runs npm. Unless told otherwise, it asks no registry.
func (p project) npm(args ...string) {
	p.t.Helper()
	p.must(p.Link("node"))
	p.must(p.Link("npm"))
	p.must(p.Link("npx"))
	p.run(append([]string{"npm", "--offline", "--no-audit", "--no-fund"}, args...)...)
}

// clone returns a teammate's copy of the project: another path, another home.
func (p project) clone() project {
	p.t.Helper()
	base := filepath.Join(p.t.TempDir(), "a teammate's")
	p.must(os.Mkdir(base, 0o700))
	theirs := projectIn(p.t, base, "")
	theirs.run("git", "fetch", p.Dir, "main")
	theirs.run("git", "reset", "--hard", "FETCH_HEAD")
	return theirs
}

func testNPM(t *testing.T, dist string) {
	lead := bareProject(t, teamProject)
	lead.run("cp", "-R", dist+"/npm", "vendor")
	binaries, err := filepath.Glob(lead.Path("vendor/hookmux-*-*-9.9.9.tgz"))
	lead.must(err)
	lead.npm(append([]string{"install", "--save-optional"}, binaries...)...)
	lead.npm("install", "--save-dev", "./vendor/hookmux-9.9.9.tgz")
	wantCount(t, lead.read("package-lock.json"), "hasInstallScript", 0)
	for host, file := range settingsFiles {
		lead.run("npx", "hookmux", "install", "--host", string(host))
		wantCount(t, lead.read(file), filepath.Dir(lead.Dir), 0)
		wantCount(t, lead.read(file), "x64", 0)
	}
	lead.run("npx", "hookmux", "doctor")
	lead.commit()

	t.Run("another platform", func(t *testing.T) {
		if !slices.Contains(platforms(), "darwin-arm64") {
			t.Skip("PLATFORMS leaves it out")
		}
		mac := project{lead.Project, t}.clone()
		mac.npm("ci", "--os=darwin", "--cpu=arm64")
		if got := mac.run("ls", "node_modules/@hookmux"); got != "darwin-arm64\n" {
			t.Errorf("a Mac got the packages %q", got)
		}
	})
	underEachHost(t, func(t *testing.T, host rig.Host) {
		p := project{lead.Project, t}.clone()
		p.must(p.Trust(host))
		p.playSteps(host, []step{
			{name: "without it", prompt: "Go.", reply: rig.Bash("touch ran"), hears: "npm install", spares: "ran"},
			{name: "its stop", reply: rig.Say("Done.")},
		})

		p.npm("install")
		p.run("npx", "hookmux", "doctor", "--host", string(host))
		p.must(os.Remove(p.Path("node_modules/hookmux/bin/hookmux.js"))) // no hook goes through Node
		p.playSteps(host, []step{
			{name: "with it", prompt: "Go.", reply: rig.Bash("touch ran"), makes: "ran"},
			{name: "a gate", reply: rig.Bash("touch harm; git push --force"), hears: "with-lease", spares: "harm"},
			{name: "the stop", reply: rig.Say("Done.")},
		})
	})
}

// testPNPM follows the manual, with no registry.
func testPNPM(t *testing.T, dist string) {
	manual, err := os.ReadFile("../docs/teams.md")
	p := bareProject(t, teamProject)
	p.must(err)
	_, steps, _ := strings.Cut(string(manual), "**pnpm**")
	_, steps, _ = strings.Cut(steps, "```sh\n")
	steps, _, _ = strings.Cut(steps, "```")
	p.must(p.Link("node"))
	p.must(p.Link(os.Getenv("HOOKMUX_PNPM")))
	p.Env = append(p.Env, "DIST="+dist, "pnpm_config_offline=true")
	p.run("sh", "-ec", regexp.MustCompile(`-[\d.]+\.tgz`).ReplaceAllString(steps, "-9.9.9.tgz"))
	p.must(os.RemoveAll(p.Path("node_modules")))
	p.run("pnpm", "install", "--frozen-lockfile")
	wantText(t, p.run("pnpm", "exec", "hookmux", "doctor"), "probe")
}

func testNPMUnderZsh(t *testing.T, dist string) {
	p := bareProject(t, teamProject+"-- sub/file --\n")
	binaries, err := filepath.Glob(dist + "/npm/hookmux-*-*-9.9.9.tgz")
	p.must(err)
	p.npm(append([]string{"install", "--save-optional"}, binaries...)...)
	p.npm("install", "--save-dev", dist+"/npm/hookmux-9.9.9.tgz")
	p.run("npx", "hookmux", "install", "--host", "codex")
	p.must(p.Trust(rig.Codex))
	p.below("sub").play(rig.Scenario{
		Host: rig.Codex, Client: p.codexUnder("zsh"), Prompts: []string{"Go."},
		Replies: []rig.Reply{rig.Bash("touch ran"), rig.Bash("touch harm; git push --force")},
	})
	p.wantFiles(map[string]bool{"sub/ran": true, "sub/harm": false})

	// The line of an earlier release is found, and replaced.
	current := p.read(".codex/hooks.json")
	p.must(p.Write(".codex/hooks.json", regexp.MustCompile(`\[ -z .*? emulate sh; `).ReplaceAllString(current, "")))
	report, _ := p.Run(p.account("zsh"), "npx", "hookmux", "doctor", "--host", "codex")
	wantText(t, report, "zsh, your login shell")
	p.run("npx", "hookmux", "install", "--host", "codex")
	wantCount(t, p.read(".codex/hooks.json"), "emulate sh", strings.Count(current, "emulate sh"))
	wantCount(t, p.read(".codex/hooks.json"), "os=linux", strings.Count(current, "os=linux"))
}

// registry serves the packages in a folder, as npm's would once they are published, and returns its URL.
func (p project) registry(dir string) string {
	p.t.Helper()
	routes := http.NewServeMux()
	server := httptest.NewServer(routes)
	p.t.Cleanup(server.Close)
	routes.Handle("/-/", http.StripPrefix("/-/", http.FileServer(http.Dir(dir))))

	listings := map[string]string{}
	tarballs, err := os.ReadDir(dir)
	p.must(err)
	for _, tarball := range tarballs {
		manifest := p.run("tar", "-xzOf", filepath.Join(dir, tarball.Name()), "package/package.json")
		name := gjson.Get(manifest, "name").Str
		listings["/"+name] = fmt.Sprintf(
			`{"name": %q, "dist-tags": {"latest": "9.9.9"}, "versions": {"9.9.9": {"dist": {"tarball": %q}, %s}}`,
			name, server.URL+"/-/"+tarball.Name(), strings.TrimPrefix(manifest, "{"))
	}
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, listings[r.URL.Path]) })
	return server.URL
}

func testNPMByName(t *testing.T, dist string) {
	p := bareProject(t, teamProject)
	p.npm("install", "--save-dev", "hookmux", "--offline=false", "--registry="+p.registry(dist+"/npm"))
	wantCount(t, p.run("ls", "node_modules/@hookmux"), "\n", 1)
	wantText(t, p.run("npx", "hookmux", "version"), "hookmux 9.9.9 ")
	p.run("npx", "hookmux", "install")
	p.wantStarterRefusal()
}
