// Package sim is what every modelled program works with: its streams, the files
// that it may read, a budget of work, and the way to give up.
package sim

import (
	"io/fs"
	"os"
	"runtime"
	"strings"
	"unicode/utf8"

	"hookmux/internal/sys/disk"
)

// GNU says whether the system's tools are the GNU ones, which the tests compare
// with. Elsewhere only what POSIX fixes is modelled.
const GNU = runtime.GOOS == "linux"

// Doubt is why a script must really be started. It travels as a panic.
type Doubt string

// GiveUp ends the prediction. Its words are joined into the reason.
func GiveUp(words ...string) { panic(Doubt(strings.Join(words, " "))) }

// Unmodelled gives up on something that the models do not cover.
func Unmodelled(words ...string) { GiveUp("uses", strings.Join(words, " ")+", which is not modelled") }

// Budget counts the work of one prediction, in units of about one byte scanned.
type Budget struct{ spent int }

const (
	maxWork  = 16 << 20
	stepCost = 256
	maxFile  = 1 << 20
)

// Spend accounts for work, and gives up once there has been too much.
func (b *Budget) Spend(work int) {
	b.spent += work
	if b.spent > maxWork {
		GiveUp("takes too much work to follow")
	}
}

// Step accounts for one statement or expression.
func (b *Budget) Step() { b.Spend(stepCost) }

// Depth bounds the recursion of a parser or an evaluator.
type Depth int

const maxDepth = 200

// Enter goes one level down. It is used as `defer d.Enter().Leave()`.
func (d *Depth) Enter() *Depth {
	*d++
	if *d > maxDepth {
		GiveUp("is nested too deeply")
	}
	return d
}

// Leave undoes Enter.
func (d *Depth) Leave() { *d-- }

// Process is one run of a modelled program.
type Process struct {
	*Budget
	Streams
	Name   string
	Path   string   // of the program, with links followed
	Args   []string // after the name
	Dir    string
	Getenv func(name string) (value string, set bool)
}

// Path returns a name that the kernel resolves as it would resolve path from dir.
func Path(dir, path string) string {
	if path == "" {
		return ""
	}
	if path[0] != '/' {
		path = strings.TrimSuffix(dir, "/") + "/" + path
	}
	for _, special := range [...]string{"/dev/fd", "/dev/std", "/dev/tty", "/dev/tcp", "/dev/udp", "/proc/"} {
		if strings.HasPrefix(path, special) {
			GiveUp("looks at", path+", which differs from process to process")
		}
	}
	return path
}

// Stat describes a file, or returns nil if there is surely none.
func Stat(path string) fs.FileInfo {
	info, err := os.Stat(path)
	if err != nil && !disk.Missing(err) {
		GiveUp("cannot look at", path)
	}
	return info
}

// ReadFile returns the contents of a regular file.
func ReadFile(b *Budget, path string) (contents string, exists bool) {
	if path == os.DevNull {
		return "", true
	}
	info := Stat(path)
	if info == nil {
		return "", false
	}
	if !info.Mode().IsRegular() {
		GiveUp("reads", path+", which is not a regular file")
	}
	contents, err := disk.Read(path, maxFile)
	if err != nil {
		GiveUp("reads", path+", which is too large or unreadable")
	}
	b.Spend(len(contents))
	return contents, true
}

// Open returns the input that a program's operands name: standard input, or one file.
// It returns nil if the file is missing.
func (p *Process) Open(operands []string) *Input {
	switch {
	case len(operands) > 1:
		Unmodelled(p.Name, "on several files")
	case len(operands) == 0, operands[0] == "-", operands[0] == "/dev/stdin" && p.In.Pipe:
		return p.In
	}
	contents, exists := ReadFile(p.Budget, Path(p.Dir, operands[0]))
	if !exists {
		return nil
	}
	return &Input{Text: contents}
}

// ReadText consumes the input that the operands name, which must be there and be text.
func (p *Process) ReadText(operands []string) string {
	in := p.Open(operands)
	if in == nil {
		GiveUp(p.Name, "reads a file that is missing")
	}
	text := in.ReadAll()
	p.Spend(len(text))
	RequireText(text)
	return text
}

// RequireText gives up on bytes that tools treat as binary in some locale.
func RequireText(text string) {
	if strings.IndexByte(text, 0) >= 0 || !utf8.ValidString(text) {
		GiveUp("handles bytes that are not text")
	}
}

// ASCII reports whether text is the same in every locale.
func ASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// RequireASCII gives up on text with which the result of what depends on the locale.
func RequireASCII(text, what string) {
	if !ASCII(text) {
		GiveUp("uses", what, "on text that is not ASCII, so the locale decides")
	}
}

// Listed reports whether word is one of the space-separated words of list.
func Listed(word, list string) bool {
	for item := range strings.FieldsSeq(list) {
		if item == word {
			return true
		}
	}
	return false
}

// Integer reads a whole number that is written as every program would write it.
func Integer(text string) (n int, ok bool) {
	digits := strings.TrimPrefix(text, "-")
	if digits == "" || len(digits) > 15 || digits[0] == '0' && text != "0" {
		return 0, false
	}
	for i := range len(digits) {
		if !Digit(digits[i]) {
			return 0, false
		}
		n = n*10 + int(digits[i]-'0')
	}
	if digits != text {
		n = -n
	}
	return n, true
}

// Digit reports whether c is a decimal digit.
func Digit(c byte) bool { return '0' <= c && c <= '9' }

// Letter reports whether c is an ASCII letter.
func Letter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// WordByte reports whether c can be part of a name.
func WordByte(c byte) bool { return Letter(c) || Digit(c) || c == '_' }

// Word returns the longest start of text that is made of word bytes.
func Word(text string) string {
	end := 0
	for end < len(text) && WordByte(text[end]) {
		end++
	}
	return text[:end]
}

// Status is the exit status of a program that answers yes or no.
func Status(yes bool) int {
	if yes {
		return 0
	}
	return 1
}
