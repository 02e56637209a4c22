package allow

import (
	"errors"

	"hookmux/internal/rules/yamledit"
	"hookmux/internal/text"
)

const comment = "# Written by `hookmux allow --always`. Delete this item to take it back."

// exemption is an item of a rule's exempt.
type exemption struct {
	When   when   `yaml:"when"`
	Reason string `yaml:"reason"`
}

// withExemption returns a rule file in which the rule with an id has one more exemption:
// where the file defines or uses the rule, or else in a new item of use.
func withExemption(file, id string, e exemption) (string, error) {
	file = text.Decode(file)
	item, err := yamledit.Encode([]exemption{e})
	if err != nil {
		return "", err
	}
	item = comment + "\n" + item
	for _, section := range [...]string{"gates", "scripts", "use"} {
		edited, err := yamledit.AppendBelow(file, section, id, "exempt", item)
		if !errors.Is(err, yamledit.ErrNoItem) {
			return edited, err
		}
	}
	name, err := yamledit.Encode([]string{id})
	if err != nil {
		return "", err
	}
	if file, err = yamledit.Append(file, "use", name); err != nil {
		return "", err
	}
	return yamledit.AppendBelow(file, "use", id, "exempt", item)
}
