package engine

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"hookmux/internal/command"
	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/paths"
)

// An exception excuses the command or the file that fits it, and not its neighbours. So
// a when that holds is walked again, to sift the call: each command or file that a
// condition takes is put to the exceptions, and passed over if one of them holds.
// focus.go says how a condition reads one such part. A call that the when does not
// take pays for none of this.

// Excuse is something that an unless or an exempt took out of a call.
type Excuse struct {
	Subject string        // a command or a path; "" if the exception is about the whole call
	Outcome event.Outcome // Unless or Exempt
	At      string        // as in Match
}

// part is a command, one of its files, or a file of a file tool.
type part struct {
	cmd  *command.Command
	file command.File
	// incidental is set if the rule took the command, and not this file of it.
	incidental bool
}

// covers reports whether the part is a file of a command, or that command as a whole.
func (p *part) covers(cmd *command.Command, file command.File) bool {
	return p.cmd == cmd && (p.incidental || p.file.Path == file.Path)
}

// exceptions is how far an evaluation has got with a rule's unless and exempt.
type exceptions struct {
	sifting *rule.Trigger // whose when is walked for the second time
	focus   *part         // what the exception in hand is judged on; nil is the whole call
	looked  bool          // that exception has asked about it
	rounds  int           // the parts on which an exception has depended
	excused []Excuse
}

// unexcused returns what the exceptions leave of a when that does or may hold. If
// that is No, there is at least one excuse.
func (ev *evaluation) unexcused(t *rule.Trigger, holds Truth) Truth {
	// An exception to an allow withdraws it, whichever part of the call fits.
	if ev.allows || !ev.Event.Is(event.HasTool) {
		return min(holds, Yes-ev.excepts(t, nil))
	}
	// What is about the whole call needs no part.
	if all := ev.excepts(t, &part{}); !ev.looked {
		return min(holds, Yes-all)
	}
	ev.findings = findings{}
	ev.exceptions = exceptions{sifting: t}
	if t.When != nil {
		if left := ev.holds(t.When, nil); left != No {
			holds = left
		} else if ev.excused != nil {
			return No
		}
	}
	if ev.blamed != nil {
		return holds
	}
	return min(holds, ev.blameAny(ev.allParts()))
}

// allParts lists the parts of a call, for a rule that is about none in particular.
func (ev *evaluation) allParts() (parts []*part) {
	for _, file := range ev.namedFiles(&rule.Cond{Op: rule.Path}) {
		parts = append(parts, &part{file: file})
	}
	script, err := ev.Shell()
	for _, cmd := range script.Commands {
		if cmd.Parent == nil {
			parts = append(parts, &part{cmd: cmd})
		}
	}
	if parts == nil || err != nil || len(script.Unparsed) > 0 {
		parts = append(parts, &part{}) // what cannot be taken apart
	}
	return parts
}

// blameAny holds if one of the parts is not excused.
func (ev *evaluation) blameAny(parts []*part) Truth {
	result := No
	for i := 0; i < len(parts) && result != Yes; i++ {
		result = max(result, ev.blame(*parts[i]))
	}
	return result
}

// sifts reports whether what a condition takes is to be put to the exceptions.
func (ev *evaluation) sifts() bool { return ev.sifting != nil && ev.focus == nil && !ev.negated }

// blame holds if a part that a condition has taken counts against the call.
func (ev *evaluation) blame(p part) Truth {
	if !ev.sifts() {
		return Yes
	}
	excused := len(ev.excused)
	result := Yes - ev.excuses(p)
	if result != No {
		ev.blamed = new(p)
		ev.excused = ev.excused[:excused]
	}
	return result
}

// excuses holds if the exceptions cover a part. A command is covered with each of its
// files, though not each by the same exception, or else with all that it starts.
func (ev *evaluation) excuses(p part) Truth {
	if p.cmd == nil || p.file.Path != "" {
		return ev.excepts(ev.sifting, &p)
	}
	result := Yes
	files := ownFiles(p.cmd)
	for i := 0; i < len(files) && result != No; i++ {
		result = min(result, ev.excepts(ev.sifting, &part{p.cmd, files[i], true}))
	}
	if result == Yes {
		return Yes
	}
	script, _ := ev.Shell()
	started := No
	for _, cmd := range script.Commands {
		if cmd.Parent != p.cmd {
			continue
		}
		if started = ev.excuses(part{cmd: cmd}); started != Yes {
			break
		}
	}
	return max(result, started)
}

// ownFiles returns the files that a command opens itself, or else those of its
// redirects, or else one with no path.
func ownFiles(cmd *command.Command) []command.File {
	isRedirect := func(file command.File) bool { return file.Redirect }
	if own := slices.DeleteFunc(slices.Clone(cmd.Files), isRedirect); len(own) > 0 {
		return own
	}
	if len(cmd.Files) > 0 {
		return cmd.Files
	}
	return []command.File{{}}
}

// excepts judges a rule's unless and exempt on a part, or on the whole call if that is nil.
func (ev *evaluation) excepts(t *rule.Trigger, p *part) Truth {
	if ev.rounds++; ev.rounds > maxSubjects {
		const format = "the call has more than %d commands and files to hold against the exceptions"
		return ev.fault(fmt.Errorf(format, maxSubjects))
	}
	found := ev.findings
	ev.focus = p
	ev.looked = false
	ev.negate()
	defer func() {
		ev.negate()
		ev.focus = nil
		ev.findings = found
	}()
	result := No
	if t.Unless != nil {
		if result = ev.holds(t.Unless, nil); result == Yes {
			return ev.excuse(event.Unless, ev.decider())
		}
	}
	for i := 0; t.Limits != nil && i < len(t.Limits.Exempt); i++ {
		exemption := &t.Limits.Exempt[i]
		if exemption.Until != "" && ev.world.Now.Format(time.DateOnly) > exemption.Until {
			continue
		}
		if result = max(result, ev.holds(&exemption.When, nil)); result == Yes {
			return ev.excuse(event.Exempt, exemption.Reason)
		}
	}
	return result
}

// excuse records that an exception holds for what is in focus.
func (ev *evaluation) excuse(outcome event.Outcome, at string) Truth {
	excuse := Excuse{Outcome: outcome, At: at}
	switch p := ev.focus; {
	case !ev.looked:
	case p.cmd != nil && (p.incidental || p.file.Path == ""):
		excuse.Subject = command.Display(cmp.Or(p.cmd.Source, p.cmd.Program))
	default:
		relative, _ := paths.Below(ev.Root(), p.file.Path)
		excuse.Subject = cmp.Or(relative, p.file.Path)
	}
	if !slices.Contains(ev.excused, excuse) {
		ev.excused = append(ev.excused, excuse)
	}
	return Yes
}
