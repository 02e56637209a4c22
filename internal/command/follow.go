package command

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"hookmux/internal/text"
)

// A line is read twice at most. The first reading stops at what was typed, and notes in
// Line.Leads whether there is more. A second one, in a Place that has Beyond, also follows
// inline code, script files and tasks. What it finds there is at second hand.

// Beyond asks for the second reading. Without a disk its functions are nil.
type Beyond struct {
	// Read returns a regular file of at most MaxLength bytes.
	Read func(path string) (contents string, ok bool)
	// List returns the names in a directory.
	List func(dir string) []string
	// Tasks is set by package readers.
	Tasks Tasks
}

// Tasks follows a task runner, such as make, which is given args in the present directory.
type Tasks func(a *Analysis, runner string, args []Field)

// The limits at second hand. What lies past one is not seen, and that is no error.
const (
	maxChain     = 10             // scripts and tasks that start each other
	followBudget = 3 * baseBudget // for the whole line, and baseBudget for one of its commands
	maxLink      = 80             // bytes of one link, as it is shown
)

// SecondHand reports whether the command, or the present frame, was not typed.
func (o *Origin) SecondHand() bool { return len(o.Chain) > 0 }

// LoadsSettings reports whether a script or a task reads the command's files only to set
// variables, as source .env and export $(cat .env) do.
func (c *Command) LoadsSettings() bool {
	filters := c.Silenced && Listed("cat grep egrep sed awk tr cut head tail sort xargs", c.Program)
	return c.SecondHand() && (filters || c.Program == "" || Listed("source .", c.Program))
}

// Route says how the line comes to run the command: npm run fresh → prisma migrate reset.
func (c *Command) Route() string {
	return strings.Join(append(slices.Clip(c.Chain), link(cmp.Or(c.Source, c.Program))), " → ")
}

func link(source string) string {
	first, _, _ := strings.Cut(strings.ReplaceAll(Display(source), "\\\n", " "), "\n")
	return text.Head(strings.Join(strings.Fields(first), " "), maxLink)
}

// follow goes on into what a command runs that is not on the line.
func (a *Analysis) follow(in *invocation) {
	name := strings.TrimRight(in.Program, "0123456789.")
	framework, rest, isFramework := frameworkShell(in.words)
	switch row := interpreterNamed(name); {
	case isFramework && (row.flags != "" || Listed(frameworks, name)):
		a.followFramework(in, framework, rest)
	case name == "node" && in.has("--run"):
		script, _ := in.value("--run")
		a.startTasks(in, "npm", append(Words("run --ignore-scripts "+script+" --"), in.operands...))
	case in.isStartedBy("concurrently") && isScriptShorthand(in.words[0].Text):
		_, scripts, _ := strings.Cut(a.Concat(in.words).Text, ":")
		a.startTasks(in, "run-s", []Field{{Text: scripts}})
	case name == "prisma" && len(in.Args) > 1 && in.Args[0].Text+" "+in.Args[1].Text == "db seed":
		a.startTasks(in, name, nil)
	case row.flags != "" && a.followInterpreter(in, row):
	case in.row.kind == shell:
		a.followShell(in)
	case in.row.kind == sources:
		a.followSource(in)
	case Listed(databaseClients, name):
		a.followQueries(in)
	case Listed(taskRunners, name):
		a.followTasks(in)
	case strings.Contains(in.words[0].Text, "/") || (len(a.via) > 0 && path.Ext(name) == ".py"):
		a.followProgram(in)
	case in.isStartedBy("python") && isOwnModule(in):
		a.followModule(in)
	}
}

const taskRunners = "npm pnpm yarn bun make gmake just turbo lerna npm-run-all run-s run-p " +
	"deno composer"

func (a *Analysis) followTasks(in *invocation) {
	// Of a package manager's own verbs, only a few run scripts.
	if a.Remote || (Listed("npm pnpm yarn bun", in.Program) && len(in.Args) > 0 &&
		IsManagerVerb(in.Args[0].Text) && !Listed("install i ci pack publish version", in.Args[0].Text)) {
		return
	}
	a.startTasks(in, in.Program, in.words[1:])
}

func (a *Analysis) startTasks(in *invocation, runner string, args []Field) {
	a.further(func() {
		a.child(in, func() { a.Place.Beyond.Tasks(a, runner, args) })
	})
}

// isStartedBy reports whether the nearest wrapper is a program, in any version.
func (in *invocation) isStartedBy(program string) bool {
	return len(in.Via) > 0 && strings.TrimRight(in.Via[len(in.Via)-1], "0123456789.") == program
}

// isScriptShorthand reports whether a word has the form npm:SCRIPT.
func isScriptShorthand(word string) bool {
	manager, _, found := strings.Cut(word, ":")
	return found && Listed("npm pnpm yarn bun", manager)
}

// further runs body at second hand, below the present command. The first reading only
// notes that it could.
func (a *Analysis) further(body func()) {
	a.Leads = true
	if a.Place.Beyond == nil || len(a.Chain) >= maxChain {
		return
	}
	outer := a.Frame
	unparsed := len(a.Unparsed)
	differsAfter := a.differsAfter
	a.Chain = append(slices.Clip(a.Chain), link(a.Source))
	a.Stdout = nil
	if outer.SecondHand() {
		body()
	} else {
		a.withinLimits(body)
	}
	a.Frame = outer
	a.Unparsed = a.Unparsed[:unparsed]
	a.differsAfter = differsAfter
}

// withinLimits runs body on a budget of its own, and keeps what it has found by a limit.
func (a *Analysis) withinLimits(body func()) {
	budget := a.budget
	depth := a.depth
	scope := a.Scope
	granted := min(baseBudget, followBudget-a.spentBeyond)
	a.budget = granted
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case limit:
			a.Scope = scope
			a.depth = depth
		default:
			panic(cause)
		}
		a.spentBeyond += granted - a.budget
		a.budget = budget
	}()
	body()
}

// Enter runs body, unless a script or a task with that key is running already.
func (a *Analysis) Enter(key string, body func()) {
	if outer := a.entered; !slices.Contains(outer, key) {
		a.entered = append(slices.Clip(outer), key)
		body()
		a.entered = outer
	}
}

// Start reads code as a new process would, in a directory. Params starts with its own name.
func (a *Analysis) Start(language Language, code, dir string, params []Field) {
	a.Descend()
	defer a.Ascend()
	outer := a.Frame
	a.Followed = true
	a.Subshell(func() {
		a.bind(Binding{})
		a.moveTo(dir)
		a.Params = params
		a.Language = language
		a.Calls = nil
		a.Left = false
		if len(params) > 0 {
			a.Set("BASH_SOURCE", params[0])
		}
		a.read(code)
	})
	a.Frame = outer
}

func (a *Analysis) moveTo(dir string) {
	if dir != a.Dir {
		a.visits++
		a.Visit = a.visits
	}
	a.Dir = dir
	a.Fallback = ""
}

// dropUnplaced takes out the files that could lie anywhere. Build scripts are full of them.
func (l *Line) dropUnplaced() {
	for _, c := range l.Commands {
		c.Files = slices.DeleteFunc(c.Files, func(f File) bool {
			return f.Unknown && (!path.IsAbs(f.Path) || strings.HasPrefix(f.Path, "/*"))
		})
	}
}
