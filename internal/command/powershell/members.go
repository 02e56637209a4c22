package powershell

import (
	"encoding/base64"
	"path"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/command"
)

// access follows an operand through its members, methods and indexes.
func (r *reader) access(steps []*node) values {
	expanded := len(r.expanded)
	first := steps[0]
	v := r.eval(first)
	for i, step := range steps[1:] {
		name := r.text(r.value(step.kids[0]))
		var arguments []values
		for _, kid := range step.kids[1:] {
			arguments = append(arguments, r.value(kid))
		}
		if !command.Listed("trim tostring format", strings.ToLower(name)) {
			r.expanded = r.expanded[:expanded] // a length or a part is not the whole value
		}
		static := i == 0 && first.kind == typeName
		switch o := r.objectOf(v); {
		case static:
			v = r.static(dotNet{shortType(first.text), strings.ToLower(name), arguments})
		case step.kind == method && i == 0 && first.kind == variable && o == nil &&
			command.Listed("add addrange", strings.ToLower(name)):
			r.assign(first, slices.Concat(v, slices.Concat(arguments...)), true)
			v = nil
		case step.kind == method:
			v = r.method(v, dotNet{"", strings.ToLower(name), arguments})
		case o != nil:
			v = r.entry(o, name)
		case step.kind == index:
			v = r.element(v, name)
		default:
			v = r.property(v, strings.ToLower(name))
		}
	}
	return v
}

func (r *reader) entry(o *object, key string) values {
	v, found := r.get(o, key)
	switch {
	case found:
		return v
	case strings.EqualFold(key, "Values"):
		return slices.Concat(o.members...)
	}
	return r.unknown()
}

// element returns one of an array's values, or all if it cannot be told which.
func (r *reader) element(v values, index string) values {
	at, err := strconv.Atoi(index)
	if at < 0 {
		at += len(v)
	}
	switch {
	case len(v) == 1:
		return r.each(v, command.Narrowed)
	case err == nil && 0 <= at && at < len(v):
		return v[at : at+1]
	}
	return v
}

func (r *reader) property(v values, name string) values {
	switch name {
	case "fullname", "path", "providerpath", "pspath", "content", "source":
		return v
	case "id", "processid", "processname":
		if r.comesFrom(v, processListers) {
			return v
		}
	case "name", "key", "pschildname":
		if r.comesFrom(v, "printenv") {
			r.silence()
			return one(command.SomeName)
		}
		return r.each(v, r.leaf)
	case "basename":
		return r.each(v, func(p string) string { return stem(r.leaf(p)) })
	case "directory", "directoryname", "parent", "psparentpath":
		return r.each(v, r.parent)
	case "count", "length":
		r.silence()
		return one(command.SomeName)
	}
	if name == "id" || name == "owningprocess" || r.text(v) == command.SomeName {
		return one(command.SomeName)
	}
	return r.unknown(v)
}

