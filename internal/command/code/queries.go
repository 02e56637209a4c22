package code

import (
	"slices"
	"strings"

	"hookmux/internal/command"
)

// A driver's connection is seldom known, so a query is told by the method and by its text.
const (
	queryMethods = "execute executescript executemany exec_driver_sql execute_batch exec exec_query " +
		"query run prepare raw sql unsafe none do statement unprepared fetch $executeRaw " +
		"$executeRawUnsafe $queryRaw $queryRawUnsafe"
	queryVerbs = "select insert update delete drop truncate create alter begin with pragma set do " +
		"start -- /*"
)

// query lists the client that does what a call does to a database, if it does any.
func (m *machine) query(f value, c call) (known bool) {
	dot := strings.LastIndexByte(c.name, '.')
	owner, method := c.name[:max(dot, 0)], c.name[dot+1:]
	c.name = method
	run := func(client, flag, query string) bool {
		if !f.inMemory && !opensMemory(c) && owner != "duckdb" {
			m.execute(c, []value{text(client), text(flag), text(query)})
		}
		return true
	}
	table := owner[strings.LastIndexByte(owner, '.')+1:]
	first := c.arg(0, "sql", "text")
	takesAll := len(c.args) == 0 || (first.kind == anObject && len(first.fields) == 0)
	switch {
	case command.Listed(queryMethods, method) && isQuery(first.String()):
		return run("psql", "-c", withCondition(first.text))
	case command.Listed("flushall flushdb", strings.ToLower(method)):
		return run("redis-cli", "--", method)
	case command.Listed("drop_database dropDatabase drop_collection dropCollection", method):
		return run("mongosh", "--eval", "db.dropDatabase()")
	case command.Listed("drop_all drop_table dropTable dropAllTables", method):
		return run("psql", "-c", "DROP TABLE t")
	case command.Listed("deleteMany delete_many", method) && takesAll && c.named == nil,
		method == "delete" && (strings.HasSuffix(owner, ".objects.all()") || table == "query"),
		command.Listed("delete_all destroy_all truncate", method) && takesAll && isModel(owner):
		c.name = owner + "." + method
		return run("psql", "-c", "DELETE FROM t")
	}
	return false
}

// isModel reports whether a name stands for all the rows of a table, as User and User.all do.
func isModel(name string) bool {
	name = strings.TrimSuffix(strings.TrimSuffix(name, "()"), ".all")
	name = name[strings.LastIndexByte(name, '.')+1:]
	return name == "table" || (name != "" && 'A' <= name[0] && name[0] <= 'Z')
}

func isQuery(s string) bool {
	for word := range strings.FieldsSeq(s) {
		return command.Listed(queryVerbs, strings.ToLower(strings.TrimRight(word, ";")))
	}
	return false
}

// withCondition takes what is unknown after the table of a DELETE for its WHERE.
func withCondition(query string) string {
	words := strings.Fields(query)
	if len(words) > 2 && strings.EqualFold(words[0], "delete") &&
		(words[2] != command.Unknown || len(words) > 3) && strings.HasSuffix(query, command.Unknown) {
		return query + " WHERE"
	}
	return query
}

// opensMemory reports whether a call opens a database that ends with the program.
func opensMemory(c call) bool {
	const unnamed = "duckdb.connect bun:sqlite.Database better-sqlite3"
	isMemory := func(v value) bool {
		return v.inMemory || strings.Contains(v.text, ":memory:") || v.text == "sqlite://"
	}
	return slices.ContainsFunc(c.args, isMemory) || isMemory(c.option("database", "filename", "bind")) ||
		(len(c.args) == 0 && command.Listed(unnamed, c.name))
}
