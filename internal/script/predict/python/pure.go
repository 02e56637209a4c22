package python

import "hookmux/internal/script/predict/lex"

// purePath is a pathlib.PurePosixPath, which does what a path does without the disk.
type purePath struct{ path }

func (purePath) typeName() string { return "pathlib.PurePosixPath" }

// purified returns a value as a pure path would have made it.
func purified(v value) value {
	switch v := v.(type) {
	case path:
		return purePath{v}
	case parents, unknown:
		unmodelled("this use of a pure path")
	}
	return v
}

func (m *machine) purePathMethod(p purePath, c *call) value {
	const pure = `joinpath relative_to is_relative_to with_name with_suffix match as_posix
		is_absolute`
	if !lex.Listed(c.name, pure) {
		unmodelled(p.typeName() + "." + c.name)
	}
	return purified(m.pathMethod(p.path, c))
}
