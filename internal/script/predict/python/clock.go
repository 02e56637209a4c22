package python

import (
	"strings"

	"hookmux/internal/script/predict/lex"
)

// The time is never known. These functions only work out which operations on it cannot fail.

func (m *machine) callClock(c *call) value {
	switch c.name {
	case "datetime.datetime.now":
		if c.signature(0, "tz"); c.args[0] == nil || c.args[0] == unknown("timezone") {
			return unknown("datetime")
		}
	case "datetime.timedelta":
		for _, unit := range [...]string{"days", "hours", "minutes", "seconds"} {
			if n := toInt(or(c.option(unit), integer(0))); n < -1e5 || n > 1e5 {
				c.unmodelled()
			}
		}
		c.arity(0, 0)
		return unknown("timedelta")
	case "time.strftime":
		return unknownMethod("date", &call{"strftime", c.args, c.keywords})
	}
	switch c.arity(0, 0); c.name {
	case "time.time", "time.monotonic", "time.perf_counter":
		return unknown("float")
	case "datetime.date.today":
		return unknown("date")
	case "datetime.datetime.utcnow":
		if m.python.Minor < 12 { // which warns
			return unknown("datetime")
		}
	}
	return c.unmodelled()
}

func unknownMethod(of unknown, c *call) value {
	switch method := string(of) + "." + c.name; method {
	case "datetime.strftime", "date.strftime":
		if format := text(c.only()); lex.ASCII(format) && !strings.Contains(format, "\x00") {
			return unknown("str")
		}
	case "datetime.isoformat", "date.isoformat", "str.strip", "str.lower":
		timespec := c.option("timespec")
		if timespec == nil || (of == "datetime" && timespec == str("seconds")) {
			c.arity(0, 0)
			return unknown("str")
		}
	case "datetime.timestamp":
		c.arity(0, 0)
		return unknown("float")
	}
	c.refuseEffect("pathlib." + string(of) + "." + c.name)
	unmodelled(c.name + " on " + of.typeName())
	return nil
}

func operateOnUnknown(op string, a unknown, b value) value {
	numeric := b == unknown("float") || is[integer](b) || is[float](b)
	switch {
	case a == "float" && numeric && (op == "+" || op == "-" || (op == "*" && b == integer(1000))),
		a == "str" && op == "+" && (is[str](b) || b == a),
		a == "Path" && op == "/" && is[str](b):
		return a
	}
	unmodelled(op + " on " + a.typeName())
	return nil
}
