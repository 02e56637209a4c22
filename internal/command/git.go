package command

import (
	"path"
	"slices"
	"strings"
)

// What tells a file from a branch, when git checkout is given one name.
const (
	fileEndings = ".go .mod .sum .py .ipynb .js .jsx .mjs .cjs .ts .tsx .vue .svelte .rs .rb .php " +
		".java .kt .swift .cs .c .h .cc .cpp .hpp .sh .sql .tf .proto .html .css .scss .md .mdx .rst " +
		".txt .json .yaml .yml .toml .xml .ini .cfg .csv .lock .snap .svg .png .less .bash .zsh .kts " +
		".gradle .properties .tfvars .hcl .prisma .graphql .astro .dart .scala .ex .exs .lua .zig " +
		".nix .cmake .mk .mts .cts .jsonc .conf .lockb .sbt .erb .haml .ejs .hbs .twig .j2 .jinja " +
		".tmpl .tpl .sass .htm .in .m .mm .cxx .hh .pl .pm .r .hs .ml .clj .erl .elm .fs .vb .sol " +
		".pyi .gemspec .rake .csproj .sln .plist .pbxproj .xcconfig .ps1 .bat .fish .bzl .bazel .gql " +
		".json5 .jsonl .tsv .adoc .tex .po .patch .log .db .sqlite .pdf .jpg .jpeg .gif .webp .ico " +
		".wasm .jar"
	fileNames = "Makefile makefile GNUmakefile Dockerfile Containerfile Gemfile Rakefile Procfile " +
		"Jenkinsfile Vagrantfile Brewfile Podfile Pipfile Justfile justfile Caddyfile Earthfile " +
		"Tiltfile Fastfile Guardfile Capfile Cartfile Doxyfile Snakefile Taskfile NEWS CONTRIBUTING " +
		"CONTRIBUTORS MAINTAINERS OWNERS CNAME LICENSE LICENCE COPYING NOTICE README CHANGELOG " +
		"AUTHORS CODEOWNERS VERSION BUILD WORKSPACE gradlew mvnw"
	branchFolders = "origin upstream refs feature feat fix bugfix hotfix chore refactor release " +
		"topic dependabot renovate"
)

// useGitDir puts a git command in the repository that it is pointed at.
func (a *Analysis) useGitDir(in *invocation) {
	dir := gitSetting(in, "--git-dir", "GIT_DIR")
	tree := gitSetting(in, "--work-tree", "GIT_WORK_TREE")
	switch {
	case path.Base(dir) == ".git":
		in.setDir(path.Dir(Resolve(in.dir, dir)))
		in.OtherDir = Display(Resolve(in.dir, tree))
	case dir != "" || tree != "":
		in.setDir(Resolve(in.dir, tree))
		in.OtherDir = Display(Resolve(in.dir, dir))
	}
}

func gitSetting(in *invocation, flag, variable string) string {
	if text, ok := in.value(flag); ok {
		return text
	}
	return in.exported(variable)
}

// useCheckout notes the paths of git checkout.
func (a *Analysis) useCheckout(in *invocation) {
	for i, w := range in.operands {
		if a.checksOutPath(in, i) {
			a.use(in, w.Text, written)
		}
	}
}

// checksOutPath reports whether an operand of git checkout is a path, not a revision.
func (a *Analysis) checksOutPath(in *invocation, i int) bool {
	name := in.operands[i].Text
	switch {
	case in.dashes >= 0:
		return i >= in.dashes
	case i > 0 || in.has("--ours --theirs"):
		return true
	case in.has("-b -B -t --track --orphan -d --detach") || name == "-":
		return false
	case a.Place.IsPath == nil || in.Dir == "" || IsMarked(name):
		return !looksLikeBranch(name)
	}
	a.Spend(lookupCost)
	return a.Place.IsPath(in.Dir, name, !looksLikeBranch(name))
}

// looksLikeBranch reports whether a branch could have a name, and it is not plainly a file's.
func looksLikeBranch(text string) bool {
	if strings.Contains("/"+text, "/.") || strings.Contains("/"+text+"/", "//") || text == ":" ||
		strings.Contains(text, "*") || containsAny(text, Star+" "+picked+" "+AnyDirs) {
		return false
	}
	folder, _, _ := strings.Cut(text, "/")
	stem, _, _ := strings.Cut(path.Base(text), ".")
	isFile := Listed(fileEndings, path.Ext(text)) || Listed(fileNames, stem)
	return !isFile || Listed(branchFolders, folder)
}

// switchBranch follows git checkout and git switch, and takes them to succeed.
func (a *Analysis) switchBranch(in *invocation) {
	a.print(Unknown + "\n")
	const creates = "-b -B -c -C --create --force-create --orphan"
	branch, _ := in.value(creates)
	created := in.has(creates) // unlike the values, the flags leave out git's own -c and -C
	if !created {
		if len(in.operands) != 1 || len(in.Files) > 0 || in.has("-p --patch") {
			return
		}
		branch = in.operands[0].Text
		if in.has("-t --track") {
			_, branch, _ = strings.Cut(branch, "/")
		}
		if Listed("HEAD @", branch) {
			return
		}
	}
	if branch == "@{-1}" {
		branch = "-"
	}
	a.switchTo(in, branch, created && !in.has("-B -C --force-create"))
}

// switchInPassing follows the other commands that change the branch: a rebase of another
// one, a new name for the present one, git stash branch and git symbolic-ref.
func (a *Analysis) switchInPassing(in *invocation) {
	a.print(Unknown + "\n")
	last := len(in.operands) - 1
	switch kind := in.row.kind; {
	case kind == branches && last == 0 && in.has("-m -M --move"):
		a.switchTo(in, in.operands[0].Text, false)
	case kind == rebases && last == 1 && in.operands[1].Text != "HEAD":
		a.switchTo(in, in.operands[1].Text, false)
	case kind == stashes && last >= 1 && in.operands[0].Text == "branch":
		a.switchTo(in, in.operands[1].Text, true)
	case kind == pointsHead && last == 1 && in.operands[0].Text == "HEAD":
		a.switchTo(in, strings.TrimPrefix(in.operands[1].Text, "refs/heads/"), false)
	}
}

func (a *Analysis) switchTo(in *invocation, branch string, isNew bool) {
	if !a.Remote {
		a.Switches = append(a.Switches, Switch{
			Dir: in.Dir, Visit: in.Visit, Branch: Display(branch), Unsure: IsUnknown(branch) && !isNew,
		})
	}
}

// trackedListing returns a pattern for the paths that git ls-files or ls-tree prints.
func trackedListing(in *invocation) string {
	const narrows = "-o --others -m --modified -d --deleted -i --ignored -u --unmerged -k --killed"
	pathspecs := in.operands
	if in.key == "git:ls-tree" {
		if len(pathspecs) == 0 || !in.has("--name-only --name-status") {
			return Unknown
		}
		pathspecs = pathspecs[1:]
	}
	takesAll := func(w Field) bool { return Listed(". * :/", path.Clean(Display(w.Text))) && !w.isUnknown() }
	if in.has(narrows) || (len(pathspecs) > 0 && !slices.ContainsFunc(pathspecs, takesAll)) {
		return somePath
	}
	return AnyDirs + "/" + Star
}
