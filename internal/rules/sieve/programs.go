package sieve

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/command"
)

// Escape reports whether a secret among the lines gets past a command that reads them,
// and past the rest of its pipeline.
func (l Lines) Escape(c *command.Command) bool {
	for l.Secret() {
		var understood bool
		if c == nil || c.Remote {
			return true
		}
		if l, understood = l.through(c); !understood {
			return true
		}
		if c.Silenced {
			return false
		}
		c = c.PipesTo
	}
	return false
}

// through returns what a command prints of the lines, if it does nothing else with them.
func (l Lines) through(c *command.Command) (printed Lines, understood bool) {
	writes := func(file command.File) bool { return file.Write && !file.Redirect }
	switch {
	case slices.ContainsFunc(c.Files, writes):
		return l, false
	case onlyMeasures(c):
		return Lines{}, true
	case c.Unknown:
		return l, false
	case printsNames(c):
		return l.names(), true
	}
	switch c.Program {
	case "grep", "egrep", "fgrep", "ggrep", "rg":
		return l.grep(c)
	case "sed", "gsed", "awk", "gawk", "mawk":
		if search, ok := addressOf(c); ok {
			l = l.Search(search)
			l.exact = l.exact && len(c.Args) <= 2
			return l, true
		}
		if steps := substitutionsOf(c); steps != nil && l.exact {
			return l.substitute(steps), true
		}
	case "cat":
		l.exact = l.exact && len(c.Flags) == 0
		return l, true
	case "head":
		if n, ok := headCount(c); ok {
			l = l.Slice(0, n)
			l.exact = l.exact && len(c.Args) < 2
			return l, true
		}
	case "tail", "sort", "uniq":
		l.exact = false
		return l, !has(c, "-c --bytes -z --compress-program --files0-from") || c.Program == "uniq"
	}
	return l, false
}

func has(c *command.Command, flags string) bool {
	return slices.ContainsFunc(c.Flags, func(flag string) bool { return command.Listed(flags, flag) })
}

func values(c *command.Command, flags string) (texts []string) {
	for _, option := range c.Options {
		if command.Listed(flags, option.Flag) {
			texts = append(texts, option.Value)
		}
	}
	return texts
}

// number returns the greatest value of some flags, or 0.
func number(c *command.Command, flags string) (n int, ok bool) {
	for _, text := range values(c, flags) {
		value, err := strconv.ParseUint(text, 10, 30)
		if err != nil {
			return 0, false
		}
		n = max(n, int(value))
	}
	return n, true
}

// onlyMeasures reports whether a command prints a count, a checksum, a verdict or a certificate.
func onlyMeasures(c *command.Command) bool {
	const counts = "-c --count -q --quiet --silent -l --files-with-matches --files-without-match"
	switch c.Program {
	case "wc":
		return !has(c, "--files0-from")
	case "grep", "egrep", "fgrep", "ggrep":
		return has(c, counts+" -L")
	case "rg":
		return has(c, counts+" --count-matches") && !has(c, "--pre --json")
	case "md5", "md5sum", "sha1sum", "sha256sum", "sha512sum", "shasum", "cksum", "b2sum":
		return !has(c, "-c --check")
	case "cmp":
		return c.HasOnlyFlags("-s --silent --quiet")
	case "diff":
		return has(c, "-q --brief")
	case "openssl":
		return len(c.Args) > 0 && command.Listed("x509 verify crl", c.Args[0].Text)
	}
	return false
}

// printsNames reports whether a command drops all that follows the first = of each line.
func printsNames(c *command.Command) bool {
	switch c.Program {
	case "cut":
		return c.HasOnlyFlags("-d --delimiter -f --fields -s") &&
			slices.Equal(values(c, "-d --delimiter"), []string{"="}) &&
			slices.Equal(values(c, "-f --fields"), []string{"1"})
	case "awk", "gawk", "mawk":
		const (
			text    = `"[^"\\]*"`
			length  = `length\(\$[02]\)`
			isSet   = `\((` + length + `(>\d+|[!=]=0)?|\$2([!=]="")?)\?` + text + `:` + text + `\)`
			part    = `\$1|,|` + text + `|` + length + `|` + isSet
			program = `^(!?/[^/]*/|NF)?\{print(` + part + `)+;?\}$`
		)
		return c.HasOnlyFlags("-F") && slices.Equal(values(c, "-F"), []string{"="}) && len(c.Args) > 0 &&
			matches(program, strings.ReplaceAll(c.Args[0].Text, " ", ""))
	case "sed", "gsed":
		return onlyEdits(c) && masksValues(c)
	case "grep", "egrep", "ggrep", "rg":
		const (
			class = `\[\^#?=#?\]|\[(A-Z|a-z|0-9|\w|\[:(alnum|alpha|upper):\])+\]` // none takes an =
			name  = `^\^((\w|\\w|` + class + `)(\*|\\?\+)?)+=?$`
		)
		found := patterns(c, "-e --regexp")
		return has(c, "-o --only-matching") && c.HasOnlyFlags("-o --only-matching -E -P -e -i -h -H -n -s") &&
			len(found) == 1 && matches(name, found[0])
	}
	return false
}

