package powershell

import (
	"slices"
	"strings"

	"hookmux/internal/command"
)

// use is one call of a cmdlet.
type use struct {
	*cmdlet
	*binding
	listed *command.Command
	in     input
}

// cmdlet lists a cmdlet, and does what its row says.
func (r *reader) cmdlet(row *cmdlet, b *binding, arguments []argument, in input) values {
	c := r.Builtin(row.name, flagsOf(arguments, row.parameters), r.plain(b.operands))
	for i, name := range b.given.keys {
		_, takesValue := lookUp(row.parameters, name)
		if takesValue && slices.Contains(c.Flags, "-"+name) {
			text := command.Display(r.join(b.given.members[i], ",").Text)
			c.Options = append(c.Options, command.Option{Flag: "-" + name, Value: text})
		}
	}
	whatIf, given := r.get(&b.given, "WhatIf")
	if !given && command.Listed("Remove Set Add Clear New Copy Move Rename Stop", verb(row.name)) &&
		row.does != changesDir {
		whatIf = r.variable("WhatIfPreference")
	}
	if holds, known := truth(whatIf); holds && known {
		return nil
	}
	if v, given := r.get(&b.given, "InputObject"); given && row.does != echoes {
		in = input{values: v, piped: true}
	}
	out := r.act(use{row, b, c, in})
	if r.last != nil {
		r.connect(in, r.last)
	}
	return out
}

func verb(name string) string {
	verb, _, _ := strings.Cut(name, "-")
	return verb
}

func (r *reader) act(u use) values {
	switch u.does {
	case names:
		return one(command.SomeName)
	case echoes:
		return r.echo(u)
	case passes:
		r.runBlocks(u.get("Property"), u.in.values)
		r.handOn(u)
		return u.in.values
	case selects:
		return r.selectObjects(u)
	case filters:
		return r.filter(u)
	case iterates:
		return r.iterate(u)
	case measures:
		r.like(u.listed, u.twin)
		return one(command.SomeName)
	case discards:
		r.last = u.in.from
		r.silence()
		r.last = nil
		return nil
	case downloads:
		return r.download(u)
	case evaluates:
		return r.evaluate(u.listed, slices.Concat(u.get("Command"), u.in.values))
	case invokes:
		return r.invokeCommand(u)
	case starts:
		return r.startProcess(u)
	case getsProcesses:
		return r.processes(u)
	case stopsProcesses:
		r.KillNamed(u.listed, r.plain(u.get("Name")))
		r.stopProcesses(u.listed, slices.Concat(u.get("Id"), u.in.values))
		return nil
	case queries:
		if file := u.get("InputFile"); file != nil {
			return r.like(u.listed, "sqlcmd -i", r.paths(file)...)
		}
		return r.like(u.listed, u.twin, r.join(u.get("Query"), " "))
	case wrecks:
		return r.like(u.listed, u.twin)
	case setsVariable:
		r.set(r.text(u.get("Name")), u.get("Value"))
		return nil
	case setsAlias:
		r.Set(aliasPrefix+strings.ToLower(r.text(u.get("Name"))), u.get("Value")...)
		return nil
	case constructs:
		class := shortType(strings.ToLower(r.text(u.get("TypeName"))))
		return r.static(dotNet{class, "new", []values{u.get("ArgumentList")}})
	case informs:
		r.runBlocks(u.operands, u.in.values)
		r.handOn(u)
		return r.unknown(u.in.values)
	}
	return r.actOnFiles(u)
}

func (r *reader) echo(u use) values {
	out := slices.Concat(u.get("InputObject Object"), u.surplus, u.in.values)
	if u.name == "Write-Output" {
		r.like(u.listed, u.twin, r.plain(out)...)
		return out
	}
	if u.in.from != nil {
		u.in.from.Diverted = false
	}
	kept := r.kept
	r.kept = 0 // it goes to the screen
	r.like(u.listed, u.twin, r.plain(out)...)
	r.kept = kept
	r.last = nil
	return nil
}

// handOn notes that a stage leaves the output of the one before as it is, or nearly.
func (r *reader) handOn(u use) {
	r.last = u.in.from
	if r.last != nil && r.kept == 0 && r.Stdout == nil {
		r.last.Diverted = false
	}
}

// listsEnvironment reports whether a stage is handed the variables of the environment.
func (u use) listsEnvironment() bool {
	return u.in.from != nil && u.in.from.Program == "printenv"
}

