package process

import (
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/script/predict/identity"
)

// question prepares to start the running program with other arguments. The answer is
// taken to depend on the variables whose names begin with one of some prefixes.
func (p *Process) question(args []string, prefixes ...string) *identity.Question {
	q := &identity.Question{Argv: slices.Concat([]string{p.Path(p.Dir, p.Program.Found)}, args)}
	// A store may hold one file under the names of two versions, and only the link tells.
	q.Context = []string{p.Program.Path}
	if len(prefixes) == 0 {
		return q
	}
	env := p.Environ()
	for _, entry := range env {
		if slices.ContainsFunc(prefixes, func(s string) bool { return strings.HasPrefix(entry, s) }) {
			name, _, _ := strings.Cut(entry, "=")
			value, _ := env.Getenv(name)
			q.Context = append(q.Context, name+"="+value)
		}
	}
	slices.Sort(q.Context)
	q.Context = slices.Compact(q.Context)
	return q
}

// answer returns what a program has said of itself, and gives up if it cannot be modelled.
// If it has not been asked yet the question travels as a panic, like a [Doubt]: whoever
// runs the simulation asks it, and starts over.
func (p *Process) answer(q *identity.Question) facts {
	key := q.Key()
	answer, known := p.Machine.answers[key]
	if !known {
		p.Spend(16 * LookCost)
		if answer, known = p.Machine.register.Recall(q); !known {
			q.Dir = p.Dir
			q.Env = slices.Concat(p.Environ(), q.Env)
			panic(q)
		}
		p.Machine.answers[key] = answer
	}
	if answer.Facts == "" {
		GiveUp("runs", p.Program.Found+", which", answer.Doubt)
	}
	addPart(&p.Programs, q.Argv[0], p.Program.Path+answer.Stamp)
	return facts(answer.Facts)
}

// Ask puts a question that has ended a simulation. It is the only place where a prediction
// starts a program, and the program is one that the script would have started at that point.
func (m *Machine) Ask(q *identity.Question) { m.answers[q.Key()] = m.register.Ask(q) }

// facts is a program's description of itself: on each line a name, a space and a value.
type facts string

// all returns the values of a name, in order.
func (f facts) all(name string) (values []string) {
	for line := range strings.SplitSeq(string(f), "\n") {
		if first, value, _ := strings.Cut(line, " "); first == name {
			values = append(values, value)
		}
	}
	return values
}

// get returns the first value of a name, or "".
func (f facts) get(name string) string {
	for line := range strings.SplitSeq(string(f), "\n") {
		if first, value, _ := strings.Cut(line, " "); first == name {
			return value
		}
	}
	return ""
}

// without drops the lines of some names.
func (f facts) without(names ...string) string {
	dropped := func(line string) bool {
		name, _, _ := strings.Cut(line, " ")
		return slices.Contains(names, name)
	}
	return strings.Join(slices.DeleteFunc(strings.Split(string(f), "\n"), dropped), "\n")
}

// described returns the facts in a reply, unless the program said or did anything besides.
func described(reply identity.Reply) (f facts, quiet bool) {
	whole := strings.HasPrefix(reply.Stdout, "version ") && strings.HasSuffix(reply.Stdout, "\nend\n")
	return facts(reply.Stdout), whole && reply.Stderr == "" && reply.Code == 0
}

// Version is a program's version. A part that it does not give is 0.
type Version struct{ Major, Minor, Patch int }

// AtLeast reports whether v is major.minor or later.
func (v Version) AtLeast(major, minor int) bool {
	return v.Major > major || (v.Major == major && v.Minor >= minor)
}

// parseVersion reads the numbers with which a text such as "5.2.15(1)-release" begins.
func parseVersion(text string) (v Version) {
	for _, part := range [...]*int{&v.Major, &v.Minor, &v.Patch} {
		rest := strings.TrimLeft(text, "0123456789")
		*part, _ = strconv.Atoi(text[:len(text)-len(rest)])
		text = strings.TrimPrefix(rest, ".")
	}
	return v
}
