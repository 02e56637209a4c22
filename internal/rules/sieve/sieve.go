// Package sieve works out whether a secret in a file would get through what reads it.
//
// Parse sorts a file's lines into those that plainly hold no secret, and the rest. The
// methods of Lines then drop or cut lines as grep, cut and their kin would. Whatever is
// not understood lets every line through. Start at Lines.Escape, in programs.go.
package sieve

import (
	"regexp"
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/text/secret"
)

// Lines is what is left of a file on its way to the screen.
type Lines struct {
	all []line
	// exact is set while the lines have the text and the order in which a program sees them.
	exact bool
}

type line struct {
	text   string
	secret bool // it may hold one
	named  bool // it has the form NAME=value, so any secret lies after the first =
	madeUp bool // its value stands for an unknown one, so what a sed makes of it says nothing
}

// Unknown stands for a file that cannot be read. One of settings has only NAME=value lines.
func Unknown(ofSettings bool) Lines {
	return Lines{all: []line{{secret: true, named: ofSettings}}}
}

// Parse sorts the lines of a file. Those that public reports are no secret, whatever they hold.
func Parse(contents string, public func(line string) bool) Lines {
	lines := Lines{exact: true}
	block := "" // the label of the PEM block that is open
	quote := "" // the quote of a value that goes on over several lines
	for text := range strings.Lines(contents) {
		l := line{text: strings.TrimSuffix(text, "\n")}
		bare := strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
		label, begins := strings.CutPrefix(bare, "-----BEGIN ")
		if begins {
			block = strings.TrimRight(label, "-")
		}
		name, value, named := assignment(bare)
		switch {
		case quote != "":
			l.secret = true
			if strings.Contains(bare, quote) {
				quote = ""
			}
		case block != "":
			l.secret = !isPublicBlock(block)
		case named:
			l.named = true
			l.secret = !isSetting(name, value)
			if bare[0] != '#' {
				quote = openQuote(value)
			}
		case bare != "":
			l.secret = bare[0] != '#' || looksSecret(bare)
		}
		if strings.HasPrefix(bare, "-----END ") {
			block = ""
		}
		l.secret = l.secret && !public(bare)
		lines.all = append(lines.all, l)
	}
	return lines
}

// Secret reports whether a line that is left may hold a secret.
func (l Lines) Secret() bool {
	return slices.ContainsFunc(l.all, func(l line) bool { return l.secret })
}

// Search is a choice of lines, as grep makes it.
type Search struct {
	Pattern       *regexp.Regexp
	Invert        bool
	Before, After int // lines of context
	Most          int // matches; 0 is any number
}

// Search keeps the lines that a search prints.
func (l Lines) Search(s Search) Lines {
	if !l.exact {
		return l
	}
	found := Lines{exact: s.Before == 0 && s.After == 0}
	next := 0 // the first line that is not yet kept
	matches := 0
	for i := 0; i < len(l.all) && (s.Most == 0 || matches < s.Most); i++ {
		if s.Pattern.MatchString(l.all[i].text) != s.Invert {
			matches++
			end := min(i+s.After+1, len(l.all))
			found.all = append(found.all, l.all[max(next, i-s.Before):end]...)
			next = end
		}
	}
	return found
}

// Slice keeps at most count lines, after skipping some.
func (l Lines) Slice(skip, count int) Lines {
	if l.exact {
		l.all = l.all[min(skip, len(l.all)):]
		l.all = l.all[:min(count, len(l.all))]
	}
	return l
}

// names cuts each line at its first =.
func (l Lines) names() Lines {
	return Lines{all: slices.DeleteFunc(slices.Clone(l.all), func(l line) bool { return l.named })}
}

// assignment reads NAME=value, also after export and in a comment.
func assignment(text string) (name, value string, ok bool) {
	name, value, ok = strings.Cut(strings.TrimLeft(text, "# \t"), "=")
	name = strings.TrimSpace(strings.TrimPrefix(name, "export "))
	registry, key, scoped := strings.Cut(name, "/:") // as in .npmrc
	isPublic := strings.HasPrefix(registry, "//") && !strings.Contains(registry, "@")
	if scoped && isPublic && !looksSecret(registry) {
		name = key
	}
	isPadding := value == "=" || (value == "" && looksSecret(name)) // of base64
	isName := name != "" && strings.TrimFunc(name, command.InName) == ""
	return name, strings.TrimSpace(value), ok && isName && !isPadding
}

func openQuote(value string) string {
	if strings.IndexAny(value, "\"'`") != 0 || strings.Contains(value[1:], value[:1]) {
		return ""
	}
	return value[:1]
}

func isPublicBlock(label string) bool {
	return strings.Contains(label, "CERTIFICATE") || strings.HasSuffix(label, "PUBLIC KEY") ||
		strings.HasSuffix(label, "PARAMETERS") || label == "X509 CRL"
}

// The words of a name that tell a setting from a secret. A name with neither may be a secret's.
const (
	settingWords = "port host hostname url uri origin origins domain endpoint env environment mode " +
		"level debug log verbose name model provider driver region zone tz timezone locale lang " +
		"language version path dir directory folder bucket database schema timeout ttl interval " +
		"delay limit max min size count retries workers threads concurrency enabled enable " +
		"disabled disable feature flag format type stage theme title prefix backend subject issuer " +
		"registry dimension dimensions threshold"
	secretParts = "key secret token pass pwd salt seed mnemonic credential private hook dsn otp " +
		"signature cookie"
)

// isSetting reports whether both the name and the value say that this is no secret.
func isSetting(name, value string) bool {
	value = strings.Trim(value, `"'`)
	if value == "" || command.Listed("true false 0 1 yes no on off", strings.ToLower(value)) {
		return true
	}
	name = strings.ToLower(name)
	if hasSecretPart(name) {
		return false
	}
	isKnown := func(word string) bool { return command.Listed(settingWords, word) }
	hasLogin := strings.Contains(value, "@") || strings.Contains(value, "=")
	return slices.ContainsFunc(strings.Split(name, "_"), isKnown) && !hasLogin && !looksSecret(value)
}

func hasSecretPart(name string) bool {
	for part := range strings.SplitSeq(secretParts, " ") {
		if strings.Contains(name, part) {
			return true
		}
	}
	return false
}

// looksSecret reports whether text has a credential's form, or a run of letters and digits
// that is too long for a word.
func looksSecret(text string) bool {
	const longestWord, longestWithDigits = 20, 11
	separates := func(r rune) bool { return !command.InName(r) || r == '_' }
	for word := range strings.FieldsFuncSeq(text, separates) {
		hasDigits := strings.ContainsAny(word, "0123456789")
		if len(word) > longestWord || (hasDigits && len(word) > longestWithDigits) {
			return true
		}
	}
	return secret.Mask(text, "") != text
}
