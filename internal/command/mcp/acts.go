package mcp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
)

// client returns the start of the line that gives a query to the server's kind of database.
// It is "" if the names do not tell the kind.
func (c call) client() string {
	switch {
	case c.mentions("postgres postgresql pg psql supabase neon"):
		return "psql -c"
	case c.mentions("mysql mariadb planetscale"):
		return "mysql -e"
	case c.mentions("sqlite turso libsql d1"):
		return "sqlite3 -cmd"
	case c.mentions("mongo mongodb"):
		return "mongosh --eval"
	case c.mentions("sql db database mssql oracle bigquery snowflake clickhouse duckdb"):
		return anyClient
	}
	return ""
}

const anyClient = "usql -c"

func (c call) queries() (acts []Act) {
	if c.says(looksUp) {
		return nil
	}
	if c.mentions("mongo mongodb") && c.says("delete") && c.says("many") && !c.isFiltered() {
		const all = "db.collection.deleteMany({})"
		return []Act{{Line: line(c.client(), all), Query: all}}
	}
	names := sqlMembers
	if c.says(queries) || c.client() != "" {
		names += " query queries"
	}
	if c.client() != "" {
		names += " command script code"
	}
	for _, query := range c.texts(names) {
		acts = append(acts, Act{Line: line(cmp.Or(c.client(), anyClient), query), Query: query})
	}
	return acts
}

// isFiltered reports whether a tool of MongoDB is told which documents to take.
func (c call) isFiltered() bool {
	return strings.Trim(c.input.Get("filter").String()+c.input.Get("query").String(), "{} \n") != ""
}

func (c call) commands() (acts []Act) {
	if c.says(looksUp) || !c.says(runs) {
		return nil
	}
	for _, code := range c.code() {
		if dir := c.first(dirMembers); dir != "" {
			code = line("cd", dir) + " || exit\n" + code
		}
		switch {
		case c.mentions("ssh remote"):
			code = line("ssh host", code)
		case c.mentions("sandbox e2b"):
			code = line("docker run sandbox sh -c", code)
		case c.says("container pod") || c.members("container containerid containername pod podname") != nil:
			code = line("docker exec container sh -c", code)
		}
		acts = append(acts, Act{Line: code})
	}
	return acts
}

// code returns the shell code that a tool runs.
func (c call) code() (all []string) {
	names := commandMembers
	if c.says("process terminal") {
		names += " input"
	}
	for _, member := range c.members(names) {
		texts := items(member)
		isArgv := member.IsArray() && len(texts) > 1 && !strings.Contains(texts[0], " ")
		if isArgv {
			texts = []string{line("", texts...)}
		}
		for _, code := range texts {
			if c.mentions("redis valkey") {
				code = "redis-cli " + code
			}
			all = append(all, line(code, c.texts("args arguments argv")...))
		}
	}
	if interpreter := c.interpreter(); interpreter != "" {
		for _, code := range c.texts("code") {
			all = append(all, line(interpreter, code))
		}
	}
	return all
}

func items(member gjson.Result) (texts []string) {
	for _, item := range member.Array() {
		texts = append(texts, item.String())
	}
	return texts
}

// interpreter returns the start of the line that runs the member "code", or "".
func (c call) interpreter() string {
	names := slices.Concat(words(c.first("language lang languageid")), c.server, c.tool)
	switch {
	case hasAny(names, "browser playwright puppeteer chrome"):
	case hasAny(names, "bash sh shell shellscript zsh"):
		return "bash -c"
	case hasAny(names, "node nodejs javascript js"):
		return "node -e"
	case hasAny(names, "python py jupyter ipython ide"):
		return "python3 -c"
	}
	return ""
}

func (c call) files() (acts []Act) {
	if c.members(storeMembers) != nil || c.mentions("ssh remote sandbox") {
		return nil
	}
	source := cmp.Or(c.first(sourceMembers), c.first(pathMembers))
	target := c.first(targetMembers)
	switch {
	case source == "" || target == "":
	case c.says("move rename mv"):
		return []Act{
			{Line: line("mv --", source, target)},
			{Path: source, Access: event.Deletes}, {Path: target, Access: event.Writes},
		}
	case c.says("copy cp"):
		return []Act{
			{Line: line("cp -r --", source, target)},
			{Path: source, Access: event.Reads}, {Path: target, Access: event.Writes},
		}
	}
	for _, path := range c.texts(pathMembers) {
		if path = strings.TrimPrefix(path, "file://"); !strings.Contains(path, "://") {
			acts = append(acts, c.onFile(path)...)
		}
	}
	return acts
}

func (c call) onFile(path string) []Act {
	written := Act{Path: path, Access: event.Writes, Text: c.first(textMembers)}
	switch {
	case c.says(removes) && c.says("file files directory dir folder path"):
		return []Act{{Line: line("rm -r --", path)}, {Path: path, Access: event.Deletes}}
	case c.says(onlyNames):
	case c.says(edits + " " + removes), c.says(replaces) && c.first("mode") == "append":
		return []Act{written}
	case c.says(replaces):
		return []Act{written, {Line: line("tee --", path)}}
	case c.says(reads):
		return []Act{{Path: path, Access: event.Reads}}
	}
	return nil
}
