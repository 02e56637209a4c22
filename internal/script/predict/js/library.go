package js

import (
	"runtime"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// libraryHost describes one of Node's modules. Loading any of these has no effect.
// Each name that a host knows is exported by every Node from 18 on.
func libraryHost(name string) (h host, found bool) {
	switch name {
	case "fs":
		return host{methods: fsFunction, data: fsData, others: fsOthers}, true
	case "fs/promises":
		return host{methods: fsPromiseFunction, others: fsPromiseOthers}, true
	case "path":
		return host{methods: pathFunction, data: pathData, others: "format toNamespacedPath"}, true
	case "url":
		return host{methods: urlFunction, data: globalData("URL"), others: "parse format"}, true
	case "os":
		const others = "hostname userInfo type arch release cpus totalmem freemem uptime loadavg"
		return host{methods: osFunction, data: osData, others: others}, true
	case "child_process":
		return host{methods: childFunction, others: "exec execFile spawn fork"}, true
	case "readline":
		return host{methods: only("createInterface", createInterface)}, true
	case "module":
		return host{methods: only("createRequire", createRequire), call: unmodelled(name)}, true
	case "buffer":
		return host{data: globalData("Buffer")}, true
	case "perf_hooks":
		return host{data: globalData("performance")}, true
	case "stream/consumers":
		return host{methods: consumerFunction}, true
	case "util":
		const others = "format inspect parseArgs isDeepStrictEqual stripVTControlCharacters"
		return host{methods: only("promisify", promisify), others: others}, true
	case "crypto":
		const others = "createHash createHmac randomUUID randomBytes randomInt timingSafeEqual"
		return host{others: others}, true
	case "http", "https":
		return host{others: "request get createServer"}, true
	case "net":
		return host{others: "connect createConnection createServer isIP"}, true
	case "zlib":
		return host{others: "gzipSync gunzipSync"}, true
	case "tty":
		return host{others: "isatty"}, true
	case "timers/promises":
		return host{others: "setTimeout"}, true
	}
	return host{}, false
}

// library returns one of Node's modules, or nil if a specifier is a path.
func (m *machine) library(specifier string) *object {
	start, _, _ := strings.Cut(specifier, "/")
	relative := start == "." || start == ".."
	if relative || strings.HasPrefix(specifier, "/") || strings.HasPrefix(specifier, "file:") {
		return nil
	}
	name := strings.TrimPrefix(specifier, "node:")
	if name == "path/posix" {
		name = "path"
	}
	if name == "process" {
		return m.global(name).(*object)
	}
	if m.libraries[name] == nil {
		h, found := libraryHost(name)
		if !found {
			process.Unmodelled("the module", specifier)
		}
		h.name = name
		m.libraries[name] = newHost(h)
	}
	return m.libraries[name]
}

// globalData is for a module that exports one of the globals.
func globalData(name string) func(*machine, string) value {
	return func(m *machine, asked string) value {
		if asked != name {
			return nil
		}
		return m.global(name)
	}
}

func promisify(c call) value {
	original := c.callback(0)
	return builtin(func(c call) value {
		if function, native := original.(builtin); native {
			function(c) // so that one with an effect gives that as the reason
		}
		process.Unmodelled("a function from util.promisify")
		return nil
	})
}

func consumerFunction(name string) builtin {
	if name != "text" && name != "json" {
		return nil
	}
	return func(c call) value {
		s := &c.stdin
		if c.object(c.arg(0), hostClass) != s.object || len(s.listeners) > 0 {
			process.Unmodelled("reading this stream")
		}
		s.use(iterated)
		return c.promiseLater(func() value {
			s.ended = true
			input := decoded(c.readAll())
			if strings.HasPrefix(string(input), "\ufeff") {
				process.Unmodelled("input with a byte order mark")
			}
			if name == "json" {
				return c.parseJSON(string(input))
			}
			return input
		})
	}
}

func osFunction(name string) builtin {
	switch name {
	case "platform":
		return constant(str(runtime.GOOS))
	case "homedir":
		return func(c call) value {
			if home := c.variable("HOME"); truthy(home) {
				return home
			}
			return someString
		}
	case "tmpdir":
		return func(c call) value {
			for _, variable := range [...]string{"TMPDIR", "TMP", "TEMP"} {
				if dir, _ := c.variable(variable).(str); dir == "/" {
					return dir
				} else if dir != "" {
					return str(strings.TrimSuffix(string(dir), "/"))
				}
			}
			return str("/tmp")
		}
	}
	return nil
}

func osData(_ *machine, name string) value {
	if name == "EOL" {
		return str("\n")
	}
	return nil
}

func newBuffer(bytes string) *object { return &object{class: bufferClass, text: bytes} }

func requireUTF8(encoding value) {
	if !lex.Listed(strings.ToLower(exactString(encoding)), "utf8 utf-8") {
		process.Unmodelled("the encoding", exactString(encoding))
	}
}

// encoded returns bytes as a string, or without an encoding as a buffer.
func encoded(bytes string, encoding value) value {
	if nullish(encoding) {
		return newBuffer(bytes)
	}
	requireUTF8(encoding)
	return decoded(bytes)
}

func bufferFunction(name string) builtin {
	bytes := func(c call) string {
		if c.atMost(2); !isUndefined(c.arg(1)) {
			requireUTF8(c.arg(1))
		}
		return exactString(printable(c.arg(0)))
	}
	switch name {
	case "isBuffer":
		return func(c call) value { return boolean(as(c.arg(0), bufferClass) != nil) }
	case "from":
		return func(c call) value { return newBuffer(bytes(c)) }
	case "byteLength":
		return func(c call) value { return num(len(bytes(c))) }
	case "concat":
		return func(c call) value {
			whole := newBuffer("")
			for _, item := range c.object(c.arg(0), arrayClass).items {
				whole.text += c.object(item, bufferClass).text
				c.Spend(len(whole.text))
			}
			if !isUndefined(c.arg(1)) && exactInteger(c.arg(1)) != len(whole.text) {
				process.Unmodelled("Buffer.concat with another length")
			}
			return whole
		}
	}
	return nil
}
