package script

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/goccy/go-json"
	"github.com/tidwall/pretty"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// Payload is an event that was saved to a file.
type Payload struct {
	*event.Event
	From string // the file, and which of its payloads if it has several
}

// ReadPayloads reads files that hold one payload or several in a row, and the
// .json and .jsonl files of folders. Each becomes the one line that the host sends.
func ReadPayloads(h host.Host, sources []string) (payloads []Payload, err error) {
	for _, path := range sources {
		files := []string{path}
		if entries, err := os.ReadDir(path); err == nil {
			files = nil
			for _, entry := range entries {
				if slices.Contains([]string{".json", ".jsonl"}, paths.Ext(entry.Name())) {
					files = append(files, paths.Join(path, entry.Name()))
				}
			}
			if files == nil {
				return nil, fmt.Errorf("%s has no .json or .jsonl file; save what a hook gets on stdin there", path)
			}
		}
		for _, file := range files {
			found, err := readPayloads(h, file)
			if err != nil {
				return nil, err
			}
			payloads = append(payloads, found...)
		}
	}
	return payloads, nil
}

func readPayloads(h host.Host, file string) (payloads []Payload, err error) {
	contents, err := disk.Read(file, event.MaxPayload)
	if err != nil {
		return nil, err
	}
	if event.TooDeep(contents) {
		return nil, fmt.Errorf("%s nests deeper than %d levels", file, event.MaxNesting)
	}
	decoder := json.NewDecoder(strings.NewReader(strings.TrimPrefix(contents, "\uFEFF")))
	for {
		var raw json.RawMessage
		p := Payload{From: file}
		if len(payloads) > 0 {
			p.From = fmt.Sprintf("%s, payload %d", file, len(payloads)+1)
		}
		err := decoder.Decode(&raw)
		if errors.Is(err, io.EOF) && payloads != nil {
			return payloads, nil
		}
		if err == nil || errors.Is(err, io.EOF) {
			p.Event, err = h.Parse(string(pretty.Ugly(raw))+"\n", "")
		}
		if err != nil {
			const hint = "a payload file holds what a hook gets on stdin, and transcripts go after verify --transcripts"
			return nil, fmt.Errorf("%s: %w; %s", p.From, err, hint)
		}
		payloads = append(payloads, p)
	}
}
