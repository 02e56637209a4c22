package command

import "slices"

// Place is where a line is typed. All three paths are absolute.
type Place struct {
	Dir     string // the working directory
	Home    string // what ~ and $HOME stand for; "" if unknown
	Project string // the project's root; "" if unknown
	Vars    []Var  // the variables that the host gives its shell
	// IsPath settles whether git, in dir, takes a name for a path and not for a
	// revision. It is told what the name looks like. It may be nil.
	IsPath func(dir, name string, likely bool) bool
	// Beyond is set to follow inline code, script files and tasks too; see follow.go.
	Beyond *Beyond
}

// Var is a variable with its value.
type Var struct{ Name, Value string }

// Line is the analysis of one line.
type Line struct {
	// Commands holds every command that could run, in the order written. A
	// wrapper is listed, and so is the command that it wraps. What only a second
	// dialect, such as zsh, would run comes last.
	Commands []*Command
	// Unparsed holds the code that no dialect would accept: the line itself,
	// or text that the line hands to sh -c, eval and their kin.
	Unparsed []string
	// Opaque reports that the words of some of that code do not tell what it would run.
	Opaque bool
	// Plain reports that the line is exactly what it seems to be: only simple
	// commands in lists and pipes, with no unknown word, wrapper, assignment,
	// function, program path, git global option, nor any flag or redirect that
	// writes a file or names a program to run.
	Plain bool
	// Leads reports that it may run code that only a reading with Beyond would see, and
	// Followed that this reading has seen some.
	Leads, Followed bool

	GoesOn  bool // a command may run although one before it has failed
	literal bool // as Plain, whatever the flags, and every word is exact
}

// Command is one program with what it is given.
type Command struct {
	Program string // the base name; "" if unknown, or if there are only redirects
	// Flags has no values: -rf is -r and -f, and --out=x is --out. A -- before operands is one too.
	Flags   []string
	Args    []Word   // the operands, subcommands first; no flags, no flag values
	Options []Option // the flags that have a value, git's global ones too
	Dir     string   // the absolute working directory; "" if unknown
	Via     []string // the wrappers that start it, outermost first
	Files   []File   // what it reads and writes
	Unknown bool     // the program or one of its words cannot be known

	// Interactive reports that it runs, as shell code, whatever is typed into the line later.
	Interactive bool
	// Remote reports that it runs on another machine or in a container. It then
	// has no Dir, and no Files but those that this shell redirects.
	Remote bool
	// RemoteRemovals holds the paths that it removes on another machine; see remote_files.go.
	RemoteRemovals []string
	// Expands names the variables from outside the line whose whole values are in its words or its input.
	Expands []string
	// OtherDir is set if git is told where its repository or its work tree is.
	// Dir is then one of the two, and this the other.
	OtherDir string
	// Visit tells unknown directories apart: it is the same, and not 0, for the
	// commands that follow the same cd.
	Visit int

	// FedBy holds the commands whose output reaches its standard input, also
	// through others.
	FedBy []*Command
	// PipesTo is the command that reads all that it prints, if that is one simple command.
	PipesTo *Command
	// Silenced reports that all that it prints is thrown away.
	Silenced bool
	// Diverted reports that what it prints goes to a pipe, a substitution or a file.
	Diverted bool
	// Executes holds the commands whose output it runs as shell code.
	Executes []*Command
	// After holds the changes of branch that the line has made before it, oldest first.
	After []Switch

	Origin

	words    []Field // all of them, the program first
	startDir string  // where the shell starts it
	fallback string  // as in Scope
	names    *Binding
	stdin    string
	queries  []string
	builtin  bool   // of PowerShell or cmd; its twin says what it does
	leaves   bool   // what it starts runs on another machine
	doubtful doubts // the Args that may be the values of flags
}

// Origin says where a command stands in its line.
type Origin struct {
	// Source is the statement that holds it, as written, without its neighbours in a
	// list or a pipeline. A wrapper and what it wraps have the same.
	Source string
	// Parent is the command that starts it: a wrapper, or a shell that is given code.
	Parent *Command
	// Passed holds the commands that must have succeeded for it to run. It may be nil.
	Passed *Successes
	// Failed holds the commands of which one must have failed for it to run.
	Failed []*Command
	// Repeats is set in a loop, which may go round more often than the line lists the command.
	Repeats bool
	// Chain names the commands through whose code, script or task it was found, the one
	// that was typed first. It is empty for a command that was typed itself.
	Chain []string
}

// Successes is a list of commands that have ended well.
type Successes struct {
	Commands []*Command
	Earlier  *Successes
}

// Option is a flag with its value.
type Option struct{ Flag, Value string }

// Switch is a git checkout or git switch that moves to another branch.
type Switch struct {
	Dir    string // where it runs; "" if unknown
	Visit  int    // as in Command
	Branch string // - is the one before; a part that cannot be known is written *
	Unsure bool   // a part cannot be known, and the branch may be one that exists
}

// Word is an argument after expansion.
type Word struct {
	Text    string // a part that cannot be known is written *
	Unknown bool
}

// File is a path that a command opens, creates, changes or removes.
type File struct {
	// Path is clean and absolute, unless its start cannot be known: then it is
	// relative and begins with **.
	Path     string
	Pattern  bool // a segment of Path is a doublestar pattern, with * for what cannot be known
	Unknown  bool // some part of Path cannot be known
	Some     bool // a test picks among the pattern's matches
	Write    bool // created, changed or removed; otherwise read
	Remove   bool // removed or moved away, perhaps with all below it; Write is set too
	Shallow  bool // if it is a folder already, the files in it stay as they are
	Followed bool // it was written dir/ or dir/., which leads through a link
	Redirect bool // opened by the shell, not by the program
	Append   bool // the redirect keeps what the file holds

	Printed string // what a redirect of the standard output puts into it, as far as is known

	written string // Path as the line has it
}

// HasOnlyFlags reports whether each of its flags is in a list, which has spaces between them.
func (c *Command) HasOnlyFlags(flags string) bool {
	return !slices.ContainsFunc(c.Flags, func(flag string) bool { return !Listed(flags, flag) })
}

// UsualSecrets stand for the environment, which a hook cannot see as the agent's shell has it.
const UsualSecrets = "AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AZURE_CLIENT_SECRET GOOGLE_API_KEY " +
	"GITHUB_TOKEN GH_TOKEN GITLAB_TOKEN NPM_TOKEN HF_TOKEN ANTHROPIC_API_KEY OPENAI_API_KEY " +
	"STRIPE_SECRET_KEY SUPABASE_SERVICE_ROLE_KEY CLOUDFLARE_API_TOKEN SLACK_BOT_TOKEN " +
	"SENTRY_AUTH_TOKEN JWT_SECRET DATABASE_URL DB_PASSWORD PGPASSWORD POSTGRES_PASSWORD MYSQL_PASSWORD"
