// Package program knows the programs behind the ready-made drain entries: where a
// project keeps its own copy, what an edit gives it to do, and what a run that
// the agent made itself has covered.
//
// Start at the table in all. Runner.Run (job.go) starts an entry's command, with the
// arguments that make it agree with the project's own. Passed (line.go) finds the runs
// that a shell line proves to have passed, and Runner.Covers (covers.go) says what such a
// run makes needless.
package program

import (
	"context"
	"os"
	"slices"
	"strings"

	"hookmux/internal/rules/pattern"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/turn/affected"
)

// Runner is one program. Its zero value is a command of which nothing is known.
type Runner struct {
	Name    string
	Formats bool // it rewrites files, so it goes first
	Lints   bool // as a formatter, it also has something to say of a file that it must not rewrite
	// OnlyChecks is set for such a run, whose command finds it in HOOKMUX_ONLY_CHECK.
	OnlyChecks bool
	Tests      bool // it runs tests, so the user hears of an edit that has none
	// Affected is nil if each edited file is its own target.
	Affected affected.Func
	// Packages is set if a directory, as a target, stands for none of those below it.
	Packages bool

	drive func(*execution) // runs a command that has Args (job.go)
	// missing returns the line of a failed run that shows that it only lacked a dependency.
	missing func(output string) string
	// failedLine matches a line that names a package or a test file that has failed, and
	// locate returns that as a target, or "" (failed.go).
	failedLine string
	locate     func(name, dir string, targets []string) string
	env        func(context.Context, Site) []string
	forget     func(file string) // drops what it has cached of an edited file
	command    []string          // the words that start it
	// flags are those that neither select what runs nor hide a failure. One that
	// takes a value ends with "=".
	flags string
	// covers reports whether a run has done the work for a target of an entry that runs in dir.
	covers func(r fullRun, dir, target string) bool
}

const goFlags = "-v -race -cover -json -failfast -trimpath -timeout= -count= -p= -parallel= " +
	"-shuffle= -coverprofile= -covermode= -coverpkg="

func all() []Runner {
	return []Runner{
		{Name: "gofmt", Formats: true},
		{Name: "ruff", Formats: true, Lints: true, env: pythonEnv, drive: driveRuff},
		{Name: "biome", Formats: true, Lints: true, env: nodeEnv, drive: driveBiome},
		{Name: "prettier", Formats: true, env: nodeEnv, drive: drivePrettier},
		{
			Name: "go-test", Tests: true, Affected: affected.Go, Packages: true, env: goEnv,
			command: []string{"go", "test"}, flags: goFlags, covers: goCovers, missing: missingGoModule,
			failedLine: `^FAIL\t(\S+)`, locate: locatePackage,
		},
		{
			Name: "go-vet", Affected: affected.Go, Packages: true, env: goEnv,
			command: []string{"go", "vet"}, flags: "-v", covers: goCovers, missing: missingGoModule,
		},
		{
			Name: "pytest", Tests: true, Affected: affected.Pytest, env: pythonEnv,
			command: []string{"pytest"}, covers: pytestCovers, drive: drivePytest, forget: removeBytecode,
			flags: "-q -qq -v -vv -vvv -x -s -l -xq -xv -xvs -sv -vs -qx -vx -ra -rA -rf -rfE -rs " +
				"-r= -n= -W= -p= --quiet --verbose --exitfirst --no-header --disable-warnings " +
				"--strict-markers --ff --no-cov --cov= " +
				"--cov-report= --tb= --color= --maxfail= --durations= --timeout= --junitxml=",
		},
		{
			Name: "mypy", Affected: affected.Mypy, env: pythonEnv,
			command: []string{"mypy"}, covers: mypyCovers, drive: driveMypy,
			flags: "--pretty --show-error-codes --no-error-summary",
		},
		{
			Name: "cargo-test", Tests: true, Affected: affected.Cargo, Packages: true,
			command: []string{"cargo", "test"}, covers: cargoCovers, drive: driveCargo,
			flags: "-q --quiet -v --verbose --workspace --all --locked --offline --no-fail-fast " +
				"-p= --package= -j= --color= -- --nocapture --test-threads=",
		},
		{
			Name: "vitest", Tests: true, Affected: affected.ScriptTests("vitest"), env: nodeEnv,
			command: []string{"vitest"}, covers: scriptTestsCover, drive: driveVitest,
			failedLine: `^ FAIL +((?:\|.*?\| )?\S+)`, locate: locateTestFile,
			flags: "run --run --silent --coverage --color --no-color --passWithNoTests --reporter= --bail=",
		},
		{
			Name: "jest", Tests: true, Affected: affected.ScriptTests("jest"), env: nodeEnv,
			command: []string{"jest"}, covers: scriptTestsCover, drive: driveJest,
			failedLine: `^FAIL (\S+)`, locate: locateTestFile,
			flags: "--ci -i --runInBand --silent --verbose --coverage --no-coverage --bail --colors " +
				"--passWithNoTests --forceExit --maxWorkers=",
		},
		{
			Name: "bun-test", Tests: true, Affected: affected.ScriptTests("bun test"), env: nodeEnv,
			command: []string{"bun", "test"}, covers: scriptTestsCover, drive: driveBun,
			flags: "--coverage --bail --timeout=",
		},
		{
			Name: "turbo", Affected: affected.Packages, env: nodeEnv,
			command: []string{"turbo"}, covers: turboCovers, drive: driveTurbo,
			flags: "run --force --continue --no-daemon --concurrency= --output-logs= --ui=",
		},
		{
			Name: "tsc", Affected: affected.TypeScript, Packages: true, env: nodeEnv,
			command: []string{"tsc"}, covers: tscCovers, drive: driveTsc,
			flags: "--noEmit --pretty -b --build -p= --project=",
		},
		{
			Name: "eslint", env: nodeEnv,
			command: []string{"eslint"}, covers: pathsCover,
			flags: "--quiet --cache --max-warnings= -f= --format=",
		},
	}
}

