package engine

import (
	"slices"
	"strings"

	"hookmux/internal/command"
	"hookmux/internal/command/bourne/words"
	"hookmux/internal/event"
	"hookmux/internal/rules/pattern"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/runner"
	"hookmux/internal/text"
	"hookmux/internal/text/secret"
)

// Remember adds a prompt or a finished tool call to a history that is not stored. It
// comes after Judge, so that a rule's history never holds its own event.
func (s *Situation) Remember() error {
	entry, ok := s.entry()
	if !ok {
		return nil
	}
	entry.Prompt = keptOfPrompt(entry.Prompt)
	return s.world.Memory.Record(s.Event.Agent, entry)
}

// RememberFor is Remember for a history on the disk. It leaves out secrets, and what
// the set cannot ask about.
func (s *Situation) RememberFor(set *rule.Set) error {
	entry, ok := s.entry()
	if !ok {
		return nil
	}
	recalls := set.Recalls()
	if recalls&rule.Prompts == 0 {
		entry.Prompt = ""
	}
	entry.Prompt = keptOfPrompt(entry.Prompt)
	switch {
	case entry.Command == "":
	case recalls&rule.Commands != 0:
		entry.Command = s.masked(s.withoutDocuments(set))
	default:
		s.outline(&entry)
	}
	if recalls&rule.Paths == 0 {
		entry.Edited = entry.Edited || (s.Event.Writes() && !entry.Failed)
		entry.Path = ""
		entry.Others = nil
	}
	return s.world.Memory.Record(s.Event.Agent, entry)
}

func (s *Situation) entry() (entry Entry, ok bool) {
	e := s.Event
	entry.Time = s.world.Now
	if !e.Is(event.HasOutput) {
		entry.Prompt = e.Prompt
		return entry, e.Name == event.UserPromptSubmit
	}
	entry.Tool = e.Tool
	entry.Command = e.Command
	entry.Path = e.Path
	entry.Cwd = e.Cwd
	entry.Failed = e.Failed()
	entry.Pending = e.Launched
	entry.Edited = len(e.ShellEdits) > 0
	for _, file := range e.Files {
		if file.Changed() && file.Path != e.Path {
			entry.Others = append(entry.Others, file.Path)
		}
	}
	if runner.Suspected(e.Command) {
		entry.Said = runner.Read(e.Output())
		entry.Took = e.Duration()
	}
	return entry, true
}

// keptOfPrompt keeps the two ends. The request is at one, and between them is mostly
// what was pasted.
func keptOfPrompt(prompt string) string {
	const masked, kept = 8000, 1000
	return text.Ends(secret.Mask(text.Ends(prompt, masked), ""), kept)
}

// unproven ends a line that is not stored as it ran. It does nothing, and keeps the
// line's success from standing for that of a command in it.
const unproven = ":"

// outline keeps of a line that nothing reads only the runners in it, such as go test, for
// a rule that is added later. A line with none is not analysed, so it may have been an edit.
func (s *Situation) outline(entry *Entry) {
	const tasks = "run test check lint build vet clippy typecheck verify"
	entry.Command = unproven
	if !runner.Suspected(s.Event.Command) {
		entry.Edited = true
		return
	}
	script, err := s.Shell()
	entry.Edited = entry.Edited || err != nil || s.editsProject(nil)
	for _, cmd := range slices.Backward(script.Commands) {
		run := text.Quote(secret.Mask(cmd.Program, ""))
		for i := 0; i < len(cmd.Args) && command.Listed(tasks, cmd.Args[i].Text); i++ {
			run += " " + cmd.Args[i].Text
		}
		if runner.Suspected(run) {
			entry.Command = run + "; " + entry.Command
		}
	}
}

// withoutDocuments returns the line without the text of its here-documents, except those
// that hold commands, and those that a history condition would find something in.
func (s *Situation) withoutDocuments(set *rule.Set) string {
	const mostTried = 16
	line := s.Event.Command
	if !strings.Contains(line, "<<") {
		return line
	}
	script, err := s.Shell()
	if err != nil || len(script.Unparsed) > 0 {
		start := strings.Index(line, "<<")
		first, _, _ := strings.Cut(line[start:], "\n")
		return line[:start] + first
	}
	histories := set.Histories()
	for i, d := range slices.Backward(words.Documents(line)) {
		body := line[d.From:d.To]
		searches := func(c *rule.Cond) bool {
			readsInput := c.Op == rule.Command || c.Op == inputCondition.op || c.Op == sqlCondition.op
			matches := func(r pattern.Regex) bool { return r.Match(body) }
			return readsInput && slices.ContainsFunc(c.Regex, matches)
		}
		if slices.ContainsFunc(histories, func(c *rule.Cond) bool { return c.Find(searches) != nil }) {
			continue
		}
		shorter := line[:d.From] + patchHeaders(body) + line[d.To:]
		if i >= mostTried || len(s.analysis(shorter).Commands) >= len(script.Commands) {
			line = shorter
		}
	}
	return line
}

// patchHeaders returns the lines of a patch that name its files.
func patchHeaders(body string) (headers string) {
	for line := range strings.Lines(body) {
		if strings.HasPrefix(line, "*** ") {
			headers += line
		}
	}
	return headers
}

// masked hides a line's secrets. If that spoils its syntax, it lists its commands.
func (s *Situation) masked(line string) string {
	masked := secret.Mask(line, "")
	if masked == line || len(s.analysis(masked).Unparsed) == 0 {
		return masked
	}
	var sources []string
	for _, cmd := range s.analysis(line).Commands {
		source := secret.Mask(cmd.Source, "")
		if cmd.Parent == nil && len(s.analysis(source).Unparsed) == 0 {
			sources = append(sources, source)
		}
	}
	return strings.Join(append(sources, unproven), "\n")
}

// analysis reads another line in the place of the call's.
func (s *Situation) analysis(line string) *command.Line {
	e := *s.Event
	e.Command = line
	script, _ := s.with(&e).Shell()
	return script
}
