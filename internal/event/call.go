package event

import (
	"slices"
	"strings"
)

// Names of the tools by which rules know the usual classes.
const (
	Bash      = "Bash"
	ReadTool  = "Read"
	WriteTool = "Write"
	EditTool  = "Edit"
	SkillTool = "Skill"
)

// Class is what a tool does.
type Class uint8

// The classes.
const (
	Other Class = iota
	Shell
	Read
	Write
	Search
)

// Dialect is the language of a command.
type Dialect uint8

// The dialects.
const (
	Bourne     Dialect = iota // bash or zsh
	PowerShell                // it can be refused for what it seems to do, but never allowed
)

// ToolType is what a host knows of a tool before it is called.
type ToolType struct {
	Class   Class
	Dialect Dialect
	// Aliases are the names, beside its own, by which a rule's matcher takes it.
	Aliases []string
}

// Call is a tool call. Outside one, only Path and Files can be set.
type Call struct {
	Tool string // the host's own name for it
	ToolType
	ToolUseID string
	Input     string // a JSON object, in the host's own form

	Command string
	Path    string // the file or folder that it is about; absolute
	Files   []File // Path, and whatever else it touches

	Launched   bool     // how its command ends is not known, as when that runs on in the background
	ShellEdits []string // the files that the host saw its command change
}

// Access is what a call does to a file.
type Access uint8

// The kinds of access.
const (
	Names Access = iota // it leaves the contents alone
	Reads
	Writes
	Deletes
)

// File is a path that a call touches.
type File struct {
	Path   string // absolute
	Access Access
	Glob   bool // Path ends in a pattern, to which a search is narrowed
}

// Changed reports whether the file is written or deleted.
func (f File) Changed() bool { return f.Access >= Writes }

// Change is one replacement of text in a file.
type Change struct {
	Path     string
	Old, New string
	// Whole is set when New replaces a whole file whose present text the payload lacks.
	Whole bool
}

// Access returns what a tool of the class does to the file that it is about.
func (c Class) Access() Access {
	switch c {
	case Read, Search:
		return Reads
	case Write:
		return Writes
	}
	return Names
}

// Touch adds a file, unless its path is "". The first one is what the call is about.
func (c *Call) Touch(path string, access Access) {
	if path == "" {
		return
	}
	if c.Path == "" {
		c.Path = path
	}
	c.Files = append(c.Files, File{Path: path, Access: access})
}

// Reads reports whether the call shows the contents of a file that it names.
func (c *Call) Reads() bool { return c.Path != "" && c.Class.Access() == Reads }

// Writes reports whether the call changes a file that it names.
func (c *Call) Writes() bool { return slices.ContainsFunc(c.Files, File.Changed) }

// MCPName returns the name of an MCP server's tool, as mcp__SERVER__TOOL where the host tells
// the two apart. For any other tool it is "".
func (c *Call) MCPName() string {
	switch {
	case !strings.HasPrefix(c.Tool, "mcp_"):
		return ""
	case c.Class == Other && len(c.Aliases) > 0:
		return c.Aliases[0]
	}
	return c.Tool
}
