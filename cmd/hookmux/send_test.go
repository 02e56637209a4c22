package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/goccy/go-json"
	"github.com/rogpeppe/go-internal/testscript"
)

// send plays the host: it builds a payload and runs the hook on it.
//
//	send [--host NAME] [--user | --plugin] EVENT [TOOL] [FIELD=TEXT | FIELD:=JSON ...]
//
// A field that starts with a dot belongs to tool_input. The session is s1 and
// the directory is the script's own, unless a field says otherwise.
func send(ts *testscript.TestScript, neg bool, args []string) {
	argv := []string{"hook"}
	if len(args) > 1 && args[0] == "--host" {
		argv = append(argv, args[:2]...)
		args = args[2:]
	}
	if len(args) > 0 && (args[0] == "--user" || args[0] == "--plugin") {
		argv = append(argv, args[0])
		args = args[1:]
	}
	if neg || len(args) == 0 {
		ts.Fatalf("usage: send [--host NAME] [--user | --plugin] EVENT [TOOL] [FIELD=TEXT | FIELD:=JSON ...]")
	}
	input := map[string]any{}
	payload := map[string]any{"hook_event_name": args[0], "session_id": "s1", "cwd": ts.MkAbs(".")}
	for _, arg := range args[1:] {
		name, text, isField := strings.Cut(arg, "=")
		if !isField {
			payload["tool_name"] = arg
			payload["tool_input"] = input
			continue
		}
		var value any = text
		if trimmed, isJSON := strings.CutSuffix(name, ":"); isJSON {
			name = trimmed
			value = json.RawMessage(text)
		}
		if trimmed, ofTool := strings.CutPrefix(name, "."); ofTool {
			input[trimmed] = value
		} else {
			payload[name] = value
		}
	}
	data, err := json.Marshal(payload)
	ts.Check(err)
	file := filepath.Join(ts.Getenv("TMPDIR"), "payload.json")
	ts.Check(os.WriteFile(file, append(data, '\n'), 0o600))
	ts.Check(ts.Exec("sh", append([]string{"-c", `exec hookmux "$@" <"$0"`, file}, append(argv, args[0])...)...))
}
