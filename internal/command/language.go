package command

// Language is what code is written in.
type Language uint8

// The languages.
const (
	inherited Language = iota // in a row: that of the shell which starts the program
	Bash
	Zsh
	PowerShell
	Cmd

	// These are read only at second hand.
	Python
	JavaScript
	Ruby
	Perl
	PHP

	languages // how many there are
)

// otherDialect returns the language that a host may run in place of l, or else l.
func (l Language) otherDialect() Language {
	if l == Bash {
		return Zsh
	}
	return l
}

// Reader knows the syntax of one language, and nothing of programs.
type Reader interface {
	// Read follows code in the present Scope and Frame of its Analysis. It expands the
	// words of each command and hands them to Run. Code that it cannot parse it adds
	// to Unparsed. It may be called again before it returns, for code inside the code.
	Read(code string)
}

// Readers makes the reader of a language, for use in one analysis.
type Readers func(Language, *Analysis) Reader

// read hands code to the reader of the present language.
func (a *Analysis) read(code string) {
	a.Spend(len(code))
	if a.readers[a.Language] == nil {
		a.readers[a.Language] = a.newReader(a.Language, a)
	}
	a.readers[a.Language].Read(code)
}
