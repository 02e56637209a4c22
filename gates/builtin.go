package gates

import "embed"

// Builtin holds the gates that `use` switches on, as builtin/ID.yaml.
//
//go:embed builtin/*.yaml
var Builtin embed.FS
