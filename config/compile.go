// Package config turns YAML into a validated rule set, and keeps it compiled
// between calls.
package config

import (
	"errors"

	"hookmux/internal/rule"
)

// MaxSize is the limit on one rule file, in bytes.
const MaxSize = 1 << 20

// File is the text of a rule file.
type File struct {
	Name  string `json:"name"` // as errors show it
	Text  string `json:"text"`
	Local bool   `json:"local,omitempty"` // hookmux.local.yaml
}

// Compile validates rule files and merges them in order. It leaves Set.Hash
// empty. Each line of an error reads file:line:col: cause; next step.
func Compile(files ...File) (*rule.Set, error) { return nil, errors.ErrUnsupported }
