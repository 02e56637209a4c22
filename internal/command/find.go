package command

import (
	"path"
	"strings"
)

// The parts of find's expression.
const (
	findNames   = "-name -iname -path -ipath -wholename -iwholename"
	findActions = "-exec -execdir -ok -okdir"
	findOutputs = "-fprint -fprint0 -fprintf -fls"
	// findTests take one value and let only some files through.
	findTests = "-regex -iregex -lname -ilname -size -perm -user -group -uid -gid -links -inum " +
		"-samefile -mtime -mmin -atime -amin -ctime -cmin -newer -anewer -cnewer -used -fstype " +
		"-context -Btime -Bmin -Bnewer -mnewer -flags"
	// findSettings take one value and still let a whole tree through.
	findSettings = "-maxdepth -mindepth -type -xtype -regextype -printf"
)

// search is what find's expression selects so far.
type search struct {
	starts    []Field
	names     []string
	narrow    bool // some files are left out
	onlyFiles bool // -type f
	shallow   bool // -maxdepth 1
}

// found returns patterns for the paths that find reports. With nothing to
// narrow the search, they include the top of each tree.
func (a *Analysis) found(s search) (paths []Field) {
	if len(s.starts) == 0 {
		s.starts = []Field{{Text: "."}}
	}
	below := "/" + AnyDirs + "/"
	if s.shallow {
		below = "/"
	}
	partial := s.narrow || (s.shallow && s.onlyFiles)
	switch {
	case len(s.names) > 0:
	case partial:
		s.names = []string{picked}
	default:
		s.names = []string{Star}
	}
	a.Spend(len(s.starts) * len(s.names) * WordCost)
	paths = make([]Field, 0, len(s.starts)*(len(s.names)+1))
	for _, start := range s.starts {
		if !partial {
			paths = append(paths, start)
		}
		for _, name := range s.names {
			a.Spend(2*len(start.Text) + len(name))
			paths = append(paths, start.With(start.Text+below+name))
		}
	}
	return paths
}

func (a *Analysis) find(in *invocation) {
	var s search
	s.starts = in.findOptions()
	for len(in.rest) > 0 && !isFlag(in.rest[0].Text) && !Listed("( !", in.rest[0].Text) {
		in.Args = append(in.Args, in.rest[0].public())
		s.starts = append(s.starts, in.next())
	}
	negated := 0 // how many open parentheses lie inside a negation, plus one
	for len(in.rest) > 0 {
		primary := in.next().Text
		if isFlag(primary) {
			in.Flags = append(in.Flags, Display(primary))
		}
		switch {
		case primary == "!" || primary == "-not":
			negated = max(negated, 1)
			continue
		case primary == "(" && negated > 0:
			negated++
		case primary == ")" && negated > 0:
			negated--
		default:
			a.primary(in, &s, primary, negated > 0)
		}
		if negated == 1 {
			negated = 0
		}
	}
	if a.Stdout != nil && in.has("-printf -ls") {
		a.print(Unknown)
	} else if a.Stdout != nil && (in.has("-print -print0") || !in.has(findActions)) {
		for _, w := range a.found(s) {
			a.print(w.Text + "\n")
		}
	}
}

// findOptions takes what GNU's or BSD's find accepts before its starting
// points. It returns those that an option gives.
func (in *invocation) findOptions() (starts []Field) {
	for len(in.rest) > 0 && isFlag(in.rest[0].Text) {
		flag := in.rest[0].Text
		if strings.Trim(flag[1:], "HLPEXdsxO0123456789") != "" && !Listed("-D -f --", flag) {
			break
		}
		in.Flags = append(in.Flags, in.next().Text)
		if Listed("-D -f", flag) && len(in.rest) > 0 {
			if value := in.next(); flag == "-f" {
				starts = append(starts, value)
			}
		}
	}
	return starts
}

// primary takes one test or action, with its values.
func (a *Analysis) primary(in *invocation, s *search, primary string, negated bool) {
	switch {
	case primary == "-delete":
		a.Plain = false
		for _, w := range a.found(*s) {
			a.use(in, w.Text, removed)
		}
	case primary == "-prune":
		if len(in.rest) > 0 && Listed("-o -or", in.rest[0].Text) {
			s.names = nil // those were the names to skip
		}
	case primary == "-empty":
		s.narrow = true
	case len(in.rest) == 0:
	case Listed(findActions, primary):
		a.findExec(in, *s)
	case Listed(findOutputs, primary):
		a.Plain = false
		a.use(in, in.next().Text, written)
		if primary == "-fprintf" && len(in.rest) > 0 {
			in.next()
		}
	case Listed(findNames, primary):
		if name := path.Base(in.next().Text); !negated { // all but a few names is still the tree
			s.names = append(s.names, Wild(name))
			s.narrow = true
		}
	case primary == "-files0-from":
		in.next()
		s.starts = []Field{{Text: Unknown}}
	case Listed(findTests, primary) || strings.HasPrefix(primary, "-newer"):
		in.next()
		s.narrow = true
	case Listed(findSettings, primary):
		switch primary + " " + in.next().Text {
		case "-type f":
			s.onlyFiles = !negated
		case "-type l", "-xtype l":
			s.narrow = true
		case "-maxdepth 1":
			s.shallow = true
		case "-mindepth 0", "-mindepth 1":
		default:
			s.narrow = s.narrow || primary == "-mindepth"
		}
	}
}

func (a *Analysis) findExec(in *invocation, s search) {
	var words []Field
	for len(in.rest) > 0 {
		w := in.next()
		if w.Text == ";" || (w.Text == "+" && len(words) > 0 && words[len(words)-1].Text == "{}") {
			break
		}
		words = append(words, w)
	}
	if len(words) > 0 {
		a.runEach(in, words, "{}", a.found(s))
	}
}
