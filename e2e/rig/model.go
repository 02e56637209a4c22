package rig

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/goccy/go-json"
	"github.com/tidwall/gjson"
)

// Reply is one message of the scripted model. Append replies to get one with several blocks.
type Reply []block

type block struct {
	text, tool string
	input      Input
}

// Input is a tool's arguments.
type Input map[string]any

// Say is a reply that ends the turn.
func Say(text string) Reply { return Reply{{text: text}} }

// Call is a reply that uses a tool.
func Call(tool string, input Input) Reply { return Reply{{tool: tool, input: input}} }

// Bash is a reply that runs a command.
func Bash(command string) Reply { return Call("Bash", Input{"command": command}) }

// Read is a reply that reads a file.
func Read(path string) Reply { return Call("Read", Input{"file_path": path}) }

// Write is a reply that writes a file. The client wants an existing one read first.
func Write(path, content string) Reply {
	return Call("Write", Input{"file_path": path, "content": content})
}

// Edit is a reply that replaces text in a file that was read.
func Edit(path, from, to string) Reply {
	return Call("Edit", Input{"file_path": path, "old_string": from, "new_string": to})
}

// object is a JSON object of the Messages API or of the client's protocol.
type object map[string]any

// model is a Messages API that plays a scenario's replies and records what it is asked.
type model struct {
	scenario Scenario
	mutex    sync.Mutex
	requests map[string][]Request // by agent; the main thread is ""
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || r.URL.Path != "/v1/messages" {
		http.NotFound(w, r)
		return
	}
	request := Request{Time: time.Now(), Body: string(body)}
	stream(w, gjson.Get(request.Body, "model").Str, m.next(request))
}

func (m *model) next(request Request) Reply {
	if !gjson.Get(request.Body, "tools.0").Exists() {
		return Say("ok") // the client's own errands, such as a title
	}
	agent, replies := "", m.scenario.Replies
	for prompt, theirs := range m.scenario.Agents {
		if strings.Contains(flatten(gjson.Get(request.Body, "messages.0")), prompt) {
			agent, replies = prompt, theirs
		}
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	asked := len(m.requests[agent])
	m.requests[agent] = append(m.requests[agent], request)
	if asked < len(replies) {
		return replies[asked]
	}
	return Say("ok")
}

func stream(w http.ResponseWriter, name string, reply Reply) {
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(kind string, event object) {
		event["type"] = kind
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, encode(event))
	}
	id := time.Now().UnixNano() // ids must not repeat in a resumed session
	send("message_start", object{"message": object{
		"id": fmt.Sprint("msg_", id), "type": "message", "role": "assistant", "model": name,
		"content": []object{}, "usage": object{"input_tokens": 100, "output_tokens": 1},
	}})
	stop := "end_turn"
	for i, b := range reply {
		start, delta := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": b.text}
		if b.tool != "" {
			stop = "tool_use"
			start = object{"type": "tool_use", "id": fmt.Sprintf("toolu_%d_%d", id, i), "name": b.tool, "input": object{}}
			delta = object{"type": "input_json_delta", "partial_json": encode(b.input)}
		}
		send("content_block_start", object{"index": i, "content_block": start})
		send("content_block_delta", object{"index": i, "delta": delta})
		send("content_block_stop", object{"index": i})
	}
	send("message_delta", object{"delta": object{"stop_reason": stop}, "usage": object{"output_tokens": 10}})
	send("message_stop", object{})
}

func encode(value map[string]any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // a scenario with an input that is not JSON
	}
	return string(data)
}
