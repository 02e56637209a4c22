package js

import (
	"net/url"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// fileURL returns the URL of an absolute path. It is unknown if versions spell it differently.
func fileURL(path string) value {
	if strings.ContainsFunc(path, func(r rune) bool { return r < 0x80 && !plainInURL(r) }) {
		return someString
	}
	return str("file://" + (&url.URL{Path: path}).EscapedPath())
}

func plainInURL(r rune) bool { return lex.WordByte(byte(r)) || strings.ContainsRune("/.-+@,= ", r) }

func unescapeURL(s string) str {
	plain, err := url.PathUnescape(s)
	if err != nil {
		process.Unmodelled("this escape in a URL")
	}
	return decoded(plain)
}

func newURL(path string) *object {
	o := &object{class: urlClass, text: path}
	pathname := value(someString)
	if href, certain := fileURL(path).(str); certain {
		pathname = href[len("file://"):]
	}
	// These cannot be assigned, since each would change the other.
	o.hide("href", &accessor{get: constant(fileURL(path))})
	return o.hide("pathname", &accessor{get: constant(pathname)})
}

// urlPath is fileURLToPath, for a URL that is spelt as fileURL spells it.
func urlPath(v value) string {
	if u := as(v, urlClass); u != nil {
		return u.text
	}
	path := string(unescapeURL(strings.TrimPrefix(exactString(v), "file://")))
	if !strings.HasPrefix(path, "/") || normalizePath(path) != path || fileURL(path) != v {
		process.Unmodelled("this URL")
	}
	return path
}

// relativePath resolves a reference from the path of a file's URL.
func relativePath(base, reference string) string {
	if strings.HasPrefix(reference, "file:") {
		return urlPath(str(reference))
	}
	plain := !strings.ContainsFunc(reference, func(r rune) bool { return r < 0x80 && !plainInURL(r) })
	if !plain || reference == "" || reference != trim(reference) || strings.Contains(reference, "//") {
		process.Unmodelled("the URL", reference)
	}
	if reference[0] != '/' {
		reference = base[:strings.LastIndexByte(base, '/')+1] + reference
	}
	if strings.HasSuffix(reference, "/.") || strings.HasSuffix(reference, "/..") {
		reference += "/"
	}
	return normalizePath(reference)
}

func constructURL(c call) value {
	if isUndefined(c.arg(1)) {
		return newURL(urlPath(c.arg(0)))
	}
	return newURL(relativePath(urlPath(c.arg(1)), exactString(c.arg(0))))
}

func urlFunction(name string) builtin {
	switch name {
	case "fileURLToPath":
		return func(c call) value {
			c.atMost(1)
			return str(urlPath(c.arg(0)))
		}
	case "pathToFileURL":
		return func(c call) value {
			c.atMost(1)
			path := exactString(c.arg(0))
			if strings.HasSuffix(path, "/") {
				return newURL(normalizePath(c.resolve(path) + "/"))
			}
			return newURL(c.resolve(path))
		}
	}
	return nil
}
