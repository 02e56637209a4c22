package gates_test

import "testing"

// commit writes a file, and commits it on the present branch.
func commit(t *testing.T, root, name, text string) {
	t.Helper()
	write(t, root, name, text)
	runGit(t, root, "add .", "commit -qm "+name)
}

func TestCommitsThatTheLineKeeps(t *testing.T) {
	root := layOut(t, map[string]string{"a": "a", "../other/a": "a"})
	runGit(t, root, "init -q -b main", "add .", "commit -qm a", "branch old", "switch -qc topic")
	commit(t, root, "topic.txt", "topic")
	runGit(t, root, "switch -q main")
	commit(t, root, "main.txt", "main")
	const ofMain, ofTopic = "1 unmerged commit of main", "1 unmerged commit of topic"
	checkLosses(t, root, map[string]string{
		"git branch backup && git reset --hard HEAD~1":                     "",
		"git status && git branch new && git reset --hard old":             "",
		"git checkout -b new && git checkout main && git reset --hard old": "",
		"git switch -c new && git branch -D main":                          "",
		"git merge --no-ff topic -m done && git branch -D topic":           "",
		"git switch old && git merge topic && git branch -D topic":         "",
		"git add . && git commit -m more && git branch -D old":             "",

		"git branch topic; git reset --hard old":                          ofMain,
		"git branch new || git reset --hard old":                          ofMain,
		"git branch new | cat && git reset --hard old":                    ofMain,
		"! git branch new && git reset --hard old":                        ofMain,
		"git branch new old && git reset --hard old":                      ofMain,
		"git branch --list new && git reset --hard old":                   ofMain,
		"git -C ../other branch new && git reset --hard old":              ofMain,
		"git branch new && git reset --hard old && git branch -d new":     ofMain,
		"git switch old && git branch new && git branch -D main":          ofMain,
		"git checkout -b new old && git branch -D main":                   ofMain,
		"git branch new && git branch -D topic":                           ofTopic,
		"git merge topic; git branch -D topic":                            ofTopic,
		"git merge topic | tail -1 && git branch -D topic":                ofTopic,
		"git merge topic || true && git branch -D topic":                  ofTopic,
		"git merge old && git branch -D topic":                            ofTopic,
		"git merge --squash topic && git branch -D topic":                 ofTopic,
		"git merge --no-commit topic && git branch -D topic":              ofTopic,
		"git switch --detach && git merge topic && git branch -D topic":   ofTopic,
		"git checkout main~0 && git merge topic && git branch -D topic":   ofTopic,
		"git branch new && git reset --hard old && git branch -D new":     "This throws away",
		"git branch new && git branch -f new old && git reset --hard old": unproven,
		"git merge topic && git branch -D topic && git reset --hard old":  "This throws away",
		"git commit --amend && git branch -D old":                         unproven,
		"git commit -am more && git reset --hard old":                     unproven,
		"git switch old; git commit; git switch main; git branch -D old":  unproven,

		"git branch new && git reset --hard old && git branch -f new old":      ofMain,
		"git branch new && git reset --hard old && git checkout -B new":        ofMain,
		"git branch new && git fetch . +old:new && git reset --hard old":       ofMain,
		"git branch new && git push . :new && git reset --hard old":            ofMain,
		"git branch new && git branch --force new old && git reset --hard old": unproven,
		"git merge topic && git branch -D topic && git reset --keep old":       ofTopic,

		"git checkout old~0; test -f x && git switch main; git merge topic && git branch -D topic": ofTopic,
	})
	write(t, root, "a", "changed")
	runGit(t, root, "worktree add -q --detach ../side")
	commit(t, root+"/../side", "side.txt", "side")
	checkLosses(t, root, map[string]string{
		"git branch new && git reset --hard old":           "changes to a",
		"git branch new && git worktree remove -f ../side": "1 unmerged commit of HEAD",
	})
}

