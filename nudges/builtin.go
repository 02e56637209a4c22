package nudges

import "embed"

// Builtin holds the nudges that `use` switches on, as builtin/ID.yaml.
//
//go:embed builtin/*.yaml
var Builtin embed.FS
