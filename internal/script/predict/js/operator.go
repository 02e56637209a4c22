package js

import (
	"math"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
	syntax "hookmux/internal/syntax/js"
)

func logical(operator string) bool {
	return operator == "&&" || operator == "||" || operator == "??"
}

// settles reports whether the left operand of a logical operator is its result.
func settles(operator string, left value) bool {
	if operator == "??" {
		return !nullish(left)
	}
	return truthy(left) == (operator == "||")
}

func (e *env) unary(n *syntax.Node) value {
	switch {
	case n.Text == "delete" && n.X.Kind == syntax.Member:
		target := e.locate(n.X)
		e.remove(target.owner, target.name)
		return boolean(true)
	case n.Text == "delete":
		process.Unmodelled("this delete")
	case n.Text == "typeof" && n.X.Kind == syntax.Name:
		if owner, _ := e.lookup(n.X.Text); owner == nil && e.surelyUndefined(n.X.Text) {
			return str("undefined")
		}
	}
	operand := e.eval(n.X)
	switch n.Text {
	case "!":
		return boolean(!truthy(operand))
	case "typeof":
		return str(typeOf(operand))
	case "+":
		return num(e.toNumber(operand))
	case "-":
		return num(-e.toNumber(operand))
	case "~":
		return num(^toInt32(e.toNumber(operand)))
	}
	return nil
}

func (m *machine) binary(operator string, a, b value) value {
	if s, is := a.(str); is {
		m.Spend(len(s) / 16)
	}
	switch operator {
	case "===", "!==":
		return boolean(identical(a, b) == (operator == "==="))
	case "==", "!=":
		return boolean(m.equal(a, b) == (operator == "=="))
	case "<", ">", "<=", ">=":
		return boolean(m.ordered(operator, m.primitive(a), m.primitive(b)))
	case "in":
		return boolean(m.has(b, m.toString(a)))
	case "instanceof":
		return boolean(m.instanceOf(a, b))
	}
	a, b = m.primitive(a), m.primitive(b)
	switch {
	case operator == "+" && (typeOf(a) == "string" || typeOf(b) == "string"):
		return m.concat(a, b)
	case a == someNumber, b == someNumber:
		return someNumber
	}
	return num(arithmetic(operator, m.toNumber(a), m.toNumber(b)))
}

func arithmetic(operator string, a, b float64) float64 {
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	case "%":
		return math.Mod(a, b)
	case "**":
		return power(a, b)
	}
	x, y := toInt32(a), toInt32(b)
	switch operator {
	case "&":
		return float64(x & y)
	case "|":
		return float64(x | y)
	case "^":
		return float64(x ^ y)
	case "<<":
		return float64(x << (y & 31))
	case ">>":
		return float64(x >> (y & 31))
	}
	return float64(uint32(x) >> (y & 31))
}

// equal is ==.
func (m *machine) equal(a, b value) bool {
	switch {
	case nullish(a), nullish(b):
		return nullish(a) && nullish(b)
	case typeOf(a) == typeOf(b), !isPrimitive(a) && !isPrimitive(b):
		return identical(a, b)
	case !isPrimitive(a), !isPrimitive(b):
		return m.equal(m.primitive(a), m.primitive(b))
	}
	return m.toNumber(a) == m.toNumber(b)
}

func (m *machine) ordered(operator string, a, b value) bool {
	var x, y float64
	if typeOf(a) == "string" && typeOf(b) == "string" {
		x = float64(m.compare(exactString(a), exactString(b)))
	} else {
		x, y = m.toNumber(a), m.toNumber(b)
	}
	switch operator {
	case "<":
		return x < y
	case ">":
		return x > y
	case "<=":
		return x <= y
	}
	return x >= y
}

func (m *machine) instanceOf(v, constructor value) bool {
	function := m.object(constructor, functionClass)
	o, isObject := known(v).(*object)
	if !function.isHost() || function.own("captureStackTrace") != nil {
		prototype := m.prototypeOf(function)
		for ; isObject && o != nil; o = o.proto {
			if o.proto == prototype {
				return true
			}
		}
		return false
	}
	for c, name := range [...]string{
		arrayClass: "Array", regexpClass: "RegExp", setClass: "Set", mapClass: "Map",
		promiseClass: "Promise", bufferClass: "Buffer", dateClass: "Date",
	} {
		if name == function.host.name {
			return isObject && o.class == class(c)
		}
	}
	if !isPrimitive(v) || !lex.Listed(function.host.name, "Object String Number Boolean") {
		process.Unmodelled("instanceof", function.host.name)
	}
	return false
}
