package engine

import (
	"iter"
	"slices"
	"strings"
	"time"

	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/runner"
)

// Memory is what a session remembers. The main thread is the agent "".
type Memory interface {
	// History yields an agent's entries, newest first.
	History(agent string) iter.Seq[Entry]
	Record(agent string, entry Entry) error
	// Summary returns what Summarize last kept for a condition, or the zero value.
	Summary(agent string, c *rule.Cond) Summary
	Summarize(agent string, c *rule.Cond, summary Summary)
	// Update changes one mark atomically.
	Update(key string, change func(*Mark)) error
}

// Entry is a prompt or a finished tool call.
type Entry struct {
	Time    time.Time
	Tool    string // "" for a prompt
	Prompt  string // its two ends, with secrets masked
	Command string
	Path    string
	Others  []string // the other files that it changed
	Cwd     string
	Failed  bool
	Pending bool          // it ran on in the background, so how it ended is not known
	Edited  bool          // the host saw the command change files
	Said    runner.Said   // by the command's output
	Took    time.Duration // by a command that may be a check; 0 if the host does not say

	Offset int64          // its place in the history, above 0; set by History
	judged *[]judgedEntry // set in a Scratch
}

// DrainTool is the tool's name in the entry that a green drain leaves.
const DrainTool = "Drain"

// Summary is what a history condition found in the entries up to one of them.
type Summary struct {
	Offset int64     // of that entry
	Time   time.Time // of that entry, in case the history has been replaced
	Found  int       // the entries that fit, as far as they were needed
}

func (s Summary) endsAt(entry Entry) bool {
	return s.Offset > 0 && s.Offset == entry.Offset && s.Time.Equal(entry.Time)
}

// Scratch is a Memory that lasts as long as the value. Its zero value is empty.
type Scratch struct {
	entries   map[string][]Entry
	summaries map[summaryKey]Summary
	marks     map[string]Mark
}

type summaryKey struct {
	agent string
	cond  *rule.Cond
}

// History implements Memory.
func (s *Scratch) History(agent string) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for _, entry := range slices.Backward(s.entries[agent]) {
			if !yield(entry) {
				return
			}
		}
	}
}

// Record implements Memory.
func (s *Scratch) Record(agent string, entry Entry) error {
	if s.entries == nil {
		s.entries = map[string][]Entry{}
	}
	texts := []*string{&entry.Tool, &entry.Prompt, &entry.Command, &entry.Path, &entry.Cwd}
	for _, text := range texts {
		*text = strings.Clone(*text) // or it would keep its whole payload alive
	}
	entry.Offset = int64(len(s.entries[agent]) + 1)
	entry.judged = new([]judgedEntry)
	s.entries[agent] = append(s.entries[agent], entry)
	return nil
}

// Summary implements Memory.
func (s *Scratch) Summary(agent string, c *rule.Cond) Summary {
	return s.summaries[summaryKey{agent, c}]
}

// Summarize implements Memory.
func (s *Scratch) Summarize(agent string, c *rule.Cond, summary Summary) {
	if s.summaries == nil {
		s.summaries = map[summaryKey]Summary{}
	}
	s.summaries[summaryKey{agent, c}] = summary
}

// Update implements Memory.
func (s *Scratch) Update(key string, change func(*Mark)) error {
	if s.marks == nil {
		s.marks = map[string]Mark{}
	}
	mark := s.marks[key]
	change(&mark)
	s.marks[key] = mark
	return nil
}
