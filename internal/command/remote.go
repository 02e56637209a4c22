package command

import (
	"slices"
	"strings"
)

// leaveMachine makes the present scope that of another machine or a container,
// where nothing of this shell is known.
func (a *Analysis) leaveMachine() {
	a.Remote = true
	a.Language = Bash
	a.Scope = Scope{Dir: Unknown, OldDir: Unknown, LastWord: Unknown}
}

// connect analyses what ssh or the like hands to a shell: its last words, or else its input.
func (a *Analysis) connect(in *invocation) {
	switch {
	case in.has(in.row.inert):
	case len(in.wrapped) == 0 && len(in.operands) > 0 &&
		strings.HasPrefix(in.operands[0].Text, "git@"): // that account has no shell
	case len(in.wrapped) == 0:
		input := a.drain()
		a.spawn(in, input, nil)
		a.followFed(input, func(code string) { a.spawn(in, Stream{Text: code}, nil) })
	default:
		for _, w := range in.wrapped[1:] {
			in.Args = append(in.Args, w.public())
		}
		a.spawn(in, a.Concat(in.wrapped), nil)
	}
}

// What tells that a program without a row is a wrapper.
const (
	// likelyCommands are seldom a word among another program's, unless it runs them.
	likelyCommands = "git gh rm rimraf find rsync sh bash zsh sudo xargs ssh curl wget docker " +
		"docker-compose podman kubectl helm terraform tofu terragrunt pulumi cdk cdktf aws gcloud az " +
		"fly flyctl heroku psql mysql mariadb sqlite3 mongosh redis-cli dropdb prisma supabase " +
		"sequelize typeorm wrangler rails rake bundle artisan php python python3 uv poetry twine npm " +
		"npx pnpm yarn bun bunx lerna changeset jsr vsce cargo gem mvn gradle dotnet mix " +
		"django-admin alembic knex sqlx mongo mysqladmin valkey-cli gsutil oc serverless"
	// namingVerbs take the names of packages or topics, and run none of them.
	namingVerbs = "install i reinstall uninstall add remove purge upgrade update outdated info " +
		"show view search list why link help explain new create init completion"
)

// guessWrapped analyses the command that a wrapper which no table knows seems
// to run: the words from a known program after --, or from a likely one.
func (a *Analysis) guessWrapped(in *invocation, words []Field) {
	naming := false
	runsAnything := in.is(unlisted|dashed) || in.row.kind == shell
	for i, w := range words[:max(0, len(words)-1)] {
		name := programName(w.Text)
		next := words[i+1].Text
		naming = naming || Listed(namingVerbs, w.Text)
		switch {
		case w.Text == "--" && programNamed(programName(next)) != &anyProgram:
			i++
		case naming || !Listed(likelyCommands, name):
			continue
		case name != strings.TrimSuffix(w.Text, ".exe") && !strings.Contains(w.Text, "bin/"):
			// It is a file of that name.
			continue
		case name == "rm" && (!runsAnything || !isFlag(next)): // many programs have an rm of their own
			continue
		}
		a.runWrapped(in, slices.Clip(words[i:]))
		return
	}
}