func (r *reader) leaf(p string) string {
	return strings.ReplaceAll(path.Base(r.WindowsPath(p)), command.Unknown, command.SomeName)
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func (r *reader) parent(p string) string {
	if strings.HasSuffix(p, command.Unknown) {
		return command.Unknown
	}
	return path.Dir(strings.TrimSuffix(r.WindowsPath(p), "/"))
}

// dotNet is a use of a member of .NET. The names are in lower case.
type dotNet struct {
	class, name string
	arguments   []values
}

func (d dotNet) argument(at int) values {
	if at < len(d.arguments) {
		return d.arguments[at]
	}
	return nil
}

// shortType returns a type's name without its namespace.
func shortType(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func (r *reader) method(v values, d dotNet) values {
	first := d.argument(0)
	switch d.name {
	case "invoke", "invokereturnasis":
		if o := r.objectOf(v); o.isBlock() {
			return r.invoke("", o, positional(slices.Concat(d.arguments...)), input{})
		}
	case "invokescript":
		return r.evaluate(r.Builtin("Invoke-Expression", nil, nil), first)
	case "foreach":
		return r.runBlocks(first, v)
	case "where":
		r.runBlocks(first, v)
		return r.each(v, command.Narrowed)
	case "tostring", "getnewclosure":
		return v
	case "trim":
		return r.each(v, strings.TrimSpace)
	case "trimend":
		return r.each(v, func(text string) string { return strings.TrimRight(text, r.text(first)+" ") })
	case "tolower":
		return r.each(v, strings.ToLower)
	case "replace":
		return r.replaceText(v, r.text(first), r.text(d.argument(1)))
	case "split":
		return r.split(v, func(text string) []string { return strings.Split(text, r.text(first)) })
	case "getstring": // of Encoding: its bytes are text already, but for UTF-16's zeros
		return r.replaceText(first, "\x00", "")
	case "downloadstring", "downloaddata", "getstringasync", "openread":
		return r.like(r.dotNetCall(d), "curl", r.plain(first)...)
	case "downloadfile":
		return r.like(r.dotNetCall(d), "curl -o", append(r.paths(d.argument(1)), r.plain(first)...)...)
	case "uploadfile":
		file := r.paths(d.argument(len(d.arguments[min(1, len(d.arguments)):])))
		return r.like(r.dotNetCall(d), "curl -T", append(file, r.plain(first)...)...)
	case "substring":
		if r.comesFrom(v, "printenv") { // a part is not the whole value
			return one(command.SomeName)
		}
	case "kill", "terminate":
		r.stopProcesses(r.dotNetCall(d), v)
		return nil
	case "delete", "moveto", "copyto", "opentext":
		d.class = "file"
		d.name = strings.TrimSuffix(d.name, "to")
		d.arguments = slices.Concat([]values{v}, d.arguments)
		return r.static(d)
	}
	if r.text(v) == command.SomeName {
		return v
	}
	return r.unknown(append(d.arguments, v)...)
}

func (r *reader) dotNetCall(d dotNet) *command.Command {
	name := d.name
	if d.class != "" {
		name = d.class + "::" + name
	}
	return r.Builtin(name, nil, r.plain(slices.Concat(d.arguments...)))
}

func (r *reader) static(d dotNet) values {
	first := d.argument(0)
	switch d.class + "::" + d.name {
	case "scriptblock::create":
		code := r.join(first, "\n")
		return r.keep(&object{code: &command.Stream{Text: code.Text, From: code.From}})
	case "convert::frombase64string":
		if data, err := base64.StdEncoding.DecodeString(r.text(first)); err == nil {
			return one(strings.ToValidUTF8(string(data), "\uFFFD"))
		}
	case "string::format":
		return values{r.format(first, slices.Concat(d.arguments[min(1, len(d.arguments)):]...))}
	case "path::combine", "path::join":
		return r.combine(d)
	case "path::getfullpath":
		return r.absolute(first)
	case "path::getdirectoryname", "directory::getparent":
		return r.each(first, r.parent)
	case "path::getfilename":
		return r.each(first, r.leaf)
	case "path::gettemppath":
		return one(r.text(r.Environment("TEMP")) + "/")
	case "path::gettempfilename":
		return r.temporaryFile()
	case "path::getrandomfilename", "guid::newguid", "datetime::now", "datetime::utcnow":
		return one(command.SomeName)
	case "directory::getcurrentdirectory", "environment::currentdirectory":
		return one(r.Dir)
	case "fileinfo::new", "directoryinfo::new":
		return first
	case "environment::getfolderpath":
		return r.knownFolder(strings.ToLower(r.text(first)))
	case "specialfolder::" + d.name, "environment+specialfolder::" + d.name:
		return one(d.name)
	case "environment::getenvironmentvariable":
		return r.environment(r.text(first))
	case "environment::getenvironmentvariables":
		return r.like(r.dotNetCall(d), "printenv")
	case "environment::setenvironmentvariable":
		r.SetEnvironment(r.text(first), r.join(d.argument(1), " "))
		return nil
	case "process::start":
		return r.start(r.dotNetCall(d), first, d.argument(1))
	case "streamreader::new":
		return r.like(r.dotNetCall(d), "cat", r.paths(first)...)
	}
	if command.Listed("file directory filesystem", d.class) {
		return r.fileCall(d)
	}
	return r.unknown(d.arguments...)
}

// fileCall follows a method of File, Directory, or Visual Basic's FileSystem.
func (r *reader) fileCall(d dotNet) values {
	paths := r.paths(d.argument(0))
	both := slices.Concat(paths, r.paths(d.argument(1)))
	starts := func(prefix string) bool { return strings.HasPrefix(d.name, prefix) }
	switch {
	case starts("delete"):
		if recurses, known := truth(d.argument(1)); recurses || !known || d.name == "deletedirectory" {
			return r.like(r.dotNetCall(d), "rm -r", paths...)
		}
		return r.like(r.dotNetCall(d), "rm", paths...)
	case d.name == "readalltext":
		return r.like(r.dotNetCall(d), catAsOneText, paths...)
	case starts("read") || command.Listed("openread opentext", d.name):
		return r.like(r.dotNetCall(d), "cat", paths...)
	case starts("write") || starts("append") || command.Listed("create createtext openwrite", d.name):
		r.write(r.dotNetCall(d), paths, d.argument(1), starts("append"))
		return nil
	case starts("copy"):
		return r.like(r.dotNetCall(d), "cp", both...)
	case starts("move") || starts("replace"):
		return r.like(r.dotNetCall(d), "mv", both...)
	case d.name == "createdirectory":
		return r.like(r.dotNetCall(d), "mkdir -p", paths...)
	}
	return r.unknown(d.arguments...)
}

// combine joins paths. Combine, unlike Join, starts anew at one that has a root.
func (r *reader) combine(d dotNet) values {
	var parts values
	for _, part := range r.plain(slices.Concat(d.arguments...)) {
		p := r.WindowsPath(part.Text)
		if d.name == "combine" && (path.IsAbs(p) || strings.Contains(p, ":/")) {
			parts = nil
		}
		parts = append(parts, part)
	}
	return values{r.join(parts, "/")}
}

func (r *reader) knownFolder(name string) values {
	below := ""
	switch name {
	case "userprofile":
	case "desktop", "desktopdirectory":
		below = "/Desktop"
	case "mydocuments", "personal":
		below = "/Documents"
	case "applicationdata":
		return r.Environment("APPDATA")
	case "localapplicationdata":
		return r.Environment("LOCALAPPDATA")
	default:
		return r.unknown()
	}
	return one(r.Scalar("HOME") + below)
}
