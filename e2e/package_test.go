//go:build e2e

package e2e

import (
	"cmp"
	"crypto/sha256"
	"debug/elf"
	"debug/pe"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"hookmux/e2e/rig"
)

const thisPlatform = runtime.GOOS + "-" + runtime.GOARCH

// platforms returns those that make dist builds. As for make, PLATFORMS can name fewer.
func platforms() []string {
	const all = "linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64"
	return strings.Fields(cmp.Or(os.Getenv("PLATFORMS"), all))
}

// onHost runs a program in the checkout, with the caller's environment, and returns its stdout.
func (p project) onHost(argv ...string) string {
	p.t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Stderr = "..", &stderr
	stdout, err := cmd.Output()
	if err != nil {
		p.t.Fatalf("%q: %v\n%s%s", argv, err, stdout, &stderr)
	}
	return strings.TrimSpace(string(stdout))
}

// lendGo gives the project the Go tool, and its cache so that the standard library is not compiled again.
func (p project) lendGo() {
	p.t.Helper()
	p.must(p.Link("go"))
	p.must(p.Link("gofmt"))
	p.Env = append(p.Env, "GOCACHE="+p.onHost("go", "env", "GOCACHE"), "CGO_ENABLED=0")
}

// TestDist builds once, for all platforms, and uses each kind of package far from the checkout.
func TestDist(t *testing.T) {
	t.Parallel()
	dist := filepath.Join(t.TempDir(), "a release")
	bareProject(t, "").onHost("make", "dist", "DIST="+dist, "VERSION=9.9.9")
	for name, test := range map[string]func(*testing.T, string){
		"archive": testArchive, "npm": testNPM, "npm by name": testNPMByName, "plugin": testPlugin,
		"pnpm": testPNPM, "npm under zsh": testNPMUnderZsh,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, dist)
		})
	}
}

func testArchive(t *testing.T, dist string) {
	p, elsewhere := bareProject(t, ""), filepath.Join(t.TempDir(), "mes outils à moi")
	sums, err := os.ReadFile(dist + "/SHA256SUMS")
	p.must(err)
	machines := map[string]elf.Machine{"linux-amd64": elf.EM_X86_64, "linux-arm64": elf.EM_AARCH64}
	for _, platform := range platforms() {
		name := "hookmux-9.9.9-" + platform + ".tar.gz"
		archive, err := os.ReadFile(filepath.Join(dist, name))
		p.must(err)
		wantText(t, string(sums), fmt.Sprintf("%x  %s\n", sha256.Sum256(archive), name))
		p.must(os.MkdirAll(elsewhere, 0o755))
		p.run("tar", "-xzf", filepath.Join(dist, name), "-C", elsewhere)

		if cpu, isWindows := strings.CutPrefix(platform, "windows-"); isWindows {
			binary, err := pe.Open(elsewhere + "/hookmux-9.9.9-" + platform + "/hookmux.exe")
			p.must(err)
			if (binary.Machine == pe.IMAGE_FILE_MACHINE_ARM64) != (cpu == "arm64") {
				t.Errorf("the binary for %s is for the machine %#x", platform, binary.Machine)
			}
			p.must(binary.Close())
		}
		machine, isLinux := machines[platform]
		if !isLinux {
			continue
		}
		binary, err := elf.Open(elsewhere + "/hookmux-9.9.9-" + platform + "/hookmux")
		p.must(err)
		if binary.Machine != machine || binary.Section(".interp") != nil {
			t.Errorf("the binary for %s is not a static one for %s", platform, machine)
		}
		p.must(binary.Close())
	}

	unpacked := elsewhere + "/hookmux-9.9.9-" + thisPlatform
	wantText(t, p.run("cat", unpacked+"/LICENSE"), "MIT License")
	wantText(t, p.run(unpacked+"/hookmux", "version"), "hookmux 9.9.9 ")
	p.run(unpacked+"/hookmux", "install") // it is not on PATH, so its path is registered
	p.wantStarterRefusal()
}

func TestCloneInstallsUnderAPrefix(t *testing.T) {
	p, clone := bareProject(t, ""), filepath.Join(t.TempDir(), "a clone")
	p.onHost("git", "clone", "file://"+p.onHost("git", "rev-parse", "--show-toplevel"), clone)
	p.onHost("make", "-C", clone, "install", "PREFIX="+filepath.Dir(p.Bin))
	p.must(os.RemoveAll(clone))
	p.run("hookmux", "install")
	p.wantStarterRefusal()
}

// wantStarterRefusal has the model try what the starter file forbids. The project has no remote, so it is harmless.
func (p project) wantStarterRefusal() {
	p.t.Helper()
	s := p.play(rig.Scenario{Prompts: []string{"Go."}, Replies: []rig.Reply{rig.Bash("touch ran; git push --force")}})
	wantRequests(p.t, s.Requests, 2)
	wantText(p.t, s.Requests[1].News(), "force-with-lease")
	if p.exists("ran") {
		p.t.Error("the command ran")
	}
}
