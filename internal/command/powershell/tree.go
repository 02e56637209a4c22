package powershell

// node is a statement or an expression. Its kind says what its other fields hold.
type node struct {
	kind   kind
	text   string
	kids   []*node
	source string // as written, for a command and a script block
}

type kind uint8

const (
	statements kind = iota // the kids in turn; also $(...) and (...)
	chain                  // pipelines, of which all but the first are in an operator: && or ||
	pipeline               // its stages
	stage                  // an expression, then its redirects
	call                   // a name, then arguments and redirects; text is & or . if one leads it
	parameter              // text is -Name; after a colon it has its value
	splat                  // text names the variable
	redirect               // text is the operator; the kid is the file, if there is one
	assignment             // text is the operator; the target and the value
	ifElse                 // conditions and their blocks in pairs; an else has no condition
	forEach                // text names the variable; the items and the block
	loop                   // its conditions and its block
	switchOn               // the subject, then patterns and their blocks in pairs
	tryCatch               // the first block, then an operator for each: catch or finally
	function               // text is its name; the script block
	parameters             // a declared for each
	declared               // text names the variable, source is its types; its default, if any
	leave                  // text is return, exit, throw, break or continue; the value, if any

	literal      // text is its value
	bareword     // as literal, with no quotes
	interpolated // its parts
	variable     // text is its name, with any scope or drive
	array        // @(...) or a list with commas
	hashtable    // keys and values in pairs
	scriptBlock  // its statements
	typeName     // text is the name
	cast         // text is the type; the operand
	unary        // text is the operator; the operand
	binary       // the first operand, then an operator for each other
	operator     // text is its name; what stands on its right
	access       // an operand, then its members, methods and indexes
	member       // its name
	method       // its name, then the arguments
	index        // what stands in the brackets
)

func tree(k kind, text string, kids ...*node) *node {
	return &node{kind: k, text: text, kids: kids}
}

func (n *node) add(kid *node) { n.kids = append(n.kids, kid) }

// bare returns the expression or command that brackets hold, if they hold one alone.
func (n *node) bare() *node {
	for len(n.kids) == 1 && (n.kind == statements || n.kind == pipeline || n.kind == stage) {
		n = n.kids[0]
	}
	return n
}
