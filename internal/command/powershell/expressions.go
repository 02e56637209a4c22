package powershell

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/command"
)

func (r *reader) expression(n *node) (out values) {
	switch n.kind {
	case literal, bareword:
		return one(n.text)
	case interpolated:
		for _, part := range n.kids {
			out = append(out, r.join(r.value(part), " "))
		}
		r.last = nil
		return values{r.join(out, "")}
	case variable:
		return r.variable(n.text)
	case array:
		for _, kid := range n.kids {
			out = append(out, r.eval(kid)...)
		}
		return out
	case hashtable:
		table := &object{}
		for pair := range slices.Chunk(n.kids, 2) {
			r.put(table, r.text(r.value(pair[0])), r.value(pair[1]))
		}
		return r.keep(table)
	case scriptBlock:
		return r.keep(&object{block: n})
	case typeName:
		return nil
	case cast:
		if command.Listed("bool void", n.text) {
			r.unseen(func() { out = r.value(n.kids[0]) })
			return r.cast(n.text, out)
		}
		return r.cast(n.text, r.eval(n.kids[0]))
	case unary:
		return r.unary(n)
	case binary:
		return r.binary(n)
	case access:
		return r.access(n.kids)
	}
	return r.unknown()
}

func (r *reader) cast(to string, v values) values {
	switch shortType(to) {
	case "void":
		r.silence()
		return nil
	case "char":
		if code, err := strconv.ParseInt(r.text(v), 0, 21); err == nil {
			return one(string(rune(code)))
		}
	case "bool":
		r.silence()
	}
	return v
}

func (r *reader) unary(n *node) values {
	var v values
	r.unseen(func() { v = r.value(n.kids[0]) })
	switch n.text {
	case ",":
		return v
	case "-join":
		return values{r.join(v, "")}
	case "-split":
		return r.split(v, strings.Fields)
	case "!", "-not":
		r.silence()
		if holds, known := truth(v); known {
			return boolean(!holds)
		}
	case "-":
		return one("-" + r.text(v))
	case "++", "--":
		r.assign(n.kids[0], one(command.SomeName), false)
		return nil
	}
	return one(command.SomeName)
}

func (r *reader) binary(n *node) values {
	expanded := len(r.expanded)
	start := len(r.Commands)
	left := r.value(n.kids[0])
	isArray := r.isArray(n.kids[0])
	printer := r.last
	printsLines := printer != nil && isOutput(n.kids[0]) && areLines(r.Commands[start:])
	for i, op := range n.kids[1:] {
		right := r.value(op.kids[0])
		if i == 0 && printsLines && r.dropsValues(op.text, right) {
			left = r.like(r.Builtin("ForEach-Object", nil, nil), "cut -d= -f1")
			printer.PipesTo = r.last
			continue
		}
		if !command.Listed("+ -f -join ??", op.text) {
			r.expanded = r.expanded[:expanded]
		}
		if op.text == "+" {
			left = r.add(left, right, isArray)
		} else {
			left = r.operate(op.text, left, right)
		}
	}
	r.last = nil
	return left
}

// isOutput reports whether an expression is what one pipeline prints.
func isOutput(n *node) bool {
	for len(n.kids) == 1 && (n.kind == statements || n.kind == stage) {
		n = n.kids[0]
	}
	return n.kind == pipeline && n.kids[len(n.kids)-1].kind == call
}

// dropsValues reports whether an operator takes from each line all that follows its first =.
func (r *reader) dropsValues(op string, operands values) bool {
	if !command.Listed("-replace -ireplace -creplace", op) || len(operands) == 0 {
		return false
	}
	with := r.text(operands[1:])
	return operands[0].Text == "=.*" && !strings.Contains(with, "$") && !command.IsMarked(with)
}

func (r *reader) operate(op string, left, right values) values {
	switch op {
	case "-f":
		return values{r.format(left, right)}
	case "-join":
		return values{r.join(left, r.text(right))}
	case "-split":
		if separator := r.text(right[:min(1, len(right))]); regexp.QuoteMeta(separator) == separator {
			return r.split(left, func(text string) []string { return strings.Split(text, separator) })
		}
	case "-replace", "-ireplace", "-creplace":
		return r.replace(left, right)
	case "-as":
		return left
	case "?": // both sides of the colon count
		return right
	case ":":
		return slices.Concat(left, right)
	case "??":
		return r.coalesce(left, right)
	case "-", "*", "/", "%", "..":
		return one(command.SomeName)
	case "-and", "-or":
		x, knowsX := truth(left)
		y, knowsY := truth(right)
		if decides := op == "-or"; (knowsX && x == decides) || (knowsY && y == decides) {
			return boolean(decides)
		} else if knowsX && knowsY {
			return boolean(!decides)
		}
	case "-eq", "-ne":
		if x, y := r.text(left), r.text(right); len(left) < 2 && !command.IsMarked(x+y) {
			return boolean(strings.EqualFold(x, y) == (op == "-eq"))
		}
	}
	return r.unknown(left, right)
}

func (r *reader) add(left, right values, isArray bool) values {
	r.Spend((len(left) + len(right)) * command.WordCost)
	if isArray || len(left) != 1 {
		return slices.Concat(left, right)
	}
	if _, err := strconv.Atoi(left[0].Text); err == nil {
		return one(command.SomeName)
	}
	return values{r.join(values{left[0], r.join(right, " ")}, "")}
}

// coalesce is ??. As with ${NAME:-default} in bash, what is unknown is taken to be unset.
func (r *reader) coalesce(left, right values) values {
	if len(left) == 0 || r.text(left) == command.Unknown {
		return right
	}
	return left
}

func (r *reader) split(v values, cut func(string) []string) (parts values) {
	for _, w := range r.plain(v) {
		for _, text := range cut(w.Text) {
			r.Spend(command.WordCost)
			parts = append(parts, w.With(text))
		}
	}
	return parts
}

// format is -f. An argument with a format of its own is a number or a date.
func (r *reader) format(template, arguments values) command.Field {
	var parts values
	for rest := r.text(template); rest != ""; {
		text, item, found := strings.Cut(rest, "{")
		parts = append(parts, command.Field{Text: text})
		if item, rest, _ = strings.Cut(item, "}"); !found {
			break
		}
		if at, err := strconv.Atoi(item); err == nil && 0 <= at && at < len(arguments) {
			parts = append(parts, arguments[at])
		} else {
			parts = append(parts, command.Field{Text: command.SomeName})
		}
	}
	return r.join(parts, "")
}

// replace is -replace, for a pattern that is plain text.
func (r *reader) replace(v, operands values) values {
	old := r.text(operands[:min(1, len(operands))])
	with := r.text(operands[min(1, len(operands)):])
	if old == `\\` {
		old = `\`
	} else if old == "" || regexp.QuoteMeta(old) != old || strings.Contains(with, "$") {
		return r.unknown(v)
	}
	return r.replaceText(v, old, with)
}

func (r *reader) replaceText(v values, old, with string) values {
	return r.each(v, func(text string) string {
		r.Spend(strings.Count(text, old) * len(with))
		return strings.ReplaceAll(text, old, with)
	})
}
