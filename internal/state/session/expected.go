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
// NUL parts its fields: a digest of the rest, the version, the agent, then each path and its stamp.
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
	if disk.Exists(s.expectedPath(callID)) {
		return nil // the call is being tried again, and the older stamps show more
	}
	record := strconv.Itoa(version) + "\x00" + agent
	for _, path := range paths {
		record += "\x00" + path + "\x00" + stamp(path)
	}
	_, err := disk.Append(s.expectedPath(callID), []byte(scope.Hash(record)+"\x00"+record))
	return err
}

// Expects reports whether some call's edits have yet to be reported.
func (s *Session) Expects() bool {
	calls, _ := os.ReadDir(s.Path(expectedDir))
	return len(calls) > 0
}

// Reported notes that a call's edits have been queued.
func (s *Session) Reported(callID string) { _ = os.Remove(s.expectedPath(callID)) }

// Unreported gives queue the paths that have changed since a call expected to
// write them, for the agents that are done, and forgets those calls unless it
// fails. When the main thread is done, it counts the calls whose paths cannot be read.
func (s *Session) Unreported(done func(agent string) bool, queue func([]string) error) (unknown int, err error) {
	calls, _ := os.ReadDir(s.Path(expectedDir))
	for _, call := range calls {
		file := s.Path(expectedDir + "/" + call.Name())
		agent, changed, ok := readExpected(file)
		if !ok && done("") {
			unknown++
			s.Later(func() error { return os.Remove(file) })
		}
		if !ok || !done(agent) {
			continue
		}
		if err := queue(changed); err != nil {
			return unknown, err
		}
		if !s.readOnly {
			_ = os.Remove(file)
		}
	}
	return unknown, nil
}

func readExpected(file string) (agent string, changed []string, ok bool) {
	data, _ := disk.Read(file, maxDocument)
	digest, record, _ := strings.Cut(data, "\x00")
	fields := strings.Split(record, "\x00")
	if digest != scope.Hash(record) || fields[0] != strconv.Itoa(version) || len(fields) < 2 {
		return "", nil, false
	}
	for pairs := fields[2:]; len(pairs) >= 2; pairs = pairs[2:] {
		if path := pairs[0]; stamp(path) != pairs[1] {
			changed = append(changed, path)
		}
	}
	return fields[1], changed, true
}
