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
		ofModels := client == "psql" && (isModel(owner) || strings.HasPrefix(owner, "ActiveRecord."))
		inMemory := f.inMemory || (m.inMemory && ofModels) || opensMemory(c)
		if !inMemory && owner != "duckdb" {
			m.execute(c, []value{text(client), text(flag), text(query)})
		}
		return true
	}
	table := owner[strings.LastIndexByte(owner, '.')+1:]
	first := c.arg(0, "sql", "text")
	takesAll := len(c.args) == 0 || (first.kind == anObject && len(first.fields) == 0)
	switch {
	case method == "establish_connection" && owner == "ActiveRecord.Base":
		m.inMemory = opensMemory(c)
	case command.Listed(queryMethods, method) && isQuery(first.String()):
		return run("psql", "-c", withCondition(first.text))
	case command.Listed("flushall flushdb", strings.ToLower(method)):
		return run("redis-cli", "--", method)
	case command.Listed("drop_database dropDatabase drop_collection dropCollection", method),
		method == "drop" && len(c.args) == 0 && c.named == nil && strings.HasSuffix(table, "ollection()"):
		return run("mongosh", "--eval", "db.dropDatabase()")
	case command.Listed("drop_all drop_table dropTable dropAllTables", method),
		method == "sync" && c.option("force").truth() == command.Succeeds && isSequelize(owner):
		return run("psql", "-c", "DROP TABLE t")
	case command.Listed("deleteMany delete_many", method) && takesAll && c.named == nil,
		method == "delete" && (strings.HasSuffix(owner, ".objects.all()") || table == "query"),
		method == "delete" && table == "query()" && len(c.args) == 0,
		command.Listed("each find_each", method) && isModel(owner) &&
			command.Listed("destroy destroy! delete", c.option(blockOption).text),
		owner == unfiltered && command.Listed("then execute run returning", method),
		command.Listed("delete_all destroy_all truncate", method) && takesAll && isModel(owner):
		c.name = owner + "." + method
		return run("psql", "-c", "DELETE FROM t")
	}
	return false
}

// unfiltered names a builder's DELETE that has no WHERE yet, and has not been started.
const unfiltered = "deletion"

// buildsDeletion reports whether a call returns such a DELETE, as knex('users').del() and
// Drizzle's db.delete(users) do.
func buildsDeletion(c call) bool {
	if owner, ok := strings.CutSuffix(c.name, "().del"); ok {
		return len(c.args) == 0 && !strings.Contains(strings.ToLower(owner), "where")
	}
	table := c.arg(0)
	return strings.HasSuffix(c.name, ".delete") && len(c.args) == 1 && table.kind == opaque &&
		(strings.Contains(table.text, "schema") || strings.HasSuffix(table.text, "Table()")) &&
		!strings.Contains(c.name, "where") && !command.Listed("Map().delete Set().delete", c.name)
}

// await starts a builder's DELETE, if that is what it waits for.
func (m *machine) await(v value) value {
	if v.kind == opaque && v.text == unfiltered {
		m.method(v, "execute", call{})
	}
	return v
}

func isSequelize(owner string) bool {
	return strings.Contains(strings.ToLower(owner), "sequelize") || isModel(owner)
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
