package js

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

func replace(c call, all bool) value {
	s := c.self()
	re := new(regexp)
	var found [][]int
	if o := as(c.arg(0), regexpClass); o == nil {
		found = c.occurrences(s, c.string(0), all)
	} else if re = o.regexp; all && !re.has('g') {
		c.throw("TypeError")
	} else {
		found = c.matches(o, s)
	}
	if typeOf(c.arg(1)) != "function" {
		c.stringOf(c.arg(1)) // which may fail even if nothing is found
	}
	var pieces []value
	end := 0
	for _, bounds := range found {
		groups := re.groups(s, bounds)
		var piece value
		if typeOf(c.arg(1)) == "function" {
			args := slices.Concat(groups, []value{num(c.measure(s).index(bounds[0])), str(s)})
			if named := re.named(groups); named != nil {
				args = append(args, named)
			}
			piece = c.stringOf(c.call(c.arg(1), nil, args...))
		} else {
			piece = c.substitute(c.string(1), groups)
		}
		pieces = append(pieces, str(s[end:bounds[0]]), piece)
		end = bounds[1]
	}
	return c.concat(append(pieces, str(s[end:]))...)
}

func (m *machine) occurrences(s, sought string, all bool) (found [][]int) {
	if sought == "" && all {
		process.Unmodelled("replaceAll of an empty string")
	}
	for from := 0; all || found == nil; {
		at := strings.Index(s[from:], sought)
		if at < 0 {
			break
		}
		m.Step()
		found = append(found, []int{from + at, from + at + len(sought)})
		from += at + len(sought)
	}
	return found
}

// substitute reads the $ signs of a replacement.
func (m *machine) substitute(replacement string, groups []value) value {
	var pieces []value
	for {
		plain, rest, found := strings.Cut(replacement, "$")
		pieces = append(pieces, str(plain))
		if !found {
			return m.concat(pieces...)
		}
		piece, size := value(str("$")), 1
		switch next := (rest + "  ")[:2]; {
		case next[0] == '$':
		case next[0] == '&':
			piece = groups[0]
		case strings.IndexByte("`'<", next[0]) >= 0, lex.Digit(next[0]) && lex.Digit(next[1]):
			process.Unmodelled("$"+next[:1], "in a replacement")
		case '1' <= next[0] && next[0] <= '9' && int(next[0]-'0') < len(groups):
			if piece = groups[next[0]-'0']; isUndefined(piece) {
				piece = str("")
			}
		default:
			size = 0
		}
		pieces = append(pieces, piece)
		replacement = rest[size:]
	}
}
