package powershell

import (
	"slices"
	"strings"

	"hookmux/internal/command"
)

func (r *reader) invokeCommand(u use) (out values) {
	outer := r.Frame
	before := r.Scope
	r.Parent = u.listed
	r.Through(u.name)
	blocks := slices.Concat(u.get("ScriptBlock"), u.surplus)
	if u.get("ComputerName Session HostName") != nil || len(blocks) > 1 {
		r.Remote = true
		r.Dir = command.Unknown
	}
	for i := range blocks {
		if o := r.objectOf(blocks[i : i+1]); o.isBlock() {
			out = r.invoke("", o, positional(u.get("ArgumentList")), u.in)
		}
	}
	if r.Remote || u.name == "Start-Job" {
		r.Scope = before
	}
	r.Frame = outer
	return out
}

func (r *reader) startProcess(u use) values {
	r.Subshell(func() {
		if dir := r.absolute(u.get("WorkingDirectory")); len(dir) > 0 {
			r.Dir = dir[0].Text
		}
		if table := r.objectOf(u.get("Environment")); table != nil {
			for i, name := range table.keys {
				r.SetEnvironment(name, r.join(table.members[i], " "))
			}
		}
		r.start(u.listed, u.get("FilePath"), slices.Concat(u.get("ArgumentList"), u.surplus))
	})
	for name := range strings.FieldsSeq("Input Output Error") {
		files := r.Redirected(r.text(u.get("RedirectStandard"+name)), name != "Input", false)
		u.listed.Files = append(u.listed.Files, files...)
	}
	r.last = nil
	return one(command.SomeName)
}

// processListers are the cmdlets whose values are the names of processes.
const processListers = "Get-Process Get-CimInstance Get-WmiObject"

// instances is processes for WMI. What it gives of any other class is unknown.
func (r *reader) instances(u use) values {
	class := strings.ToLower(r.text(u.get("ClassName")))
	filter := r.text(u.get("Filter"))
	if query := u.get("Query"); query != nil {
		_, source, _ := strings.Cut(strings.ToLower(r.text(query)), " from ")
		class, filter, _ = strings.Cut(source, " where ")
	}
	if class != "win32_process" {
		return r.unknown()
	}
	if name, ok := command.ProcessesWhere(filter); ok {
		return madeBy(u.listed, one(name))
	}
	return one(command.SomeName)
}

// processes returns the names that Get-Process looks for. One that it takes by number has none.
func (r *reader) processes(u use) values {
	found := r.plain(u.get("Name"))
	switch {
	case u.get("Id") != nil || u.in.piped:
		return one(command.SomeName)
	case found == nil:
		found = one(command.Star)
	}
	return madeBy(u.listed, found)
}

func madeBy(c *command.Command, v values) values {
	for i := range v {
		v[i].From = []*command.Command{c}
	}
	return v
}

func (r *reader) stopProcesses(c *command.Command, processes values) {
	switch {
	case r.comesFrom(processes, processListers):
		r.KillNamed(c, r.plain(processes))
	case len(processes) > 0:
		r.like(c, "kill", r.plain(processes)...)
	}
}
