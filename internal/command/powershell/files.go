package powershell

import (
	"path"
	"slices"
	"strings"

	"hookmux/internal/command"
)

// listers are the cmdlets whose values are files.
const listers = "Get-ChildItem Get-Item"

func (r *reader) actOnFiles(u use) values {
	if name, ok := inEnvironment(r.text(u.get("Path LiteralPath"))); ok {
		return r.actOnEnvironment(u, name)
	}
	switch u.does {
	case removes:
		return r.remove(u)
	case lists:
		return r.list(u)
	case finds:
		return madeBy(u.listed, r.absolute(r.items(u)))
	case reads:
		if count := u.get("TotalCount"); count != nil {
			return r.like(u.listed, "head -n", append(values{r.join(count, "")}, r.items(u)...)...)
		}
		if u.twin == "cat" && (u.name != "Get-Content" || u.get("Raw Delimiter ReadCount") != nil) {
			return r.like(u.listed, catAsOneText, r.items(u)...)
		}
		return r.like(u.listed, u.twin, r.items(u)...)
	case searches:
		return r.search(u)
	case writes, appends:
		return r.writeContent(u)
	case creates:
		return r.create(u)
	case copies, renames:
		return r.transfer(u)
	case packs:
		return r.like(u.listed, u.twin, append(r.paths(u.get("DestinationPath")), r.items(u)...)...)
	case unpacks:
		into := append(r.paths(u.get("DestinationPath")), command.Field{Text: "."})
		return r.like(u.listed, u.twin, append(r.items(u), command.Field{Text: "-d"}, into[0])...)
	case tests:
		r.like(u.listed, u.twin, r.items(u)...)
		return r.unknown()
	case changesDir:
		if dirs := r.items(u); r.text(u.get("Path")) == "-" {
			return r.like(u.listed, "cd -")
		} else if len(dirs) > 0 || u.get("Path") == nil {
			return r.like(u.listed, u.twin, dirs[:min(1, len(dirs))]...)
		}
		return r.like(u.listed, u.twin, r.unknown()...) // the registry, say
	case givesDir:
		return one(r.Dir)
	case joinsPaths:
		below := r.join(slices.Concat(u.get("ChildPath"), u.get("AdditionalChildPath"), u.surplus), "/")
		join := func(p string) string { return p + "/" + below.Text }
		r.Spend(len(below.Text) * (len(u.get("Path")) + len(u.in.values)))
		return r.each(slices.Concat(u.get("Path"), u.in.values), join)
	case splitsPath:
		if u.has("Leaf") || u.has("LeafBase") || u.has("Extension") {
			return r.each(r.items(u), r.leaf)
		}
		return r.each(r.items(u), r.parent)
	}
	return r.temporaryFile()
}

func (r *reader) temporaryFile() values {
	return one(r.text(r.Environment("TEMP")) + "/tmpXXXXXX.tmp")
}

// actOnEnvironment follows a cmdlet that is given env:NAME, or env: for all of it.
func (r *reader) actOnEnvironment(u use, name string) values {
	switch u.does {
	case lists, finds, reads:
		if u.has("Name") {
			return one(command.SomeName)
		}
		if name == "" || strings.Contains(name, "*") {
			return r.output(func() *command.Command { return r.ListVariables(u.listed, name) })
		}
		return r.like(u.listed, "printenv", command.Field{Text: name})
	case removes:
		r.SetEnvironment(name)
	case writes, creates:
		r.SetEnvironment(name, r.join(u.get("Value"), " "))
	}
	return r.unknown()
}

// below returns the patterns for what -Filter and -Include take below some paths, or for
// all that is there.
func (r *reader) below(u use, dirs values, every string) (found values) {
	names := r.each(u.get("Include Filter"), command.Wildcards)
	if names == nil {
		names = one(every)
	}
	for _, dir := range dirs {
		if base := path.Base(dir.Text); base == command.Star {
			dir.Text = path.Dir(dir.Text)
		}
		if u.has("Recurse") || u.get("Depth") != nil {
			dir.Text += "/" + command.AnyDirs
		}
		r.Spend(len(names) * len(dir.Text))
		found = append(found, r.each(names, func(name string) string { return dir.Text + "/" + name })...)
	}
	return found
}

// remove follows Remove-Item. It takes a whole listing as it takes -Recurse.
func (r *reader) remove(u use) values {
	items := r.items(u)
	head := "rm"
	if u.has("Recurse") || r.comesFrom(items, "Get-ChildItem") {
		head += " -r"
	}
	if u.has("Force") {
		head += " -f"
	}
	if u.get("Include Filter") != nil {
		items = r.below(u, items, "")
	}
	if len(items) == 0 {
		return nil
	}
	return r.like(u.listed, head, items...)
}