func TestChangesThatOtherCommitsHold(t *testing.T) {
	root := layOut(t, map[string]string{"a": "a", "b": "b", "src/c": "c"})
	runGit(t, root, "init -q -b main", "add .", "commit -qm a", "branch old", "switch -qc done")
	commit(t, root, "a", "first")
	runGit(t, root, "rm -q b")
	commit(t, root, "a", "second")
	runGit(t, root, "switch -qc further")
	commit(t, root, "a", "second ")
	runGit(t, root, "switch -qc wider done")
	commit(t, root, "new", "new")
	runGit(t, root, "switch -q main", "merge -q --squash done", "commit -qm squash")
	commit(t, root, "a", "third")
	runGit(t, root, "switch -qc back")
	commit(t, root, "a", "second")
	runGit(t, root, "switch -q main")
	checkLosses(t, root, map[string]string{
		"git branch -D further": "1 unmerged commit of further",
		"git branch -D wider":   "1 unmerged commit of wider",
		"git branch -D back":    "1 unmerged commit of back",
	})
	runGit(t, root, "branch -qD further wider back")
	checkLosses(t, root, map[string]string{
		"git branch -D done": "", "cd src && git branch -D done": "",
		"git switch old && git branch -D done main": "2 unmerged commits of done",
	})

	runGit(t, root, "update-ref refs/remotes/origin/main main", "reset -q --hard old")
	checkLosses(t, root, map[string]string{"git branch -D done": ""})
	runGit(t, root, "branch rewritten origin/main", "update-ref -d refs/remotes/origin/main")
	checkLosses(t, root, map[string]string{
		"git switch done && git reset --hard rewritten": "",
		"git switch done && git reset --hard old":       "2 unmerged commits of done",
	})
}

func TestAStashThatHasBeenCommitted(t *testing.T) {
	root := layOut(t, map[string]string{"a": "a", "b": "b"})
	runGit(t, root, "init -q", "add .", "commit -qm a")
	write(t, root, "a", "stashed")
	write(t, root, "b", "stashed")
	runGit(t, root, "stash -q")
	commit(t, root, "a", "stashed")
	commit(t, root, "a", "later")
	checkLosses(t, root, map[string]string{"git stash drop": "stash@{0}"})
	commit(t, root, "b", "stashed")
	checkLosses(t, root, map[string]string{
		"git stash drop": "",
		"for i in 1; do echo; done; git stash drop":            "",
		"while git stash drop; do :; done":                     unproven,
		"while true; do sh -c 'git stash drop' || break; done": unproven,
		"git stash list | xargs -I{} git stash drop":           unproven,
	})

	for staged, want := range map[string]string{"final": "", "only in the index": "stash@{0}"} {
		write(t, root, "a", staged)
		runGit(t, root, "add a")
		write(t, root, "a", "final")
		runGit(t, root, "stash -q")
		commit(t, root, "a", "final")
		commit(t, root, "a", "later")
		checkLosses(t, root, map[string]string{"git stash drop": want})
	}
}

func TestUnstagingBeforeADiscard(t *testing.T) {
	root := layOut(t, map[string]string{"same": "a", "staged": "a", "dropped": "a"})
	runGit(t, root, "init -q", "add .", "commit -qm a")
	write(t, root, "staged", "changed")
	write(t, root, "dropped", "changed")
	write(t, root, "added", "new")
	runGit(t, root, "add staged added", "rm -qf --cached dropped")
	checkLosses(t, root, map[string]string{
		"git reset HEAD same && git checkout -- same": "",
		"git restore --staged . && git restore same":  "",

		"git reset HEAD staged && git checkout -- staged": "changes to staged",
		"git reset -q; git checkout .":                    "changes to staged",
		"git restore -S dropped && git restore dropped":   "the untracked dropped",
		"git reset && git clean -f added":                 unproven,
		"git reset HEAD~1 && git restore same":            unproven,
		"git restore -S -s HEAD~1 . && git restore same":  unproven,
		"git reset > same && git restore same":            unproven,
	})
}
