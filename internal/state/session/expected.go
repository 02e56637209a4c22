package session

import (
	"os"
	"strconv"
	"strings"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// An edit is reported by the event after the tool call, and that hook can be
// killed or find the disk full. So the event before the call leaves a file with
// the state of each path, and the one after it removes the file. One that is
// still there at a stop shows the edits that were never reported.
//
// Its fields end in NUL: the version, the agent, then each path and its stamp.
const expectedDir = "expected"

func (s *Session) expectedPath(callID string) string {
	return s.Path(expectedDir + "/" + scope.Name(callID))
}

// stamp differs once a file has been written, made or removed.
func stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return "missing"
	}
	return strconv.FormatInt(info.ModTime().UnixNano(), 10) + " " + strconv.FormatInt(info.Size(), 10)
}

// Expect notes that an agent's tool call is about to write these paths.
func (s *Session) Expect(callID, agent string, paths []string) error {
	fields := []string{strconv.Itoa(version), agent}
	for _, path := range paths {
		fields = append(fields, path, stamp(path))
	}
	if disk.Exists(s.expectedPath(callID)) {
		return nil // the call is being tried again, and the older stamps show more
	}
	_, err := disk.Append(s.expectedPath(callID), []byte(strings.Join(fields, "\x00")+"\x00"))
	return err
}

// Reported notes that a call's edits have been queued.
func (s *Session) Reported(callID string) { _ = os.Remove(s.expectedPath(callID)) }

// Unreported gives queue the paths that have changed since a call expected to
// write them, for the agents that are done, and forgets those calls unless it fails.
func (s *Session) Unreported(done func(agent string) bool, queue func(paths []string) error) error {
	calls, _ := os.ReadDir(s.Path(expectedDir))
	for _, call := range calls {
		file := s.Path(expectedDir + "/" + call.Name())
		data, _ := disk.Read(file, maxDocument)
		format, data, _ := strings.Cut(data, "\x00")
		agent, data, _ := strings.Cut(data, "\x00")
		if format == strconv.Itoa(version) && !done(agent) {
			continue
		}
		var changed []string
		for fields := strings.Split(data, "\x00"); len(fields) > 2; fields = fields[2:] {
			if path := fields[0]; stamp(path) != fields[1] {
				changed = append(changed, path)
			}
		}
		if len(changed) > 0 {
			if err := queue(changed); err != nil {
				return err
			}
		}
		_ = os.Remove(file)
	}
	return nil
}