// Names lists the runners.
func Names() (names []string) {
	for _, r := range all() {
		names = append(names, r.Name)
	}
	return names
}

// Named returns a runner, or the zero value.
func Named(name string) Runner {
	runners := all()
	if i := slices.IndexFunc(runners, func(r Runner) bool { return r.Name == name }); i >= 0 {
		return runners[i]
	}
	return Runner{}
}

// Site is where a runner works.
type Site struct {
	Root, Dir string // of the project, and of the run
	Files     []string
}

// Env returns the variables that a run gets.
func (r Runner) Env(ctx context.Context, site Site) []string {
	if r.env == nil {
		return nil
	}
	if r.OnlyChecks {
		return append(r.env(ctx, site), "HOOKMUX_ONLY_CHECK=1")
	}
	return r.env(ctx, site)
}

// Forget drops what the runner has cached of some edited files, where it might not notice the edit.
func (r Runner) Forget(files []string) {
	if r.forget == nil {
		return
	}
	for _, file := range files {
		r.forget(file)
	}
}

// removeBytecode is needed since Python reuses it for a source of the same size and the
// same second.
func removeBytecode(file string) {
	module, isPython := strings.CutSuffix(paths.Base(file), ".py")
	if !isPython {
		return
	}
	cached := disk.Glob(pattern.Literal(paths.Dir(file)+"/__pycache__/"+module) + ".*.pyc")
	for _, path := range cached {
		_ = os.Remove(path) // one that stays is nearly always checked by its time
	}
}

func goEnv(ctx context.Context, site Site) []string { return affected.GoEnv(ctx, site.Dir) }

func pythonEnv(_ context.Context, site Site) []string {
	return []string{site.ownFirst("/.venv/bin", "/venv/bin", "/.venv/Scripts", "/venv/Scripts")}
}

func nodeEnv(_ context.Context, site Site) []string {
	return []string{site.ownFirst("/node_modules/.bin"), "COREPACK_ENABLE_NETWORK=0"}
}

// ownFirst returns a PATH that starts with the project's own programs: those in the
// folders from the run's upward, then beside its files, then in the main checkout.
func (s Site) ownFirst(folders ...string) string {
	dirs := slices.Collect(paths.Upward(s.Dir))
	for _, file := range s.Files {
		dirs = slices.AppendSeq(dirs, paths.UpTo(paths.Dir(file), s.Dir))
	}
	if top := git.Top(s.Root); top != "" && git.MainCheckout(top) != "" {
		for dir := range paths.UpTo(s.Dir, s.Root) {
			dirs = append(dirs, git.MainCheckout(top)+strings.TrimPrefix(dir, top))
		}
	}
	var bins []string
	seen := map[string]bool{}
	for _, at := range dirs {
		for _, folder := range folders {
			if !seen[at] && disk.Exists(at+folder) {
				bins = append(bins, at+folder)
			}
		}
		seen[at] = true
	}
	return "PATH=" + joinPaths(append(bins, os.Getenv("PATH")))
}

func joinPaths(paths []string) string {
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == "" })
	return strings.Join(paths, string(os.PathListSeparator))
}
