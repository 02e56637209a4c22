package tools

import (
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/script/predict/match"
	"hookmux/internal/script/predict/process"
	"hookmux/internal/sys/disk"
)

type grep struct {
	*process.Process
	patterns                             []*match.Regex
	quiet, invert, only, counts, numbers bool
	ignoresMissing                       bool
	most                                 int // lines to select; 0 is all
}

// Grep models grep.
func Grep(p *process.Process) int {
	g, operands := parseGrep(p)
	in := p.Open(operands)
	if in == nil {
		if !g.ignoresMissing {
			p.Complain("grep reads a file that is missing")
		}
		return 2
	}
	text := in.ReadAll()
	p.Spend(len(text))
	process.RequireText(text)
	possible := func(re *match.Regex) bool { return re.Possible(text) }
	if !g.invert && !slices.ContainsFunc(g.patterns, possible) {
		text = ""
	}
	if g.quiet || p.Out.Sink == process.Discarded {
		g.most = 1
	}
	selected := 0
	for number := 1; text != ""; number++ {
		var line string
		line, text, _ = strings.Cut(text, "\n")
		p.Spend(32)
		matches := func(re *match.Regex) bool { return re.Match(line) }
		if slices.ContainsFunc(g.patterns, matches) == g.invert {
			continue
		}
		g.show(line, number)
		selected++
		if selected == g.most {
			in.Abandon(text)
			break
		}
	}
	if g.counts && !g.quiet {
		p.Print(strconv.Itoa(selected), "\n")
	}
	return process.Status(selected > 0)
}

func parseGrep(p *process.Process) (g grep, operands []string) {
	g.Process = p
	o := match.Options{Grep: true}
	var patterns []string
	found, operands := options(p, "EFPiqvoxwcnshe:m:")
	for _, option := range found {
		switch option.letter {
		case 'E', 'F', 'P':
			if o.Syntax != match.Basic || (option.letter == 'P' && !process.GNU) {
				process.Unmodelled("this syntax of grep")
			}
			syntaxes := [...]match.Syntax{match.Extended, match.Fixed, match.Perl}
			o.Syntax = syntaxes[strings.IndexByte("EFP", option.letter)]
		case 'e':
			patterns = append(patterns, option.value)
		case 'm':
			g.most = count(p, option.value)
		}
	}
	has := func(letter byte) bool { return slices.Contains(found, option{letter: letter}) }
	o.IgnoreCase = has('i')
	o.WholeLine = has('x')
	o.WholeWord = has('w')
	g.quiet = has('q')
	g.invert = has('v')
	g.only = has('o') && !g.quiet
	g.counts = has('c')
	g.numbers = has('n')
	g.ignoresMissing = has('s')
	if patterns == nil {
		if len(operands) == 0 {
			process.GiveUp("grep has no pattern")
		}
		patterns, operands = operands[:1], operands[1:]
	}
	for pattern := range strings.SplitSeq(strings.Join(patterns, "\n"), "\n") {
		if pattern == "" && g.invert {
			process.Unmodelled("grep -v with an empty pattern") // it does not even read its input
		}
		re := match.Parse(p.Budget, pattern, o)
		if re.Stray && o.Syntax != match.Perl && warnsOfStrays(p) {
			p.Complain("grep may warn of a stray backslash")
		}
		g.patterns = append(g.patterns, re)
	}
	if g.only && (g.invert || o.WholeWord || len(g.patterns) > 1) {
		process.Unmodelled("grep -o with -v, -w or several patterns")
	}
	if o.Syntax == match.Perl && (o.WholeWord || len(g.patterns) > 1) {
		process.Unmodelled("grep -P with -w or several patterns")
	}
	return g, operands
}

// warnsOfStrays reports whether grep may warn of an escape such as \-. It does from
// version 3.8 on, but Debian's build, which Ubuntu shares, does so only on request.
func warnsOfStrays(p *process.Process) bool {
	_, requested := p.Getenv("DEB_GREP_ENABLE_STRAY_BACKSLASH_WARN")
	system := p.Program.Path == "/usr/bin/grep" || p.Program.Path == "/bin/grep"
	packaged := system && disk.Exists("/etc/debian_version")
	return requested || !packaged
}

func (g *grep) show(line string, number int) {
	if g.quiet || g.counts {
		return
	}
	prefix := ""
	if g.numbers {
		prefix = strconv.Itoa(number) + ":"
	}
	if !g.only {
		g.Print(prefix, line, "\n")
		return
	}
	for _, at := range g.patterns[0].Find(line, true) {
		if at[0] == at[1] {
			process.Unmodelled("grep -o with an empty match")
		}
		g.Print(prefix, line[at[0]:at[1]], "\n")
	}
}
