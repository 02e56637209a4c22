package session

import (
	"os"
	"strings"
	"time"
)

// Subagents lists those whose history has grown after a time, by names that History takes.
func (s *Session) Subagents(after time.Time) (agents []string) {
	files, _ := os.ReadDir(s.dir) // a session without a directory has none
	for _, file := range files {
		rest, isSubagent := strings.CutPrefix(file.Name(), "journal-")
		agent, isJournal := strings.CutSuffix(rest, ".jsonl")
		if !isSubagent || !isJournal {
			continue
		}
		if info, err := file.Info(); err == nil && info.ModTime().After(after) {
			agents = append(agents, agent)
		}
	}
	return agents
}

// All lists the sessions below a scope's state, by names that Open takes.
func All(state string) (ids []string) {
	dirs, _ := os.ReadDir(state + "/sessions") // a new scope has none
	for _, dir := range dirs {
		ids = append(ids, dir.Name())
	}
	return ids
}
