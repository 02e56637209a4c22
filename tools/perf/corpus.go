//go:build unix

package main

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"syscall"
	"time"
)

// corpus is a directory of generated transcripts, and what they hold.
type corpus struct {
	dir          string
	files        []string
	turns, calls int64
}

// writeCorpus writes at least size bytes in the form of client 2.1.328. No id repeats.
func writeCorpus(dir, cwd string, size int) corpus {
	t := &transcriber{
		corpus: corpus{dir: dir}, cwd: cwd,
		random: rand.New(rand.NewPCG(1, 1)), now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC),
	}
	for written := 0; written < size; written += t.lines.Len() {
		t.lines.Reset()
		t.session = t.uuid()
		t.parent = "null"
		for range 1 + t.random.IntN(60) {
			t.turn()
		}
		t.files = append(t.files, dir+"/"+t.session+".jsonl")
		check(os.WriteFile(t.files[len(t.files)-1], t.lines.Bytes(), 0o600))
	}
	syscall.Sync() // or the kernel would take one core to write the files out while they are timed
	return t.corpus
}

type transcriber struct {
	corpus
	random                       *rand.Rand
	now                          time.Time
	cwd, session, prompt, parent string
	lines                        bytes.Buffer
}

func (t *transcriber) turn() {
	t.turns++
	t.prompt = t.uuid()
	t.user(`"Find out why the parser drops the last row, and fix it."`,
		`"promptSource":"typed","turnOrigin":"human"`)
	for range t.random.IntN(16) {
		t.call()
	}
	replies := [...]string{
		"The loop stopped one row early. I changed its bound in src/parser.py.",
		"The bound was off by one. It is fixed, and all tests pass.",
		"The reader drops a row with no final newline. Do you want me to change that?",
	}
	t.assistant(fmt.Sprintf(`{"type":"text","text":%q}`, replies[t.random.IntN(len(replies))]),
		"end_turn")
}

// call writes a tool call and its result: half are Bash, the rest Read and Edit.
func (t *transcriber) call() {
	t.calls++
	file := fmt.Sprintf("%s/src/part%d.py", t.cwd, t.random.IntN(200))
	text := t.text()
	var tool, input, result string
	switch kind := t.random.IntN(10); {
	case kind < 5:
		// The number keeps a cache of commands from doing the work.
		command := fmt.Sprintf("%s; echo step %d", everyday[t.random.IntN(len(everyday))], t.calls)
		tool = "Bash"
		input = fmt.Sprintf(`{"command":%q,"description":"Take the next step"}`, command)
		result = `{"stdout":` + text + `,"stderr":"","interrupted":false,"isImage":false}`
	case kind < 8:
		tool = "Read"
		input = fmt.Sprintf(`{"file_path":%q}`, file)
		result = fmt.Sprintf(`{"type":"text","file":{"filePath":%q,"content":%s,"startLine":1}}`,
			file, text)
	default:
		tool = "Edit"
		input = fmt.Sprintf(`{"file_path":%q,"old_string":"len(rows) - 1","new_string":"len(rows)"}`,
			file)
		result = fmt.Sprintf(`{"filePath":%q,"originalFile":%s,"userModified":false}`, file, text)
		text = `"The file has been updated."`
	}
	id := fmt.Sprintf("toolu_%024d", t.calls)
	t.assistant(fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":%s}`, id, tool, input),
		"tool_use")
	t.user(fmt.Sprintf(`[{"tool_use_id":%q,"type":"tool_result","content":%s}]`, id, text),
		`"toolUseResult":`+result)
}

// text returns a JSON string of 1 to 250 lines, each doubling of length as likely as the next.
func (t *transcriber) text() string {
	const line = `    rows.append(parse(line.split(\"\\t\"), strict=True))\n`
	return `"` + strings.Repeat(line, int(math.Pow(250, t.random.Float64()))) + `"`
}

func (t *transcriber) user(content, more string) {
	t.line(fmt.Sprintf(`"promptId":%q,"type":"user","message":{"role":"user","content":%s},%s`, t.prompt, content, more))
}

func (t *transcriber) assistant(block, stop string) {
	t.line(fmt.Sprintf(`"message":{"id":"msg_%016x","type":"message","role":"assistant","model":"scripted-model",`+
		`"content":[%s],"stop_reason":%q,`+
		`"usage":{"input_tokens":100,"cache_creation_input_tokens":0,"cache_read_input_tokens":0,`+
		`"output_tokens":10,"service_tier":"standard",`+
		`"cache_creation":{"ephemeral_1h_input_tokens":0,"ephemeral_5m_input_tokens":0}}},`+
		`"apiBlockIndex":0,"type":"assistant"`,
		t.random.Uint64(), block, stop))
}

func (t *transcriber) line(body string) {
	id := t.uuid()
	t.now = t.now.Add(2 * time.Second)
	fmt.Fprintf(&t.lines, `{"parentUuid":%s,"isSidechain":false,%s,"uuid":%q,"timestamp":%q,`+
		`"userType":"external","cwd":%q,"sessionId":%q,"version":"2.1.328","gitBranch":"main"}`+"\n",
		t.parent, body, id, t.now.Format("2006-01-02T15:04:05.000Z"), t.cwd, t.session)
	t.parent = `"` + id + `"`
}

func (t *transcriber) uuid() string {
	hex := fmt.Sprintf("%016x%016x", t.random.Uint64(), t.random.Uint64())
	return hex[:8] + "-" + hex[8:12] + "-" + hex[12:16] + "-" + hex[16:20] + "-" + hex[20:]
}
