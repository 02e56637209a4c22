//go:build unix

package rig

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/goccy/go-json"
)

// object is a JSON object of a model's API or of a client's protocol.
type object map[string]any

// model plays a scenario's replies and records what it is asked.
type model struct {
	driver   driver
	scenario Scenario
	mutex    sync.Mutex
	requests map[string][]Request // by agent; the main thread is ""
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	request := Request{Time: time.Now(), Body: string(body), driver: m.driver}
	m.driver.serve(w, r, request.Body, func() Reply { return m.next(request) })
}

func (m *model) next(request Request) Reply {
	agent, replies := "", m.scenario.Replies
	for prompt, theirs := range m.scenario.Agents {
		if strings.Contains(m.driver.conversation(request.Body)[0].text, prompt) {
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

// send writes one server-sent event.
func send(w http.ResponseWriter, kind string, event object) {
	event["type"] = kind
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, encode(event))
}

func encode(value map[string]any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // a scenario with an input that is not JSON
	}
	return string(data)
}
