package config

import "hookmux/internal/scope"

// Files returns the text of a scope's rule files, in the order in which they are merged.
func Files(sc scope.Scope) ([]File, error) { return readFiles(sc) }
