package tasks

import (
	"path"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/text"
)

// expression reads just's tokens, and works out their value as it goes.
type expression struct {
	*justfile
	rest   string
	locals map[string]string
}

func (j *justfile) evaluate(source string, locals map[string]string) string {
	return (&expression{justfile: j, rest: source, locals: locals}).sum()
}

func (j *justfile) variable(name string) string {
	value, known := j.values[name]
	if source, assigned := j.assignments[name]; !known {
		j.values[name] = command.Unknown // in case it is defined by itself
		if assigned {
			j.values[name] = j.evaluate(source, nil)
		}
		value = j.values[name]
	}
	return value
}

// more skips blanks, and reports whether anything but a comment is left.
func (e *expression) more() bool {
	e.rest = strings.TrimLeft(e.rest, " \t\n\\")
	return e.rest != "" && e.rest[0] != '#'
}

func (e *expression) take(symbol string) (found bool) {
	e.more()
	e.rest, found = strings.CutPrefix(e.rest, symbol)
	return found
}

// token takes a name, a string with its quotes, or else one byte.
func (e *expression) token() string {
	if !e.more() {
		return ""
	}
	inName := func(r rune) bool { return command.InName(r) || r == '-' }
	end := max(len(e.rest)-len(strings.TrimLeftFunc(e.rest, inName)), 1)
	if quote := e.rest[0]; strings.IndexByte("\"'`", quote) >= 0 {
		for ; end < len(e.rest) && e.rest[end] != quote; end++ {
			if quote == '"' && e.rest[end] == '\\' {
				end++
			}
		}
		end = min(end+1, len(e.rest))
	}
	token := e.rest[:end]
	e.rest = e.rest[end:]
	return token
}

// skipValue takes one value without working it out, and returns its text.
func (e *expression) skipValue() string {
	start := e.rest
	if !strings.HasPrefix(e.rest, "(") {
		e.token()
	}
	if inside, bracketed := strings.CutPrefix(e.rest, "("); bracketed {
		e.rest = inside[indexOutside(inside, ")")+1:]
	}
	return start[:len(start)-len(e.rest)]
}

// sum works out values that + and / join.
func (e *expression) sum() string {
	e.Descend()
	defer e.Ascend()
	value := ""
	if !strings.HasPrefix(strings.TrimSpace(e.rest), "/") {
		value = e.value()
	}
	for {
		e.Spend(command.WordCost + len(value))
		switch {
		case e.take("+"):
			value += e.value()
		case e.take("/"):
			value += "/" + e.value()
		default:
			return value
		}
	}
}

func (e *expression) value() string {
	switch token := e.token(); {
	case token == "" || token[0] == '`':
		return command.Unknown
	case token[0] == '\'':
		return strings.Trim(token, "'")
	case token[0] == '"':
		return command.Unescape(strings.TrimSuffix(token[1:], `"`))
	case token == "(":
		defer e.take(")")
		return e.sum()
	case token == "if":
		return e.conditional()
	case strings.HasPrefix(e.rest, "("):
		var args []string
		for e.take("("); e.more() && !e.take(")"); e.take(",") {
			args = append(args, e.sum())
		}
		return e.call(token, append(args, command.Unknown, command.Unknown))
	default:
		if value, isLocal := e.locals[token]; isLocal {
			return value
		}
		return e.variable(token)
	}
}

func (e *expression) conditional() string {
	branch := func() string {
		if e.take("{") {
			defer e.take("}")
		}
		return e.sum()
	}
	left := e.sum()
	operator := e.token() + e.token()
	holds := command.Compare(left, operator, e.sum())
	then := branch()
	e.take("else")
	switch otherwise := branch(); holds {
	case command.Succeeds:
		return then
	case command.Fails:
		return otherwise
	}
	return command.Unknown
}

func (e *expression) call(function string, args []string) string {
	switch strings.Replace(function, "_directory", "_dir", 1) {
	case "justfile_dir", "source_dir":
		return path.Dir(e.file)
	case "justfile":
		return e.file
	case "invocation_dir":
		return e.Dir
	case "home_dir":
		return e.Scalar("HOME")
	case "just_executable":
		return "just"
	case "quote":
		return text.Quote(args[0])
	case "join":
		return strings.Join(args[:len(args)-2], "/")
	case "env", "env_var", "env_var_or_default":
		if values, set := e.Variable(args[0]); set {
			return e.Concat(values).Text
		}
		return args[1]
	}
	return command.Unknown
}
