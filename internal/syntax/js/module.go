package js

import (
	"slices"

	lexer "github.com/tdewolff/parse/v2/js"
)

// moduleItem reads a statement at the top of a file. What is imported and exported goes into
// the Program, and leaves in the tree only what must be run.
func (p *parser) moduleItem() *Node {
	p.decorators()
	switch {
	case !p.inModule():
	case p.text == "import" && !oneOf(p.peek().text, "(", "."):
		return p.importStatement()
	case p.text == "export":
		return p.exportStatement()
	}
	return p.item()
}

func (p *parser) importStatement() *Node {
	n := p.leaf(Empty)
	if typed := p.typedImport(); typed != nil {
		return typed
	}
	var imports []Import
	if p.kind != lexer.StringToken {
		imports = p.importClause()
		p.expect("from")
	}
	p.importFrom(imports)
	return n
}

func (p *parser) importClause() (imports []Import) {
	if lexer.IsIdentifier(p.kind) {
		imports = append(imports, Import{Name: "default", Local: p.name().Text})
		if !p.take(",") {
			return imports
		}
	}
	if p.take("*") {
		p.expect("as")
		return append(imports, Import{Name: "*", Local: p.name().Text})
	}
	p.expect("{")
	p.list("}", func() *Node {
		p.takeBeforeName("type")
		if p.peek().text != "as" {
			name := p.name().Text
			imports = append(imports, Import{Name: name, Local: name})
			return nil
		}
		name := p.memberName().Text
		p.expect("as")
		imports = append(imports, Import{Name: name, Local: p.name().Text})
		return nil
	})
	return imports
}

// importFrom reads the name of a module, and records what is taken from it.
func (p *parser) importFrom(imports []Import) {
	from := p.stringLiteral()
	if from.Is(Inexact) {
		p.fail("invalid name of a module")
	}
	if len(imports) == 0 {
		imports = []Import{{}}
	}
	for _, one := range imports {
		one.From = from.Text
		one.Line = from.Line
		if one.Local != "" {
			p.declare(one.Local, Const)
		}
		p.program.Imports = append(p.program.Imports, one)
	}
	p.importAttributes()
	p.semicolon()
}

func (p *parser) export(name, local string) {
	isSame := func(e Export) bool { return e.Name == name }
	if !p.typed() && slices.ContainsFunc(p.program.Exports, isSame) {
		p.fail(name, "is exported twice")
	}
	p.program.Exports = append(p.program.Exports, Export{name, local})
}

func (p *parser) exportStatement() *Node {
	n := p.leaf(Empty)
	if typed := p.typedExport(); typed != nil {
		return typed
	}
	switch {
	case p.take("default"):
		return p.exportDefault()
	case p.take("*"):
		whole := Import{Name: "*"}
		if p.take("as") {
			name := p.memberName().Text
			whole.Local = "*" + name
			p.export(name, whole.Local)
		}
		p.expect("from")
		p.importFrom([]Import{whole})
	case p.take("{"):
		p.exportList()
	case oneOf(p.text, "var", "let", "const"):
		n = p.item()
		for _, one := range n.List {
			p.checkPattern(one.X, func(name *Node) { p.export(name.Text, name.Text) })
		}
	case p.text == "class", p.atFunction():
		n = p.item()
		p.export(n.Text, n.Text)
	default:
		p.unexpected()
	}
	return n
}

func (p *parser) exportList() {
	var exports []Export
	p.list("}", func() *Node {
		p.takeBeforeName("type")
		local := p.memberName().Text
		name := local
		if p.take("as") {
			name = p.memberName().Text
		}
		exports = append(exports, Export{name, local})
		return nil
	})
	if !p.take("from") {
		for _, e := range exports {
			p.export(e.Name, e.Local)
		}
		p.semicolon()
		return
	}
	var imports []Import
	for _, e := range exports {
		p.export(e.Name, "*"+e.Name)
		imports = append(imports, Import{Name: e.Local, Local: "*" + e.Name})
	}
	p.importFrom(imports)
}

func (p *parser) exportDefault() *Node {
	if n := p.typedItem(); n != nil {
		return n
	}
	var value *Node
	switch {
	case p.text == "class":
		value = p.classDefinition()
	case p.atFunction():
		value = p.function()
	default:
		value = p.assignment(true)
		p.semicolon()
		return p.exportValue(value)
	}
	if value.Text == "" {
		return p.exportValue(value)
	}
	p.export("default", value.Text)
	return p.declared(value)
}

// exportValue returns the declaration of a variable that holds the default export.
func (p *parser) exportValue(value *Node) *Node {
	const local = "*default"
	p.export("default", local)
	p.declare(local, Const)
	one := &Node{Kind: Declarator, Line: value.Line, X: &Node{Kind: Name, Text: local}, Y: value}
	return &Node{Kind: Declaration, Line: value.Line, Text: "const", List: []*Node{one}}
}
