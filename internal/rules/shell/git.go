package shell

import (
	"path"
	"strings"
)

// What tells a file from a branch, when git checkout is given one name.
const (
	fileEndings = ".go .mod .sum .py .ipynb .js .jsx .mjs .cjs .ts .tsx .vue .svelte .rs .rb .php .java .kt .swift " +
		".cs .c .h .cc .cpp .hpp .sh .sql .tf .proto .html .css .scss .md .mdx .rst .txt .json .yaml .yml .toml " +
		".xml .ini .cfg .csv .lock .snap .svg .png"
	branchFolders = "origin upstream refs feature feat fix bugfix hotfix chore refactor release topic " +
		"dependabot renovate"
)

// useGitDir puts a git command in the repository that it is pointed at.
func (a *analysis) useGitDir(in *invocation) {
	dir, ok := in.value("--git-dir")
	if b := a.lookup("GIT_DIR", false); !ok && b != nil && b.exported {
		dir, ok = a.scalar("GIT_DIR"), true
	}
	if ok && path.Base(dir) == ".git" {
		in.setDir(path.Dir(resolve(in.dir, dir)))
	}
}

// useCheckout notes the paths of git checkout.
func (a *analysis) useCheckout(in *invocation) {
	for i, w := range in.operands {
		mayBeBranch := i == 0 && (looksLikeBranch(w.text) || in.has("-b -B -t --track --orphan --detach"))
		isPath := !mayBeBranch || in.has("--ours --theirs")
		if in.dashes >= 0 {
			isPath = i >= in.dashes
		}
		if isPath {
			a.use(in, w.text, written)
		}
	}
}

// looksLikeBranch reports whether a branch could have a name, and it is not plainly a file's.
func looksLikeBranch(text string) bool {
	if strings.Contains("/"+text, "/.") || strings.Contains("/"+text+"/", "//") || text == ":" ||
		strings.Contains(text, "*") || strings.Contains(text, star) || strings.Contains(text, anyDirs) {
		return false
	}
	folder, _, _ := strings.Cut(text, "/")
	return !listed(fileEndings, path.Ext(text)) || listed(branchFolders, folder)
}

// switchBranch follows git checkout and git switch, and takes them to succeed.
func (a *analysis) switchBranch(in *invocation) {
	a.print(unknown + "\n")
	const creates = "-b -B -c -C --create --force-create --orphan"
	branch, _ := in.value(creates)
	created := in.has(creates) // unlike the values, the flags leave out git's own -c and -C
	if !created {
		if len(in.operands) != 1 || len(in.Files) > 0 || in.has("-p --patch") {
			return
		}
		branch = in.operands[0].text
		if in.has("-t --track") {
			_, branch, _ = strings.Cut(branch, "/")
		}
		if branch == unknown || listed("HEAD @", branch) { // it may well stay where it is
			return
		}
	}
	orPath := !created && in.row.kind == checksOut && in.dashes < 0
	a.switches = append(a.switches, Switch{Dir: in.Dir, Visit: in.Visit, Branch: display(branch), OrPath: orPath})
}
