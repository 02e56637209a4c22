package command

import (
	"path"
	"slices"
	"strings"
)

// databaseClients run the queries in the files that they are given, or fed.
const databaseClients = "psql pgcli usql mysql mysqlsh mariadb mycli sqlite litecli duckdb " +
	"clickhouse clickhouse-client sqlcmd snow snowsql trino cockroach cqlsh turso bq wrangler " +
	"prisma supabase wp mongosh mongo redis-cli valkey-cli keydb-cli"

// followQueries lists a client once more for each file of queries, with that as its input.
func (a *Analysis) followQueries(in *invocation) {
	files := sourceFiles(a.Stdin)
	for _, v := range in.values {
		if v.role == read {
			files = append(files, Resolve(in.dir, v.Text))
		}
	}
	for _, w := range in.words[1:] {
		files = append(files, sourceFiles(Stream{Text: w.Text, From: w.From})...)
	}
	for _, w := range in.operands {
		if strings.HasPrefix(in.Program, "mongo") && path.Ext(w.Text) == ".js" {
			files = append(files, Resolve(in.dir, w.Text))
		}
	}
	for _, queries := range in.Input() {
		files = append(files, includedFiles(in.dir, queries)...)
	}
	for _, file := range files {
		a.runQueries(in, file)
	}
}

func (a *Analysis) runQueries(in *invocation, file string) {
	// A client in a container can be fed a file of this machine, but cannot name one.
	if a.Remote && !slices.Contains(sourceFiles(a.Stdin), file) {
		return
	}
	remote := a.Remote
	a.Remote = false
	a.followFile(file, func(queries string) {
		a.Source = path.Base(file)
		c := a.Add(in.Program)
		origin := c.Origin
		*c = *in.Command
		c.Origin = origin
		c.Files = nil
		c.stdin = ""
		c.queries = []string{queries}
		a.Remote = remote
		a.Enter(file, func() {
			for _, included := range includedFiles(in.dir, queries) {
				a.runQueries(in, included)
			}
			for _, included := range includedFiles(path.Dir(file), queries) {
				if path.Dir(file) != in.dir {
					a.runQueries(in, included)
				}
			}
		})
	})
	a.Remote = remote
}

// includedFiles returns the files that queries have their client read.
func includedFiles(dir, queries string) (files []string) {
	for line := range strings.Lines(queries) {
		verb, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if Listed(`\i \ir \include \include_relative \. .read source SOURCE :r`, verb) {
			files = append(files, Resolve(dir, strings.Trim(name, ` ;'"`)))
		}
	}
	return files
}
