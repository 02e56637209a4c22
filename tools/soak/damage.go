package main

import (
	"bytes"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// spoil damages one state file that holds something: one of the session's own, or
// one that all sessions share. It returns the file's name and what was done to it.
func (p *project) spoil(sessionID string, random *rand.Rand) string {
	var files []string
	_ = filepath.WalkDir(p.state, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil //nolint:nilerr // a hook has just removed it
		}
		name := entry.Name()
		if entry.IsDir() && strings.HasPrefix(name, "session-") && name != sessionID {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			files = append(files, path)
		}
		return nil
	})
	if len(files) == 0 {
		return ""
	}
	// Files of one kind count as one, or the many logs and marks would hide the few queues.
	kinds := map[string][]string{}
	var order []string
	for _, path := range files {
		kind := filepath.Base(path)
		kind = kind[:min(len(kind), 5)] + filepath.Ext(kind)
		if kinds[kind] == nil {
			order = append(order, kind)
		}
		kinds[kind] = append(kinds[kind], path)
	}
	path := pick(random, kinds[pick(random, order...)]...)
	how := pick(random, "deleted", "emptied", "cut", "zeroed", "garbled")
	if strings.HasPrefix(filepath.Base(path), "trace") {
		how = pick(random, "zeroed", "garbled") // removing the trace is how a user clears it
		p.spoilt.Add(1)
	}
	harm(path, how, random)
	return how + " " + path
}

// harm ignores errors: a file that a hook has removed meanwhile is simply not damaged.
func harm(path, how string, random *rand.Rand) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		return
	}
	at := random.Int64N(info.Size())
	length := int(min(info.Size()-at, 64))
	switch how {
	case "deleted":
		_ = os.Remove(path)
	case "emptied":
		_ = file.Truncate(0)
	case "cut":
		_ = file.Truncate(at)
	case "zeroed":
		_, _ = file.WriteAt(make([]byte, length), at)
	case "garbled":
		_, _ = file.WriteAt(bytes.Repeat([]byte("\xff{\"\x01"), length)[:length], at)
	}
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }
