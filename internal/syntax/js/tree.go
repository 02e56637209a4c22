// Package js reads JavaScript as Node.js does, into a tree whose nodes know their lines.
//
// Start at [Parse], and at [Kind] for what the tree holds. [Node.All] visits every node.
//
// Whatever Parse accepts, Node 18 and later accept too, provided that [Program.Regexes] are valid:
// it reports the early errors, such as a stray break or a name that is declared twice. It also
// refuses a few things that Node allows and nobody writes, such as `with` or a variable named let.
//
// The goal [TypeScript] makes no such promise. It finds what a file would run, and checks no type.
//
// The tokens come from github.com/tdewolff/parse. That library's own tree serves a minifier: it has
// no positions, and keeps no trace of mistakes such as a comma that is missing from an array.
package js

import (
	"iter"
	"slices"
)

// Kind says what a node is, and which of its fields are in use. Brackets mark what may be nil.
type Kind uint8

// The expressions. An Array or an Object may also be a pattern, in which an Assign gives a default.
const (
	Name        Kind = iota // Text
	Keyword                 // Text is this, super, null, true, false, new.target or import.meta
	Number                  // Text, as written
	String                  // Text, with its escapes read
	Regex                   // /Text/ with the flags X.Text
	Template                // [X]`List`: a String, then pairs of an expression and a String
	Array                   // [List]
	Hole                    // a gap between two commas of an Array
	Object                  // {List}, of Property and Spread
	Property                // X: Y. A plain key is a String. Only a Field may lack Y.
	Spread                  // ...X
	Function                // function Text(List) X. Scope holds the parameters.
	Class                   // class Text extends [X] {List}, of Property and static Block
	Member                  // X[Y]. After a dot, Y is a String.
	Call                    // X(List)
	New                     // new X(List)
	Chain                   // X, as far as a ?. within it may skip
	Unary                   // Text X
	Update                  // Text X, or X Text, with ++ or --
	Binary                  // X Text Y
	Assign                  // X Text Y
	Conditional             // X ? Y : Z
	Sequence                // List
	Await                   // await X
	Yield                   // yield [X]
	ImportCall              // import(X)
)

// The statements. An expression may stand as one too.
const (
	Block       Kind = iota + ImportCall + 1 // {List}, with Scope
	Empty                                    // ;
	Declaration                              // Text List: var, let or const, and its Declarators
	Declarator                               // X = [Y]
	If                                       // if (X) Y else [Z]
	For                                      // for ([X]; [Y]; [Z]) List[0], with Scope; or while
	ForEach                                  // for (X Text Y) Z, with in or of, and Scope
	DoWhile                                  // do Y while (X)
	Switch                                   // switch (X) {List}, of Case, with Scope
	Case                                     // case [X]: List
	Try                                      // try X [Y] finally [Z]
	Catch                                    // catch ([X]) Y, with Scope
	Labelled                                 // Text: X
	Break                                    // break Text
	Continue                                 // continue Text
	Return                                   // return [X]
	Throw                                    // throw X
)

// Flags qualify a node.
type Flags uint32

// The flags, and the kinds that may have them.
const (
	Parenthesized Flags = 1 << iota // any expression
	Optional                        // Member, Call: it follows ?.
	Postfix                         // Update
	Async                           // Function; ForEach, for `for await`
	Generator                       // Function; Yield, for yield*
	Arrow                           // Function. A body that is an expression becomes a Return.
	Method                          // Function: it is written as a member of an object or a class
	Strict                          // Function
	Declared                        // Function, Class: it is a statement, and binds its name
	Computed                        // Property
	Getter                          // Property
	Setter                          // Property
	Static                          // Property
	Field                           // Property of a Class
	Private                         // String: it is a #name
	Inexact                         // String: it holds half a surrogate pair, which Text cannot
	beforeComma                     // Spread
)

// Node is an expression or a statement.
type Node struct {
	Kind    Kind
	Flags   Flags
	Line    int
	Text    string
	X, Y, Z *Node
	List    []*Node
	Scope   *Scope
}

// Is reports whether the node has any of some flags.
func (n *Node) Is(flags Flags) bool { return n.Flags&flags != 0 }

// Raw returns a piece of a Template as it is written, which a tag may ask for.
func (n *Node) Raw() string { return n.X.Text }

// All yields the node and everything within it, parents first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.visit(yield) }
}

func (n *Node) visit(yield func(*Node) bool) bool {
	if n == nil {
		return true
	}
	stops := func(child *Node) bool { return !child.visit(yield) }
	return yield(n) && n.X.visit(yield) && n.Y.visit(yield) && n.Z.visit(yield) &&
		!slices.ContainsFunc(n.List, stops)
}

// Scope is the variables that one block, loop or list of parameters declares.
type Scope struct {
	Variables []Variable
	// Leaked names the functions that are declared in inner blocks outside strict mode.
	// Each may also be a variable of this scope.
	Leaked []string
}

// Variable is a declared name.
type Variable struct {
	Name string
	Form Form
}

// Form is how a variable is declared.
type Form uint8

// The forms.
const (
	Var   Form = iota // also a function at the top of a script or of a function
	Let               // also a class, a parameter, or any other function
	Const             // also an import
)

// Index returns the place of a name among the variables, or -1.
func (s *Scope) Index(name string) int {
	for i := range s.Variables {
		if s.Variables[i].Name == name {
			return i
		}
	}
	return -1
}

// Program is one parsed file.
type Program struct {
	Body    *Node // a Block
	Strict  bool
	Awaits  bool     // at its top level
	Imports []Import // in the order written, with those that `export from` implies
	Exports []Export
	Regexes []*Node // every literal. One that is invalid is an error even if it is never reached.
}

// Import is one name that a module takes from another.
type Import struct {
	From  string
	Name  string // "*" for the whole module; empty if it is only loaded
	Local string // the variable; empty if it is only loaded, or after `export *`
	Line  int
}

// Export is one name that a module offers.
type Export struct {
	Name  string
	Local string // the variable, which starts with * if the source gives it no name
}
