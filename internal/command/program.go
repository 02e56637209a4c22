package command

import (
	"strings"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
)

// program is a row of what is known about programs. Its lists are separated by
// spaces, so that the tables are constant data that costs nothing at start-up.
type program struct {
	// names lists the programs; git:push is a subcommand.
	names string
	// options lists flags, each followed by one role for each value it takes.
	// A | joins the names of one flag. A flag with no value is listed only so
	// that it can be abbreviated or negated.
	options string
	// operands holds one role for each operand; the last one repeats.
	operands string

	instead string // flags that take the place of the first operand
	inert   string // flags with which the operands are only named
	reads   string // flags with which they are read
	edits   string // flags with which they are written
	removes string // flags with which those that it reads or writes are then removed
	risky   string // other flags that write a file or run a program
	rivals  string // flags of which only the last counts
	recasts string // flags with which it no longer prints lines of its input

	// relays lists, between commas, the patterns of words after which it only runs the
	// rest and passes on its status.
	relays string
	claude string // those of its names that Claude Code's permission rules look through

	traits trait
	speaks Language // of the code that it is given
	kind   kind
	prints output
}

// role is what a program does with an operand or with the value of a flag.
type role = byte

const (
	data     role = '='
	optional role = '?' // data, and only if attached to its flag
	several  role = '+' // data, up to the next flag
	read     role = '<'
	written  role = '>'
	removed  role = '#'
	presumed role = '~' // read, if it looks like a path
	revision role = ':' // as presumed, or git's REVISION:PATH
	upload   role = '@' // read, if it has the form @path or name=@path
	filter   role = '*' // a pattern for the names of the files to read
	archive  role = '%' // written if the operands are read, else read
	query    role = '&' // text in the program's own language, such as SQL
	workDir  role = '/'
	into     role = '^' // the directory that gets the copies
	code     role = '!' // shell code
	command  role = '$' // a program to run, which gets all the words that follow

	roles = "=?+<>#~:@*%&/^!$"
)

// trait is a habit in how a program reads its words.
type trait uint16

const (
	nested      trait = 1 << iota // some subcommands have a row
	ordered                       // the first operand ends the options
	abbreviated                   // a long flag may be cut short
	negatable                     // a later --no-name or --name=false undoes --name
	oneDash                       // -name is one flag, not a cluster
	detached                      // a flag's value is the next word, even amid a cluster
	bundled                       // the first word is a cluster even without a dash
	assigns                       // NAME=value may come before the command
	dashed                        // the command comes after --
	alike                         // the subcommands of all its names are listed under the first
	remote                        // the command runs on another machine, or in a container
	mayWrap                       // one of its words may be a program that it runs
	unlisted                      // its flags are not listed, so -abc may be one flag or three
)

// kind names the behaviour of a program that roles cannot express.
type kind uint8

const (
	ordinary kind = iota
	transparent
	setsEnv
	shell
	login
	switchesUser
	evaluates
	emulates
	sources
	spawns
	connects
	windowsProgram
	traps
	changesDir
	pushesDir
	popsDir
	setsParameters
	shifts
	unsets
	readsLine
	readsLines
	changesShell
	leaves
	finds
	xargs
	parallel
	fd
	copies
	moves
	links
	mirrors
	expandsGlobs
	patches
	dd
	git
	checksOut
	switches
	rebases
	branches
	stashes
	pointsHead
	github
	sed
	awk
	jq
	searches
	compares
)

// rewords reports whether the program does more with the words of its command than to run them.
func (k kind) rewords() bool { return k == xargs || k == parallel || k == fd || k == connects }

// lookup is a result of lookupProgram.
type lookup struct {
	name string
	row  *program
}

// lookups holds the latest results, by a hash of the name. A replay asks for the same few
// names over and over, and a hook's call could not afford to index the tables.
var lookups [256]atomic.Pointer[lookup]

// lookupProgram returns the row for a name, or nil.
func lookupProgram(name string) *program {
	slot := &lookups[xxhash.Sum64String(name)%uint64(len(lookups))]
	found := slot.Load()
	if found == nil || found.name != name {
		found = &lookup{strings.Clone(name), searchTables(name)}
		slot.Store(found)
	}
	return found.row
}

func searchTables(name string) *program {
	for _, table := range [...][]program{
		shellPrograms[:], textPrograms[:], filePrograms[:], wrappers[:], tools[:], services[:],
	} {
		if p := findRow(table, name); p != nil {
			return p
		}
	}
	return nil
}

func findRow(table []program, name string) *program {
	for i := range table {
		if Listed(table[i].names, name) {
			return &table[i]
		}
	}
	return nil
}

// programNamed returns the row for a program; python3.12 has that of python.
func programNamed(name string) *program {
	if name == "git" {
		return &gitPrograms[0]
	}
	if p := lookupProgram(name); p != nil && strings.IndexByte(name, ':') <= 0 {
		return p
	}
	if stem := strings.TrimRight(name, "0123456789."); stem != name {
		return programNamed(stem)
	}
	return &anyProgram
}

// subcommandNamed returns the row for a key such as git:push, or nil.
func subcommandNamed(key string) *program {
	if !strings.HasPrefix(key, "git:") {
		return lookupProgram(key)
	}
	if p := findRow(gitPrograms[:], key); p != nil {
		return p
	}
	return &anyGitCommand
}

// option is a flag as a row knows it.
type option struct {
	name   string // in full
	names  string // all its names, joined by |
	values string // their roles
	listed bool   // the row has it
}

// option looks a flag up. One that the row lacks takes no value.
func (p *program) option(flag string) option {
	if o, ok := p.find(flag); ok {
		return o
	}
	if name, ok := strings.CutPrefix(flag, "--no-"); ok && p.traits&negatable != 0 {
		if o, ok := p.find("--" + name); ok {
			flag = "--no-" + o.name[2:]
		}
	}
	return option{name: flag, names: flag}
}

// find returns the option that a flag names, or of which it is the only abbreviation.
func (p *program) find(flag string) (found option, ok bool) {
	if !strings.Contains(p.options, flag) {
		return option{}, false
	}
	mayBeShort := p.traits&abbreviated != 0 && len(flag) > 2 && flag[1] == '-'
	matches := 0
	for entry := range strings.SplitSeq(p.options, " ") {
		if !strings.Contains(entry, flag) {
			continue
		}
		names := strings.TrimRight(entry, roles)
		for name := range strings.SplitSeq(names, "|") {
			o := option{name: name, names: names, values: entry[len(names):], listed: true}
			if name == flag {
				return o, true
			}
			if mayBeShort && strings.HasPrefix(name, flag) && found.names != names {
				found = o
				matches++
			}
		}
	}
	return found, matches == 1
}

// operand returns the role of the nth operand.
func (p *program) operand(n int) role {
	if p.operands == "" {
		return data
	}
	return p.operands[min(n, len(p.operands)-1)]
}
