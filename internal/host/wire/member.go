package wire

import (
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
)

// How rules name the members of a file tool's input under every host.
const (
	inputPrefix = "tool_input."

	PathMember    = inputPrefix + "file_path"
	ContentMember = inputPrefix + "content"
	OldMember     = inputPrefix + "old_string"
	NewMember     = inputPrefix + "new_string"
)

// Synonym is a host's name for a member of a tool's input that rules know by another.
type Synonym struct{ Usual, Own string }

// Member implements event.Details.
func (p *Payload) Member(path, file string) (value string, ok bool) {
	if p.Patch != nil && (path == OldMember || path == NewMember || path == ContentMember) {
		return p.patchMember(path, file), true
	}
	result := p.Get(strings.ReplaceAll(gjson.Escape(path), `\.`, ".")) // only the dots are syntax
	switch name, ofInput := strings.CutPrefix(path, inputPrefix); {
	case result.Exists() || !ofInput:
	case path == PathMember && p.OnFile():
		return file, true
	case path != PathMember:
		result = p.Usual(gjson.Escape(name))
	}
	return result.String(), result.Exists()
}

// OnFile reports whether the call is of a tool that reads or changes a file that it names.
func (p *Payload) OnFile() bool { return p.Event.Class == event.Read || p.Event.Class == event.Write }

// Usual returns a member of the tool's input by its usual name, or else by the
// host's. A tool that the host's table lacks has names of its own.
func (p *Payload) Usual(name string) gjson.Result {
	value := p.Arg(name)
	for _, synonym := range p.synonyms {
		if synonym.Usual == name && !value.Exists() {
			value = p.Arg(synonym.Own)
		}
	}
	return value
}

// InputName implements event.Details.
func (p *Payload) InputName(usual string) string {
	for _, synonym := range p.synonyms {
		if synonym.Usual == usual && !p.Arg(usual).Exists() && p.Arg(synonym.Own).Exists() {
			return synonym.Own
		}
	}
	return usual
}

// ToolField is the path of the tool's name in every host's payload.
const ToolField = "tool_name"