func (r *reader) selectObjects(u use) values {
	out := u.in.values
	if u.get("First Last Skip SkipLast Index") != nil {
		out = r.each(out, command.Narrowed)
	}
	name := strings.ToLower(r.text(u.get("ExpandProperty Property")))
	switch first := u.get("First"); {
	case u.listsEnvironment() && command.Listed("name key", name):
		r.like(u.listed, "cut -d= -f1")
	case first != nil && u.get("Last Skip Index") == nil && r.comesFrom(out, "cat"):
		r.like(u.listed, "head -n", r.join(first, ""))
	default:
		r.handOn(u)
	}
	if u.get("ExpandProperty") != nil {
		return r.property(out, name)
	}
	return out
}

// filter follows Where-Object. A test of names keeps files of that pattern, one that only
// leaves a few out still takes the whole folder, and any other takes some.
func (r *reader) filter(u use) values {
	property := u.get("Property")
	test := ""
	subject := strings.ToLower(r.text(property))
	pattern := u.get("Value")
	for name := range strings.FieldsSeq(comparisons) {
		if u.has(name) {
			test = "-" + strings.ToLower(name)
		}
	}
	if o := r.objectOf(property); o != nil && o.block != nil {
		r.kept++
		r.runBlocks(property, u.in.values)
		r.kept--
		subject, test, pattern = r.comparison(o.block)
	}
	byName := command.Listed("name processname fullname", subject)
	r.handOn(u)
	if u.listsEnvironment() && byName && command.Listed("-eq -like -match", test) {
		r.like(u.listed, "grep -i -E -e", command.Field{Text: expressionOf(test, r.text(pattern))})
	}
	switch {
	case byName && command.Listed("-ne -notlike -notin -notmatch", test):
		return u.in.values
	case byName && subject != "fullname" && command.Listed("-eq -like -in", test) &&
		r.comesFrom(u.in.values, "Get-ChildItem Get-Process"):
		var out values
		for _, name := range r.plain(pattern) {
			out = append(out, r.each(u.in.values, func(p string) string {
				return p[:strings.LastIndexByte(p, '/')+1] + command.Wild(name.Text)
			})...)
		}
		return out
	case r.comesFrom(u.in.values, "Get-Process"):
		return one(command.SomeName)
	}
	return r.each(u.in.values, command.Narrowed)
}

// expressionOf returns the regular expression for the lines NAME=VALUE whose names pass a test.
func expressionOf(test, pattern string) string {
	switch {
	case test == "-match":
		return pattern
	case strings.HasPrefix(pattern, "*"):
		return strings.Trim(pattern, "*")
	}
	return "^" + strings.Trim(pattern, "*")
}

// comparison takes apart a block of the form { $_.Subject -test PATTERN }.
func (r *reader) comparison(block *node) (subject, test string, pattern values) {
	if len(block.kids) != 1 {
		return "", "", nil
	}
	n := block.kids[0].bare()
	if n.kind != binary || len(n.kids) != 2 || n.kids[0].kind != access || len(n.kids[0].kids) != 2 {
		return "", "", nil
	}
	right := n.kids[1].kids[0]
	return strings.ToLower(n.kids[0].kids[1].kids[0].text), n.kids[1].text, r.value(right)
}

func (r *reader) iterate(u use) values {
	process := slices.Concat(u.get("Process Parallel MemberName"), u.surplus)
	if len(process) > 0 && r.objectOf(process[:1]) == nil {
		name := strings.ToLower(process[0].Text)
		if name == "delete" || name == "kill" {
			return r.method(u.in.values, dotNet{name: name, arguments: []values{process[1:]}})
		}
		return r.property(u.in.values, name)
	}
	r.runBlocks(u.get("Begin"), nil)
	return append(r.runBlocks(process, u.in.values), r.runBlocks(u.get("End"), nil)...)
}

func (r *reader) download(u use) values {
	words := r.plain(u.get("Uri"))
	add := func(flag string, v values) {
		for _, w := range v {
			words = append(words, command.Field{Text: flag}, w)
		}
	}
	add("-X", r.each(u.get("Method"), strings.ToUpper))
	add("-o", r.paths(u.get("OutFile")))
	add("-T", r.paths(u.get("InFile")))
	add("--data-raw", r.plain(u.get("Body")))
	return r.like(u.listed, u.twin, words...)
}