// masksValues reports whether a sed replaces what follows the first =, and at most drops
// some lines besides.
func masksValues(sed *command.Command) bool {
	const (
		drop        = `^/[^/\\]*/d$`
		replacement = `\$?[/|#]([^/|#&\\]|\\1)*[/|#]g?$`
		basic       = `^s[/|#](=|\\\(=\\\)|\^?\\\(\[\^=\]\*\\\)=)\.\*` + replacement
		extended    = `^s[/|#](=|\(=\)|\^?\(\[\^=\][*+]\)=)\.[*+]` + replacement
	)
	mask := basic
	if has(sed, "-E -r") {
		mask = extended
	}
	masks := false
	for step := range strings.SplitSeq(strings.Join(patterns(sed, "-e --expression"), ";"), ";") {
		switch step = strings.TrimSpace(step); {
		case matches(mask, step):
			masks = true
		case !matches(drop, step):
			return false
		}
	}
	return masks
}

func matches(expression, text string) bool {
	return regexp.MustCompile(expression).MatchString(text)
}

// patterns returns the values of some flags, or else the first operand.
func patterns(c *command.Command, flags string) []string {
	if texts := values(c, flags); texts != nil || len(c.Args) == 0 {
		return texts
	}
	return []string{c.Args[0].Text}
}

func headCount(c *command.Command) (int, bool) {
	const usual = 10
	switch {
	case len(c.Flags) == 0:
		return usual, true
	case c.HasOnlyFlags("-n --lines"):
		return number(c, "-n --lines")
	}
	n, err := strconv.ParseUint(c.Flags[0][1:], 10, 30)
	return int(n), err == nil && len(c.Flags) == 1
}

// The flags of grep and ripgrep that are followed. Those that label lines keep them whole.
const (
	choosing = "-e --regexp -i --ignore-case -v --invert-match -F --fixed-strings -w --word-regexp " +
		"-x --line-regexp -m --max-count -A --after-context -B --before-context -C --context -s -a --"
	labelling = "-n --line-number -H --with-filename -h --no-filename --color"
	onlyGrep  = "-E --extended-regexp -r -R --recursive -I"
)

func (l Lines) grep(c *command.Command) (Lines, bool) {
	if !c.HasOnlyFlags(choosing+" "+labelling+" "+onlyGrep) || (c.Program == "rg" && has(c, onlyGrep)) {
		return l, false
	}
	search, ok := searchOf(c)
	if ok {
		l = l.Search(search)
	}
	operands := len(c.Args) + len(values(c, "-e --regexp"))
	l.exact = l.exact && ok && operands <= 2 && !has(c, labelling+" -r -R --recursive")
	return l, true
}

func searchOf(c *command.Command) (s Search, ok bool) {
	var sources []string
	for _, source := range patterns(c, "-e --regexp") {
		switch {
		case strings.Contains(source, "\n"):
			return s, false
		case c.Program == "fgrep" || has(c, "-F --fixed-strings"):
			source = regexp.QuoteMeta(source)
		case c.Program != "rg":
			if source, ok = fromPOSIX(source, c.Program == "egrep" || has(c, "-E --extended-regexp")); !ok {
				return s, false
			}
		}
		sources = append(sources, source)
	}
	s.Invert = has(c, "-v --invert-match")
	source := "(?:" + strings.Join(sources, "|") + ")"
	switch {
	case has(c, "-x --line-regexp"):
		source = "^" + source + "$"
	case has(c, "-w --word-regexp"):
		source = `(?:^|\W)` + source + `(?:\W|$)`
	}
	if has(c, "-i --ignore-case") {
		source = "(?i)" + source
	}
	var err error
	var before, after, most bool
	s.Pattern, err = regexp.Compile(source)
	s.Before, before = number(c, "-B --before-context -C --context")
	s.After, after = number(c, "-A --after-context -C --context")
	s.Most, most = number(c, "-m --max-count")
	return s, err == nil && before && after && most
}

// addressOf returns the search of a sed or an awk that only prints the lines which match.
func addressOf(c *command.Command) (s Search, ok bool) {
	isSed := strings.HasSuffix(c.Program, "sed")
	form := `^/([^/]+)/ *(\{ *print( \$0)? *\})?$`
	if isSed {
		form = `^/([^/]+)/p$`
	}
	if len(c.Args) == 0 || !c.HasOnlyFlags("-n -E -r") || has(c, "-n") != isSed {
		return s, false
	}
	address := regexp.MustCompile(form).FindStringSubmatch(c.Args[0].Text)
	if address == nil {
		return s, false
	}
	source, ok := fromPOSIX(address[1], !isSed || has(c, "-E -r"))
	pattern, err := regexp.Compile(source)
	return Search{Pattern: pattern}, ok && err == nil
}

// fromPOSIX rewrites one of grep's expressions for package regexp. It gives up where the
// two, or the greps of different systems, could disagree.
func fromPOSIX(source string, extended bool) (string, bool) {
	const operators = "|(){}+?"
	var out strings.Builder
	for i := 0; i < len(source); i++ {
		char := source[i : i+1]
		switch {
		case char == "[":
			class := regexp.MustCompile(`^\[\^?(\[:\w+:\]|[^\]\[\\])+\]`).FindString(source[i:])
			if class == "" {
				return "", false
			}
			char = class
			i += len(class) - 1
		case char == `\`:
			i++
			if i == len(source) || !strings.Contains(operators+`.*[]^$\/-swb`, source[i:i+1]) {
				return "", false
			}
			char = source[i-1 : i+1]
			if !extended && strings.Contains(operators, char[1:]) {
				char = char[1:]
			}
		case !extended && strings.Contains(operators, char):
			char = `\` + char
		case !extended && char == "$" && i+1 < len(source) && !strings.HasPrefix(source[i+1:], `\|`),
			!extended && char == "^" && i > 0 && !strings.HasSuffix(source[:i], `\|`):
			return "", false // it may stand for itself
		}
		out.WriteString(char)
	}
	return out.String(), true
}
