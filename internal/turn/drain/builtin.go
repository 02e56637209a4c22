package drain

import "embed"

// Builtin holds the ready-made entries that `use` switches on, as builtin/ID.yaml.
//
//go:embed builtin/*.yaml
var Builtin embed.FS
