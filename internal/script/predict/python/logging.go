package python

import (
	"slices"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// logger is followed for as long as its level drops every message.
type logger struct {
	name       string // empty for the root
	level      int    // 0 if it is inherited
	configured bool   // it has a handler
}

func (*logger) typeName() string { return "Logger" }

func loggingLevel(name string) value {
	if i := slices.Index([]string{"DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"}, name); i >= 0 {
		return integer(10 * (i + 1))
	}
	return nil
}

func (l *logger) setLevel(level value) {
	if name, ok := level.(str); ok {
		level = or(loggingLevel(string(name)), level)
	}
	l.level = int(as[integer](level))
}

func (m *machine) logger(name string) *logger {
	if m.loggers == nil {
		m.loggers = map[string]*logger{"": {level: toInt(loggingLevel("WARNING"))}}
	}
	if name == "root" {
		name = ""
	}
	if m.loggers[name] == nil {
		m.loggers[name] = &logger{name: name}
	}
	return m.loggers[name]
}

func (m *machine) callLogging(function string, c *call) value {
	root := m.logger("")
	switch function {
	case "getLogger":
		c.arity(0, 1)
		return m.logger(text(or(c.args[0], str(""))))
	case "basicConfig":
		m.mutate()
		if c.peek("filename") != nil {
			process.Writes.GiveUp("")
		}
		format := text(or(c.option("format"), str("%(message)s")))
		text(or(c.option("datefmt"), str("")))
		as[*file](or(c.option("stream"), m.standardFile("stderr"))).requireOpen()
		level := c.option("level")
		if c.arity(0, 0); !strings.Contains(format, "%(message)s") {
			c.unmodelled()
		}
		if level != nil && !root.configured {
			root.setLevel(level)
		}
		root.configured = true
		return none
	case "debug", "info":
		m.mutate()
		root.configured = true
		c.name = function
		return m.loggerMethod(root, c)
	}
	return c.unmodelled()
}

func (m *machine) loggerMethod(l *logger, c *call) value {
	if c.name == "setLevel" {
		m.mutate()
		l.setLevel(c.only())
		return none
	}
	if !lex.Listed(c.name, "debug info warning error critical") {
		c.unmodelled()
	}
	c.arity(1, len(c.args))
	threshold := l.level
	for name := l.name; threshold == 0 && name != ""; {
		name = name[:max(strings.LastIndexByte(name, '.'), 0)]
		threshold = m.logger(name).level
	}
	if toInt(loggingLevel(strings.ToUpper(c.name))) >= threshold || strings.Contains(l.name, "..") {
		process.GiveUp("logs a message")
	}
	return none
}
