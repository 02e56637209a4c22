//go:build unix

package rig

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strings"

	"github.com/tidwall/gjson"
)

// geminiSettings are those of a user who has logged in with a key, and wants nothing
// sent or fetched.
const geminiSettings = `{
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
  "privacy": {"usageStatisticsEnabled": false}
}
`

// gemini drives the Gemini CLI, which speaks the Gemini API.
type gemini struct{}

func (gemini) variable() string { return "HOOKMUX_GEMINI" }

func (gemini) play(l *launcher, scenario Scenario, s *Session) error {
	const settings = ".gemini/settings.json"
	if _, err := os.Stat(l.project.Home + "/" + settings); errors.Is(err, fs.ErrNotExist) {
		if err := l.project.writeHome(settings, geminiSettings); err != nil {
			return err
		}
	}
	l.env = []string{
		"GOOGLE_GEMINI_BASE_URL=" + l.url, "GEMINI_API_KEY=made-up-key",
		"GEMINI_MODEL=gemini-2.5-flash", // or it asks a model which one to use
		"GEMINI_CLI_NO_RELAUNCH=1",      // or it starts twice, for a larger heap
	}
	for _, prompt := range scenario.Prompts {
		// Without a terminal, no other mode has tools that run or write anything. Hooks can still refuse.
		args := []string{"--approval-mode=yolo", "--output-format=stream-json", "--prompt=" + prompt}
		if s.ID != "" {
			args = append(args, "--resume", s.ID)
		}
		if err := s.runTurn(l.command(append(args, scenario.Args...)...), "session_id"); err != nil {
			return err
		}
	}
	return nil
}

// serve tells the conversation from the client's own errands by its being streamed.
func (gemini) serve(w http.ResponseWriter, r *http.Request, body string, next func() Reply) {
	_, method, _ := strings.Cut(r.URL.Path, ":")
	switch {
	case method == "streamGenerateContent":
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, "data: %s\n\n", geminiResponse(next()))
	case method == "countTokens":
		fmt.Fprint(w, `{"totalTokens": 100}`)
	case gjson.Get(body, "generationConfig.responseMimeType").Str == "application/json":
		fmt.Fprint(w, geminiResponse(Say("{}")))
	default:
		fmt.Fprint(w, geminiResponse(Say("ok")))
	}
}

func geminiResponse(reply Reply) string {
	var parts []object
	for _, b := range reply {
		if b.tool == "" {
			parts = append(parts, object{"text": b.text})
			continue
		}
		call := inGemini(b)
		parts = append(parts, object{"functionCall": object{"name": call.tool, "args": call.input}})
	}
	return encode(object{
		"candidates": []object{
			{"content": object{"role": "model", "parts": parts}, "finishReason": "STOP"},
		},
		"usageMetadata": object{
			"promptTokenCount": 100, "candidatesTokenCount": 10, "totalTokenCount": 110,
		},
	})
}

// inGemini translates a call.
func inGemini(b block) block {
	switch b.tool {
	case "Bash":
		b.tool = "run_shell_command"
	case "Read":
		b.tool = "read_file"
	case "Write":
		b.tool = "write_file"
	case "Edit":
		b.tool = "replace"
		b.input = Input{
			"file_path":  b.arg("file_path"),
			"old_string": b.arg("old_string"), "new_string": b.arg("new_string"),
			"instruction": "Replace the text.",
		}
	}
	return b
}

func (gemini) conversation(body string) (messages []message) {
	for _, content := range gjson.Get(body, "contents").Array() {
		for _, part := range content.Get("parts").Array() {
			result := part.Get("functionResponse.response")
			text := flatten(part.Get("text"), result.Get("output"), result.Get("error"))
			messages = append(messages, message{byModel: content.Get("role").Str == "model", text: text})
		}
	}
	return messages
}
