package python

// Pos is where a node starts. Offset counts bytes, after CRLF has become LF.
type Pos struct{ Line, Offset int32 }

// Position makes every node a [Node].
func (p Pos) Position() Pos { return p }

// Node is a pointer to any of the types in this file that embed [Pos], or to a [Module].
type Node interface{ Position() Pos }

// Expr is a node that has a value. Where a comment says that one is optional, it may be nil.
type Expr = Node

// Stmt is a node that stands in a block. It and Expr are only other names for Node, since each
// pair of an interface and a type costs every call of hookmux some work at start-up.
type Stmt = Node

// Kind is the type of a constant, a collection or a comprehension.
type Kind uint8

// The kinds.
const (
	None Kind = iota
	True
	False
	Ellipsis
	Int
	Float
	Imaginary
	Str
	Bytes
	List
	Tuple
	Set
	Mapping
	Generator
)

// The expressions.
type (
	// Name is a variable.
	Name struct {
		Pos
		ID string
	}
	// Constant is a literal. Adjacent strings are joined.
	Constant struct {
		Pos
		Kind Kind
		Text string // a string's value, or a number as it is written
	}
	// FString is an f-string, or the format specification of one of its fields.
	FString struct {
		Pos
		Parts []Expr // each a *Constant or a *Field
	}
	// Field is {Value!Conversion:Spec} in an f-string.
	Field struct {
		Pos
		Value      Expr
		Conversion byte     // 'r', 's', 'a' or 0
		Spec       *FString // optional
	}
	// Collection is a List, Tuple or Set that is written out.
	Collection struct {
		Pos
		Kind  Kind
		Items []Expr
	}
	// Dict is a dictionary that is written out. The key of **value is nil.
	Dict struct {
		Pos
		Keys, Values []Expr
	}
	// Comprehension makes a List, Set, Mapping or Generator.
	Comprehension struct {
		Pos
		Kind    Kind
		Key     Expr // of a Mapping
		Element Expr
		Clauses []Clause
		Scope   Scope
	}
	// Attribute is Value.Name.
	Attribute struct {
		Pos
		Value Expr
		Name  string
	}
	// Subscript is Value[Index].
	Subscript struct {
		Pos
		Value, Index Expr
	}
	// Slice is Low:High:Step, each optional.
	Slice struct {
		Pos
		Low, High, Step Expr
	}
	// Call is Func(Args, Keywords).
	Call struct {
		Pos
		Func     Expr
		Args     []Expr
		Keywords []Keyword
	}
	// Starred is *Value.
	Starred struct {
		Pos
		Value Expr
	}
	// Unary has the operator not, -, +, ~, await, yield or "yield from".
	Unary struct {
		Pos
		Op    string
		Value Expr // optional after yield
	}
	// Binary has an arithmetic or bitwise operator, and, or or.
	Binary struct {
		Pos
		Op          string
		Left, Right Expr
	}
	// Compare is a chain of comparisons, such as "<", "not in" and "is not".
	Compare struct {
		Pos
		Ops      []string
		Operands []Expr // one more than Ops
	}
	// Conditional is Then if Test else Else.
	Conditional struct {
		Pos
		Test, Then, Else Expr
	}
	// Named is Target := Value.
	Named struct {
		Pos
		Target *Name
		Value  Expr
	}
)

// Clause is for Target in Iter, with the conditions that follow it.
type Clause struct {
	Target, Iter Expr
	Ifs          []Expr
	Async        bool
}

// Keyword is Name=Value in a call, or **Value if Name is empty.
type Keyword struct {
	Name  string
	Value Expr
}

// Function is a def, or a lambda, which has no name and whose body is one [Return].
type Function struct {
	Pos
	Name       string
	Decorators []Expr
	Params     []Param
	Returns    Expr // optional
	Body       []Stmt
	Async      bool
	Yields     bool
	Scope      Scope
}

// Param is a function's parameter.
type Param struct {
	Name                string
	Kind                ParamKind
	Annotation, Default Expr // optional
}

// ParamKind says how an argument can be given.
type ParamKind uint8

// The kinds of parameter, in the order in which they are written.
const (
	PositionalOnly ParamKind = iota
	Ordinary
	ExtraPositional // *args
	KeywordOnly
	ExtraKeywords // **kwargs
)

// The statements, besides [Function].
type (
	// ExprStmt is an expression whose value is dropped.
	ExprStmt struct {
		Pos
		Value Expr
	}
	// Assign is Targets[0] = Targets[1] = Value.
	Assign struct {
		Pos
		Targets []Expr
		Value   Expr
	}
	// Update is Target Op= Value.
	Update struct {
		Pos
		Op            string // without its =
		Target, Value Expr
	}
	// Annotate is Target: Annotation = Value, of which Value is optional.
	Annotate struct {
		Pos
		Target, Annotation, Value Expr
	}
	// Delete is del.
	Delete struct {
		Pos
		Target Expr
	}
	// Jump is pass, break or continue.
	Jump struct {
		Pos
		Keyword string
	}
	// Return has an optional Value.
	Return struct {
		Pos
		Value Expr
	}
	// Raise is raise Value from Cause, both optional.
	Raise struct {
		Pos
		Value, Cause Expr
	}
	// Assert has an optional Message.
	Assert struct {
		Pos
		Test, Message Expr
	}
	// Import is import Names, or from From import Names.
	Import struct {
		Pos
		From  string // with any leading dots
		Names []Alias
	}
	// Declare is global or nonlocal.
	Declare struct {
		Pos
		Binding Binding
		Names   []string
	}
	// If holds an elif as the only statement of Else.
	If struct {
		Pos
		Test       Expr
		Body, Else []Stmt
	}
	// While is a while loop.
	While struct {
		Pos
		Test       Expr
		Body, Else []Stmt
	}
	// For is a for loop.
	For struct {
		Pos
		Target, Iter Expr
		Body, Else   []Stmt
		Async        bool
	}
	// Try is a try statement.
	Try struct {
		Pos
		Body          []Stmt
		Handlers      []Handler
		Else, Finally []Stmt
	}
	// With has one manager. A statement with several is nested in itself.
	With struct {
		Pos
		Manager Expr
		Target  Expr // optional
		Body    []Stmt
		Async   bool
	}
	// Match is a match statement.
	Match struct {
		Pos
		Subject Expr
		Cases   []Case
	}
	// Class is a class definition.
	Class struct {
		Pos
		Name       string
		Decorators []Expr
		Bases      []Expr
		Keywords   []Keyword
		Body       []Stmt
		Scope      Scope
	}
)

// Alias is Name as As. Name may be dotted, or "*". As may be empty.
type Alias struct{ Name, As string }

// Handler is except Type as Name, both optional.
type Handler struct {
	Type Expr
	Name string
	Body []Stmt
}

// Case is case Pattern if Guard, of which Guard is optional.
type Case struct {
	Pattern *Pattern
	Guard   Expr
	Body    []Stmt
}

// Pattern is what a case matches.
type Pattern struct {
	Pos
	Kind  PatternKind
	Value Expr
	Name  string // the variable that it binds, if any
	Keys  []Expr
	Items []*Pattern
}

// PatternKind says which fields of a pattern count.
type PatternKind uint8

// The kinds of pattern.
const (
	MatchAs       PatternKind = iota // anything that its one optional item matches
	MatchValue                       // what equals Value
	MatchOr                          // what one of Items matches
	MatchSequence                    // Items, in turn
	MatchStar                        // the rest of a sequence
	MatchMapping                     // Keys with Items; Name takes the rest
	MatchClass                       // an instance of Value; Keys has a *Name or nil for each item
)
