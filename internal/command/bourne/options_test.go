package bourne

import (
	"strings"
	"testing"

	"hookmux/internal/command"
)

func TestALaterFlagUndoesAnEarlier(t *testing.T) {
	check(t, words, [][2]string{
		{"git clean -n --no-dry-run -fd", "git [--no-dry-run -f -d] clean"},
		{"git clean --no-dry -n", "git [-n] clean"},
		{"git push -f --no-force --mirror --no-mir", "git [--no-force --no-mirror] push"},
		{"git commit -n --verify; git commit --verify --no-verif", "git [--verify] commit; git [--no-verify] commit"},
		{"git reset --hard --soft; git reset --soft --h", "git [--soft] reset; git [--hard] reset"},
		{"git branch --no-merged -d", "git [--no-merged -d] branch"},
		{"rsync -n --no-dry-run", "rsync [--no-dry-run]"},
		{"other --cache --no-cache", "other [--cache --no-cache]"},
	})
}

func TestOptionsWithValues(t *testing.T) {
	check(t, files, [][2]string{
		{"find -O2 -D tree -L ~ -name a -delete; find -Xf b -name a", ">/home/dev/**/a"},
		{"find -f /a -newermm b -delete", ">/a/**/*"},
		{"xxd -ps a; xxd -cols 8 -c8 b", "</p/a; </p/b"},
		{"flock --wait 5 f cat a; flock --time 5 f cat b; xargs --max-a 1 cat c <&-", "</p/a; </p/b; </p/c <**/*?"},
		{"grep --reg a b; grep --binary-files text a c; tar --cr --file d e", "</p/b; </p/c; >/p/d </p/e"},
		{"touch -m a; column -t b; fmt -s c", ">/p/a; </p/b; </p/c"},
	})
}

func TestRemovals(t *testing.T) {
	check(t, func(c *command.Command) string {
		var removed []string
		for _, f := range c.Files {
			if f.Remove && f.Write {
				removed = append(removed, f.Path)
			}
		}
		return strings.Join(removed, " ")
	}, [][2]string{
		{"rm a; rmdir b; unlink c; trash d; npx rimraf e", "/p/a; /p/b; /p/c; /p/d; /p/e"},
		{"mv a b; git mv c d; git rm e; git clean -f f; git worktree remove g", "/p/a; /p/c; /p/e; /p/f; /p/g"},
		{"find a -name b -delete; shred -u c; zip -m d e; tar cf f --remove-files g", "/p/a/**/b; /p/c; /p/e; /p/g"},
		{"rsync --delete a/ b/; rsync --remove-source-files c d", "/p/b/*; /p/c"},
		{"cp a b; shred c; git rm --cached d; rsync -n --delete a/ b/; : >e", ""},
	})
}
