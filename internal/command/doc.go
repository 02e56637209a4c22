// Package command says what a line would do, in any language: the Commands that it
// would run, and the Files that they would read and write. It runs nothing, and does
// not open a file itself. Callers get a Line from readers.Analyze; command.go
// has all that they see of it.
//
// The work is divided in two. A Reader, in a folder of its own such as bourne, knows
// one language's syntax and turns code into Fields: words after expansion, in which
// marks stand for wildcards and for what cannot be known (marks.go). This package knows
// programs. Analysis.Run (run.go, the place to start) sorts a command's fields by
// its row in the tables (program.go, table_*.go), notes its files, and follows wrappers.
//
// When a row says that a program is given code, as sh -c is, Run hands the code to
// the reader of the language that the row speaks. So readers start each other without
// importing each other, and share one Scope, one budget and one result.
//
// To teach it a program, add a row. To add a language, add a Language, a Reader, a
// case in package readers, and "speaks" to the rows of the programs that run it.
//
// What a line runs from inline code, script files and tasks is found by a second reading,
// at second hand (follow.go). Packages code and tasks read those languages.
//
// All of that looks for harm, and passes over what it does not know. Line.Looks
// (looks.go) does the reverse: it vouches that a line only reads.
package command
