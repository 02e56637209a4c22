//go:build e2e

package e2e

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// logsBackend keeps the records that a collector passes on.
type logsBackend struct {
	sync.Mutex
	refusing  bool
	resources []gjson.Result
	records   []gjson.Result
}

func (b *logsBackend) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.Lock()
	defer b.Unlock()
	body, err := io.ReadAll(r.Body)
	if err != nil || b.refusing {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	for _, logs := range gjson.GetBytes(body, "resourceLogs").Array() {
		b.resources = append(b.resources, logs.Get("resource"))
		b.records = append(b.records, logs.Get("scopeLogs.0.logRecords").Array()...)
	}
}

func (b *logsBackend) refuse(refusing bool) {
	b.Lock()
	defer b.Unlock()
	b.refusing = refusing
}

// collector starts the real collector with the example's configuration, and returns its URL.
func (p project) collector(backend string) string {
	program := os.Getenv("HOOKMUX_COLLECTOR")
	if program == "" {
		p.t.Skip("set HOOKMUX_COLLECTOR, or run make e2e")
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	p.must(err)
	address := free.Addr().String()
	p.must(free.Close())
	p.must(p.Write("readable.yaml", "exporters: {otlp_http: {encoding: json, compression: none}}\n"))
	cmd := exec.Command(program, "--config", "../examples/otel-collector.yaml", "--config", p.Path("readable.yaml"))
	cmd.Env, cmd.Stderr = []string{"COLLECTOR_ADDRESS=" + address, "LOGS_ENDPOINT=" + backend}, os.Stderr
	p.must(cmd.Start())
	p.t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	for began := time.Now(); time.Since(began) < time.Minute; time.Sleep(50 * time.Millisecond) {
		if conn, err := net.Dial("tcp", address); err == nil {
			p.must(conn.Close())
			return "http://" + address
		}
	}
	p.t.Fatal("the collector does not listen")
	return ""
}

func attribute(of gjson.Result, key string) gjson.Result {
	return of.Get(`attributes.#(key=="` + key + `").value`)
}

func TestACollectorGetsEachRunOnce(t *testing.T) {
	p := newProject(t, `
-- .claude/hookmux.yaml --
gates: [{id: no-deploy, when: {command: deploy}, deny: A private reason.}]
`)
	backend := &logsBackend{}
	server := httptest.NewServer(backend)
	defer server.Close()
	url := p.collector(server.URL)
	script, err := filepath.Abs("../examples/otel-send.sh")
	p.must(err)
	send := []string{"sh", script, url, p.Home + "/spool"}
	calls := 0
	call := func(command string) {
		p.must(p.Write("call.json", `{"hook_event_name":"PreToolUse","session_id":"s1","tool_name":"Bash",`+
			`"tool_use_id":"`+strconv.Itoa(calls)+`","tool_input":{"command":"`+command+`"}}`))
		p.run("sh", "-c", "hookmux hook <call.json")
		calls++
	}

	call("deploy private")
	p.run(send...)
	call("ls")
	backend.refuse(true)
	if _, err := p.Run(send...); err == nil {
		t.Error("a post that the backend refused succeeded")
	}
	backend.refuse(false)
	call("deploy é")
	p.run(append(send, "--subjects")...)
	p.run(send...)

	backend.Lock()
	defer backend.Unlock()
	if len(backend.records) != calls {
		t.Fatalf("got %d records of %d runs: %v", len(backend.records), calls, backend.records)
	}
	for i, record := range backend.records {
		id := attribute(record, "gen_ai.tool.call.id").Get("stringValue").Str
		if id != strconv.Itoa(i) || strings.Contains(record.Raw, "private") {
			t.Errorf("record %d is %s", i, record.Raw)
		}
	}
	// The collector drops what it does not understand, so each of these has passed its parser.
	first := backend.records[0]
	rule := attribute(first, "hookmux.rules").Get("arrayValue.values.0.kvlistValue")
	for want, got := range map[string]gjson.Result{
		"hookmux":               attribute(backend.resources[0], "service.name").Get("stringValue"),
		"hookmux.hook":          first.Get("eventName"),
		"13":                    first.Get("severityNumber"),
		"PreToolUse Bash: deny": first.Get("body.stringValue"),
		"s1":                    attribute(first, "session.id").Get("stringValue"),
		"fired":                 rule.Get(`values.#(key=="outcome").value.stringValue`),
		"deploy é":              attribute(backend.records[2], "hookmux.subject").Get("stringValue"),
	} {
		if got.String() != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	age := time.Since(time.Unix(0, first.Get("timeUnixNano").Int()))
	if age < 0 || age > time.Hour || attribute(first, "hookmux.duration_us").Get("intValue").Int() <= 0 {
		t.Errorf("the times are wrong in %s", first.Raw)
	}
}
