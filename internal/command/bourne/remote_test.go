package bourne

import (
	"strings"
	"testing"

	"hookmux/internal/command"
)

func TestOtherMachines(t *testing.T) {
	check(t, func(c *command.Command) string {
		if c.Program != "cat" {
			return ""
		}
		if c.Remote != (c.Dir == "") {
			t.Errorf("remote is %v in %q", c.Remote, c.Dir)
		}
		return strings.TrimSpace(words(c) + " " + files(c))
	}, [][2]string{
		{"ssh -p 22 -i k host -t 'cd /a && cat b >c' d; cat e", "ssh>cat b d; cat e </p/e"},
		{"ssh host <<'E'\ncat ~/a $HOME\nE", "ssh>cat ~/a ~"},
		{"ssh -N host cat a; ssh host cat b >c", "ssh>cat b"},
		{"docker -H h exec -it -u me -e A=1 c cat -n a >b", "docker>cat [-n] a >/p/b"},
		{"docker compose -f a.yml -p b exec -T c sh -c 'cat /d'", "docker>sh>cat /d"},
		{"podman-compose run --rm -v a:b c cat d; podman container exec c cat e", "podman-compose>cat d; podman>cat e"},
		{"kubectl -n a exec pod -c b -- cat c; oc rsh pod cat d", "kubectl>cat c; oc>cat d"},
		{"fly ssh console -C 'cat a'; heroku run -a b cat c", "fly>cat a; heroku>cat c"},
		{"gcloud compute ssh vm --command 'cat a'; adb shell cat /b", "gcloud>cat a; adb>cat /b"},
	})
}

func TestWrappersThatNoTableKnows(t *testing.T) {
	check(t, func(c *command.Command) string {
		if c.Via == nil {
			return ""
		}
		return words(c)
	}, [][2]string{
		{"other -q --profile a git push -f", "other>git [-f] push"},
		{"other run -- cat a; other /bin/rm -r b", "other>cat a; other>rm [-r] b"},
		{"pnpm prisma a; yarn workspace b run rimraf c", "pnpm>prisma a; yarn>rimraf c"},
		{"brew install git gh; other rm a; pnpm rm -r a; other tests/git a; other git; echo git push", ""},
	})
}

func TestInput(t *testing.T) {
	check(t, func(c *command.Command) string {
		if command.Listed("echo cat docker ssh", c.Program) {
			return ""
		}
		return strings.ReplaceAll(strings.Join(c.Input(), "|"), "\n", "")
	}, [][2]string{
		{`psql -c a --command=b -Atc"c $D" e`, "a|b|c *"},
		{"echo a | mysql -pb -e c; sqlite3 -cmd d e.db f", "c|a; d|f"},
		{"cat <<E | docker exec -i c psql\na\nE", "a"},
		{"psql -f <(echo a); ssh host psql <<< b; psql < c", "a; b"},
		{"redis-cli -h a -n 1 b c; git commit -m d", "b"},
	})
}

func TestVarsAndOptions(t *testing.T) {
	check(t, func(c *command.Command) string {
		if c.Program != "git" {
			return ""
		}
		text := "A=" + c.Var("A")
		for _, o := range c.Options {
			text += " " + o.Flag + "=" + o.Value
		}
		return text
	}, [][2]string{
		{"A=1 git a; git b; A=2; git c", "A=1; A=; A="},
		{"export A=1; git a; env A=2 git b; unset A; git c", "A=1; A=2; A="},
		{"export A=1; ssh host git a", "A="},
		{"git -c a=b commit -mc --author d --unlisted=e", "A= --unlisted=e -c=a=b -m=c --author=d"},
	})
}

func TestInteractive(t *testing.T) {
	check(t, func(c *command.Command) string {
		if !c.Interactive {
			return ""
		}
		return c.Program
	}, [][2]string{
		{"bash; sh -i; sudo -i; su", "bash; sh; sudo; su"},
		{"ssh host; docker exec -it a bash; cat | zsh; sh -c 'exec bash'", "ssh; bash; zsh; bash"},
		{"a | sh; sh <a; sh <<< a; sh a; sh -c a; cat a | sh; ssh host a; ssh -T git@example.com", ""},
	})
}

func TestPatches(t *testing.T) {
	const patch = "*** Begin Patch\n*** Add File: a\n+x\n*** Update File: b\n*** Move to: /c\n*** Delete File: d\n" +
		"*** End Patch\n"
	const changes = ">/p/e/a >/p/e/b >/c >/p/e/d"
	check(t, files, [][2]string{
		{"cd e && apply_patch <<'E' && true\n" + patch + "E", changes},
		{"cd e; applypatch '" + patch + "'", changes},
		{"cd e; cat <<E | apply_patch\n" + patch + "E", changes},
		{"cd e; apply_patch \"$(cat <<'E'\n" + patch + "E\n)\"", changes},
		{"apply_patch < a", ">**/*? </p/a"},
	})
}
