package explain

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/rules/yamldoc"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

// Argument returns the payload in the file that arg names, or else arg itself.
func Argument(arg string) (string, error) {
	contents, err := disk.Read(arg, event.MaxPayload)
	switch named := strings.HasSuffix(arg, ".json") && !strings.ContainsAny(arg, " \t\n"); {
	case err == nil && isPayload(yamldoc.Clean(contents)):
		return contents, nil
	case err == nil && named:
		return "", fmt.Errorf("%s does not hold a JSON object; give a hook's payload, or a command", arg)
	case named:
		return "", err
	}
	return arg, nil
}

// isPayload tells JSON from a shell line that starts with a brace.
func isPayload(input string) bool {
	rest, ok := strings.CutPrefix(strings.TrimSpace(input), "{")
	return ok && strings.IndexAny(strings.TrimSpace(rest), `"}`) == 0
}

// Call returns the payload of a tool's call. The input is a JSON object, or else what the
// call is about: its command, path, address or skill.
func Call(h host.Host, tool, input, on, cwd string) (string, error) {
	sketch := event.Sketch{Event: on, Cwd: cwd, Tool: tool}
	input = strings.TrimSuffix(yamldoc.Clean(input), "\n")
	usual := host.Default().Table().Own(tool)
	own := h.Table().Own(tool)
	switch label := cmp.Or(own.Label, usual.Label); {
	case isPayload(input):
		sketch.Input = input
	case own.Class == event.Shell:
		sketch.Command = input
	case label != "":
		sketch.Input = event.SetField("{}", label, event.Quote(input))
	case own.Path != "" || usual.Path != "" || own.Class != event.Other:
		sketch.Path = input
	default:
		return "", fmt.Errorf(`give the input of %s as a JSON object, such as '{"name": "value"}'`, tool)
	}
	if kind, _ := event.Lookup(on); !kind.Is(event.HasTool) {
		return "", fmt.Errorf("%s is no event of a tool; leave out --on or --tool", on)
	}
	return h.Payload(&sketch, cwd), nil
}

// Read makes an event of a host's payload. Other input is the command, prompt or reply
// of the event on, which happens in cwd.
func Read(h host.Host, input, on, cwd string) (*event.Event, error) {
	input = strings.TrimSuffix(yamldoc.Clean(input), "\n")
	if strings.TrimSpace(input) == "" {
		return nil, errors.New("there is nothing to explain; " +
			"give a command, a payload file, or a payload on stdin")
	}
	payload := isPayload(input)
	if !payload {
		sketch := event.Sketch{Event: on, Cwd: cwd, Tool: event.Bash, Command: input, Prompt: input}
		if kind, _ := event.Lookup(on); kind.Is(event.HasReply) {
			sketch.Reply = input
		}
		input = h.Payload(&sketch, cwd)
	}
	e, err := h.Parse(input, paths.Home())
	if err != nil {
		return nil, err
	}
	if _, known := event.Lookup(e.Name); !known {
		var events []string
		for i := range event.Kinds {
			events = append(events, event.Kinds[i].Name)
		}
		return nil, fmt.Errorf("unknown event %q; %s", e.Name, text.Hint(e.Name, events))
	}
	if !payload && !e.Is(event.HasTool|event.HasPrompt|event.HasReply) {
		return nil, fmt.Errorf("%s has no command, prompt or reply; give its payload as JSON", e.Name)
	}
	return e, nil
}
