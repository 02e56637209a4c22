package tools

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

// Cat models cat.
func Cat(p *process.Process) int {
	_, operands := options(p, "")
	in := p.Open(operands)
	if in == nil {
		p.Complain("cat reads a file that is missing")
		return 1
	}
	p.Print(in.ReadAll())
	return 0
}

// amount reads the options of head and tail.
func amount(p *process.Process) (n int, bytes bool, operands []string) {
	if len(p.Args) > 0 && len(p.Args[0]) > 1 && p.Args[0][0] == '-' && lex.Digit(p.Args[0][1]) {
		p.Args = slices.Concat([]string{"-n", p.Args[0][1:]}, p.Args[1:])
	}
	found, operands := options(p, "n:c:")
	switch len(found) {
	case 0:
		return 10, false, operands
	case 1:
		return count(p, found[0].value), found[0].letter == 'c', operands
	}
	process.Unmodelled(p.Name, "with two counts")
	return 0, false, nil
}

// Head models head.
func Head(p *process.Process) int {
	n, bytes, operands := amount(p)
	in := p.Open(operands)
	if in == nil {
		p.Complain("head reads a file that is missing")
		return 1
	}
	text := in.ReadAll()
	rest := text[min(n, len(text)):]
	if !bytes {
		for rest = text; n > 0 && rest != ""; n-- {
			_, rest, _ = strings.Cut(rest, "\n")
		}
	}
	in.Abandon(rest)
	p.Print(text[:len(text)-len(rest)])
	return 0
}

// Tail models tail.
func Tail(p *process.Process) int {
	n, bytes, operands := amount(p)
	text := p.ReadText(operands)
	start := max(0, len(text)-n)
	if !bytes {
		for start = len(text); n > 0 && start > 0; n-- {
			start = strings.LastIndexByte(text[:start-1], '\n') + 1
		}
	}
	p.Print(text[start:])
	return 0
}

// Wc models wc -l and wc -c.
func Wc(p *process.Process) int {
	found, operands := options(p, "lc")
	if len(found) != 1 || operands != nil || !process.GNU {
		process.Unmodelled("this form of wc")
	}
	text := p.ReadText(nil)
	n := len(text)
	if found[0].letter == 'l' {
		n = strings.Count(text, "\n")
	}
	p.Print(strconv.Itoa(n), "\n")
	return 0
}

// Sort models sort and uniq where there is nothing to compare.
func Sort(p *process.Process) int {
	letters := "ur"
	if p.Name == "uniq" {
		letters = ""
	}
	_, operands := options(p, letters)
	text := p.ReadText(operands)
	line, more, _ := strings.Cut(text, "\n")
	if more != "" {
		process.Unmodelled(p.Name, "on several lines")
	}
	if text != "" {
		p.Print(line, "\n")
	}
	return 0
}

// Cut models cut, with one range of fields or characters.
func Cut(p *process.Process) int {
	found, operands := options(p, "d:f:c:")
	slices.SortFunc(found, func(a, b option) int { return cmp.Compare(a.letter, b.letter) })
	delimiter := "\t"
	if len(found) == 2 && found[0].letter == 'd' && found[1].letter == 'f' {
		delimiter = found[0].value
		found = found[1:]
	}
	if len(found) != 1 || found[0].letter == 'd' || len(delimiter) != 1 || delimiter == "\n" {
		process.Unmodelled("this form of cut")
	}
	low, high, ranged := strings.Cut(found[0].value, "-")
	first := count(p, low)
	last := math.MaxInt
	if !ranged {
		last = first
	} else if high != "" {
		last = count(p, high)
	}
	if last < first {
		process.GiveUp("has a reversed range in cut")
	}
	for line := range strings.Lines(p.ReadText(operands)) {
		line = strings.TrimSuffix(line, "\n")
		p.Spend(32 + 4*len(line))
		if found[0].letter == 'c' {
			process.RequireASCII(line, "cut -c")
			line = line[min(first-1, len(line)):min(last, len(line))]
		} else if fields := strings.Split(line, delimiter); len(fields) > 1 {
			line = strings.Join(fields[min(first-1, len(fields)):min(last, len(fields))], delimiter)
		}
		p.Print(line, "\n")
	}
	return 0
}
