package command

// Language is what code is written in.
type Language uint8

// The languages.
const (
	inherited Language = iota // in a row: that of the shell which starts the program
	Bash
	Zsh
)
