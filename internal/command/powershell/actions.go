package powershell

import (
	"regexp"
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
	if name := b.get("OutVariable"); name != nil {
		r.set(r.text(name), out)
		r.last = nil // the next stage is not the only one to get it
	}
	return out
}

// catAsOneText is the twin of what gives all lines as one, so that a filter keeps all or none.
const catAsOneText = "cat -u"

// areLines reports whether each item that some commands give is one line.
func areLines(from []*command.Command) bool {
	return !slices.ContainsFunc(from, func(c *command.Command) bool {
		return c.Program == "cat" && slices.Contains(c.Flags, "-u")
	})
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
		if u.name == "Out-String" && !u.has("Stream") && r.comesFrom(u.in.values, "cat head grep") {
			r.like(u.listed, catAsOneText)
		}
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
	case getsInstances:
		return r.instances(u)
	case endsInstances:
		if name := u.get("MethodName"); name == nil || strings.EqualFold(r.text(name), "Terminate") {
			r.stopProcesses(u.listed, u.in.values)
		}
		return nil
	case queries:
		if file := u.get("InputFile"); file != nil {
			return r.like(u.listed, "sqlcmd -i", r.paths(file)...)
		}
		return r.like(u.listed, u.twin, r.join(u.get("Query"), " "))
	case revealsSecret:
		if u.has("AsPlainText") {
			return r.like(u.listed, u.twin)
		}
		return r.unknown()
	case actsAsTwin:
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
		if r.listsEnvironment(u) && strings.EqualFold(r.text(u.operands), "Name") {
			return r.like(u.listed, "cut -d= -f1")
		}
		r.handOn(u)
		return r.unknown(u.in.values)
	}
	return r.actOnFiles(u)
}

func (r *reader) echo(u use) values {
	out := slices.Concat(u.get("InputObject Object Message"), u.surplus, u.in.values)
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
func (r *reader) listsEnvironment(u use) bool {
	return u.in.from != nil && r.comesFrom(u.in.values, "printenv")
}

func (r *reader) selectObjects(u use) values {
	out := u.in.values
	if u.get("First Last Skip SkipLast Index") != nil {
		out = r.each(out, command.Narrowed)
	}
	name := strings.ToLower(r.text(u.get("ExpandProperty Property")))
	switch first := u.get("First"); {
	case r.listsEnvironment(u) && command.Listed("name key", name):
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
	if r.listsEnvironment(u) && byName && command.Listed("-eq -like -match", test) {
		expression := r.text(pattern)
		if test != "-match" {
			expression = command.NamesLike(expression)
		}
		r.like(u.listed, "grep -i -E -e", command.Field{Text: expression})
	}
	if subject == "$_" && test == "-match" && r.comesFrom(u.in.values, "cat") {
		r.like(u.listed, "grep -i -E -e", r.join(pattern, " "))
	}
	switch {
	case byName && test == "-match" && r.comesFrom(u.in.values, processListers):
		return r.each(u.in.values, func(string) string { return r.text(pattern) })
	case byName && command.Listed("-ne -notlike -notin -notmatch", test):
		return u.in.values
	case byName && subject != "fullname" && command.Listed("-eq -like -in", test) &&
		r.comesFrom(u.in.values, "Get-ChildItem "+processListers):
		var out values
		for _, name := range r.plain(pattern) {
			out = append(out, r.each(u.in.values, func(p string) string {
				return p[:strings.LastIndexByte(p, '/')+1] + command.Wild(name.Text)
			})...)
		}
		return out
	case r.comesFrom(u.in.values, processListers):
		return one(command.SomeName)
	}
	return r.each(u.in.values, command.Narrowed)
}

// comparison takes apart a block of the form { $_.Subject -test PATTERN }. With no member,
// the subject is $_.
func (r *reader) comparison(block *node) (subject, test string, pattern values) {
	if len(block.kids) != 1 {
		return "", "", nil
	}
	n := block.kids[0].bare()
	if n.kind != binary || len(n.kids) != 2 {
		return "", "", nil
	}
	switch left := n.kids[0]; {
	case left.kind == variable && left.text == "_":
		subject = "$_"
	case left.kind == access && len(left.kids) == 2:
		subject = strings.ToLower(left.kids[1].kids[0].text)
	default:
		return "", "", nil
	}
	return subject, n.kids[1].text, r.value(n.kids[1].kids[0])
}

func (r *reader) iterate(u use) values {
	process := slices.Concat(u.get("Process Parallel MemberName"), u.surplus)
	if len(process) > 0 && r.objectOf(process[:1]) == nil {
		name := strings.ToLower(process[0].Text)
		if command.Listed("delete kill terminate", name) {
			return r.method(u.in.values, dotNet{name: name, arguments: []values{process[1:]}})
		}
		if name == "value" {
			r.handOn(u)
		}
		return r.property(u.in.values, name)
	}
	o := r.objectOf(process)
	if o != nil && o.block != nil && givesName(o.block.source) && areLines(r.Stdin.From) {
		return r.like(u.listed, "cut -d= -f1")
	}
	r.runBlocks(u.get("Begin"), nil)
	out := append(r.runBlocks(process, u.in.values), r.runBlocks(u.get("End"), nil)...)
	if r.listsEnvironment(u) && r.comesFrom(out, "printenv") {
		r.handOn(u)
	}
	return out
}

// givesName reports whether a script block only gives what its item has before the first =.
func givesName(block string) bool {
	const forms = `^\{?(\$_\.split\('='(,2)?\)\[0\]|\(\$_-split'='(,2)?\)\[0\]|` +
		`\$_-replace'=\.\*\$?'(,'[^'$]*')?)(\.trim\(\))?\}?$`
	plain := strings.NewReplacer(" ", "", `"`, "'").Replace(strings.ToLower(block))
	return strings.Contains(plain, "'=") && regexp.MustCompile(forms).MatchString(plain)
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
