//go:build unix

package rig

import (
	"fmt"
	"net/http"
	"strconv"
	"sync/atomic"

	"github.com/tidwall/gjson"
)

// chat serves the Chat Completions API to a client.
type chat struct {
	translate func(block) block // a call into one of the client's own tools
}

// chatCalls numbers the calls, whose ids must not repeat in a resumed session.
var chatCalls atomic.Int64

// serve tells the conversation from the client's own errands by its having tools.
func (c chat) serve(w http.ResponseWriter, _ *http.Request, body string, next func() Reply) {
	reply := Say("ok")
	if gjson.Get(body, "tools.0").Exists() {
		reply = next()
	}
	choice := object{"index": 0, "finish_reason": "stop"}
	said := object{"role": "assistant", "content": ""}
	var calls []object
	for _, b := range reply {
		if b.tool == "" {
			said["content"] = b.text
			continue
		}
		calls = append(calls, chatCall(c.translate(b), len(calls)))
		said["tool_calls"] = calls
		choice["finish_reason"] = "tool_calls"
	}
	response := object{
		"id": "chat", "model": gjson.Get(body, "model").Str, "choices": []object{choice},
		"usage": object{"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110},
	}
	if !gjson.Get(body, "stream").Bool() {
		choice["message"] = said
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, encode(response))
		return
	}
	choice["delta"] = said
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "data: %s\n\ndata: [DONE]\n\n", encode(response))
}

func chatCall(b block, index int) object {
	call := object{"index": index, "id": "call_" + strconv.FormatInt(chatCalls.Add(1), 10)}
	if b.input == nil { // it takes free text
		call["type"] = "custom"
		call["custom"] = object{"name": b.tool, "input": b.text}
		return call
	}
	call["type"] = "function"
	call["function"] = object{"name": b.tool, "arguments": encode(b.input)}
	return call
}

func (chat) conversation(body string) (messages []message) {
	for _, m := range gjson.Get(body, "messages").Array() {
		if role := m.Get("role").Str; role != "system" || messages != nil {
			messages = append(messages, message{byModel: role == "assistant", text: flatten(m.Get("content"))})
		}
	}
	return messages
}