func (r *reader) list(u use) (found values) {
	dirs := r.items(u)
	if u.get("Path LiteralPath") == nil && !u.in.piped {
		dirs = one(".")
	}
	r.like(u.listed, "ls", dirs...)
	r.last = nil
	every := command.Star
	if (u.has("File") && !u.has("Recurse")) || u.has("Hidden") || u.get("Attributes") != nil {
		every = command.Narrowed(every)
	}
	filtered := u.get("Include Filter") != nil
	for _, dir := range r.absolute(dirs) {
		parent, name := path.Split(dir.Text)
		isPattern := command.IsMarked(name) && !command.IsUnknown(name) && name != command.Star
		switch {
		case isPattern && !filtered && u.has("Recurse"):
			found = append(found, dir.With(parent+command.AnyDirs+"/"+name))
		case isPattern && !filtered:
			found = append(found, dir)
		default:
			found = append(found, r.below(u, values{dir}, every)...)
			if !filtered && strings.Contains(name, ".") && dir.Text != r.Place.Project {
				found = append(found, dir) // it may be a file
			}
		}
	}
	if u.has("Name") {
		found = r.each(found, r.leaf)
	}
	return madeBy(u.listed, found)
}

func (r *reader) search(u use) values {
	head := "grep"
	for _, pair := range [...][2]string{{"NotMatch", " -v"}, {"Quiet", " -q"}} {
		if u.has(pair[0]) {
			head += pair[1]
		}
	}
	if !u.has("CaseSensitive") {
		head += " -i"
	}
	if u.has("SimpleMatch") {
		head += " -F"
	} else {
		head += " -E"
	}
	var words values
	for _, w := range r.plain(u.get("Context")) {
		words = append(words, command.Field{Text: "-C"}, w)
	}
	for _, w := range r.plain(u.get("Pattern")) {
		words = append(words, command.Field{Text: "-e"}, w)
	}
	files := r.namedItems(u)
	if r.comesFrom(u.in.values, listers) {
		files = append(files, r.paths(u.in.values)...)
	}
	return r.like(u.listed, head, append(words, files...)...)
}

func (r *reader) writeContent(u use) values {
	files := r.namedItems(u)
	text := u.get("Value")
	if u.get("Path LiteralPath") == nil && u.get("Variable") == nil {
		files = r.paths(u.in.values)
	} else if text == nil {
		text = u.in.values
	}
	if name := u.get("Variable"); name != nil {
		r.set(r.text(name), text)
	}
	r.write(u.listed, files, text, u.does == appends || u.has("Append"))
	if u.name == "Tee-Object" {
		return text
	}
	return nil
}

// write lists tee, with the text that goes into the files as its input.
func (r *reader) write(c *command.Command, files, text values, appends bool) {
	head := "tee"
	if appends {
		head += " -a"
	}
	stdin := r.Stdin
	lines := r.join(text, "\n")
	r.Stdin = command.Stream{Text: lines.Text + "\n", From: r.Union(stdin.From, lines.From)}
	r.like(c, head, files...)
	r.Stdin = stdin
}

func (r *reader) create(u use) values {
	paths := r.paths(slices.Concat(u.get("Path"), u.surplus))
	if name := u.get("Name"); name != nil {
		if paths == nil {
			paths = one(".")
		}
		below := r.WindowsPath(r.text(name))
		r.Spend(len(paths) * len(below))
		paths = r.each(paths, func(dir string) string { return dir + "/" + below })
	}
	text := slices.Concat(u.get("Value"), u.in.values)
	switch sort := strings.ToLower(r.text(u.get("ItemType"))); {
	case u.twin != "" || strings.HasPrefix(sort, "d"):
		r.like(u.listed, "mkdir -p", paths...)
	case sort != "" && !strings.HasPrefix(sort, "f"):
		r.like(u.listed, "ln -s", append(r.paths(text), paths...)...)
	case len(text) > 0 || u.has("Force"):
		r.write(u.listed, paths, text, false)
	default:
		r.like(u.listed, "touch", paths...)
	}
	return r.absolute(paths)
}

// transfer follows the cmdlets that copy, move and rename.
func (r *reader) transfer(u use) values {
	head := u.twin
	if u.has("Recurse") {
		head += " -r"
	}
	items := r.items(u)
	if u.get("Include Filter") != nil {
		items = r.below(u, items, "")
	}
	target := u.get("Destination NewName")
	if o := r.objectOf(target); o.isBlock() { // it is worked out for each item
		target = r.runBlocks(target, u.in.values)
	}
	to := append(r.paths(target), command.Field{Text: "."})[0]
	if u.does != renames {
		return r.like(u.listed, head, append(items, to)...)
	}
	for _, item := range items {
		r.like(u.listed, head+" -T", item, to.With(path.Dir(item.Text)+"/"+r.leaf(to.Text)))
	}
	return nil
}
