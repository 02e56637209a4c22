package drain_test

import "testing"

func TestEditsThatGitStatusHides(t *testing.T) {
	const submodule = `git init -q sub; echo >sub/s; git -C sub add .; git -C sub commit -qm s
		git submodule -q add ./sub; git config -f .gitmodules submodule.sub.ignore dirty
		git commit -qm sub .gitmodules sub`
	// This leaves what `git history fixup` does, which few versions of git have.
	const fixup = `echo x >a; git add a; tree=$(git write-tree)
		git update-ref -m 'fixup: updating HEAD~1' HEAD $(git commit-tree -m new -p $(git commit-tree -m old $tree) $tree)`
	for name, c := range map[string]struct{ before, line, want string }{
		"skip-worktree":    {"git update-index --skip-worktree a b", "echo x >a", "a"},
		"assume-unchanged": {"git update-index --assume-unchanged a b", "echo x >a", "a"},
		"sparse":           {"git update-index --skip-worktree a; rm a", "echo x >b", "b"},
		"ignore = dirty":   {submodule, "echo x >sub/s; echo >sub/new", "sub/new sub/s"},
		"history fixup":    {"true", fixup, "a"},
	} {
		t.Run(name, func(t *testing.T) {
			f := inGit(t, entry("true"))
			f.shell(c.before)
			f.session = "later"
			f.prompt()
			f.shell(c.line)
			f.tested(c.want)
			f.claim("ls")
			f.tested("")
		})
	}
}
