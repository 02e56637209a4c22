package trace

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/goccy/go-json"
	"github.com/tidwall/gjson"

	"hookmux/internal/wire"
)

// lineStart begins every line and occurs nowhere else in one, since a quotation
// mark in a string is escaped. It finds a whole line behind a torn one.
const lineStart = `{"v":`

// blockSize is how much is read at once. A longer line is not one of ours.
const blockSize = 4 << 20

// file is one file of the trace, and how far it has been read.
type file struct {
	*os.File
	info   fs.FileInfo
	number int // 0 until it is rotated
	offset int64
}

func openFile(path string) (*file, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	info, err := f.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a regular file; remove it", path)
	}
	if err != nil {
		_ = f.Close()
		return nil, err
	}
	return &file{File: f, info: info}, nil
}

// spent reports whether the file has been removed and has stopped growing.
func (f *file) spent() bool {
	var stat syscall.Stat_t
	return syscall.Fstat(int(f.Fd()), &stat) == nil && stat.Nlink == 0 && stat.Size == f.info.Size()
}

// read visits the lines that have not been read yet. An unfinished last line
// waits for the next call, unless this one is final.
func (f *file) read(final bool, skipped *Skips, visit func(*Entry) error) error {
	info, err := f.Stat()
	if err != nil {
		return err
	}
	if f.info = info; info.Size() < f.offset {
		f.offset = 0 // the user emptied it
	}
	buf := make([]byte, min(info.Size()-f.offset, blockSize))
	var entry Entry
	for f.offset < info.Size() {
		n, err := f.ReadAt(buf[:min(info.Size()-f.offset, blockSize)], f.offset)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		block := wholeLines(buf[:n], final)
		if len(block) == 0 {
			break
		}
		f.offset += int64(len(block))
		for raw := range bytes.Lines(block) {
			if err := entry.each(raw, skipped, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

// wholeLines returns the part of a block that can be decoded now.
func wholeLines(block []byte, final bool) []byte {
	if end := bytes.LastIndexByte(block, '\n'); end >= 0 {
		return block[:end+1]
	}
	if len(block) == blockSize {
		return block[:blockSize/2] // a line may start in the rest
	}
	if final {
		return block
	}
	return nil
}

// each visits the line in raw. If it is damaged, each line that starts within it gets its own chance.
func (e *Entry) each(raw []byte, skipped *Skips, visit func(*Entry) error) error {
	if raw = bytes.TrimSpace(bytes.TrimPrefix(raw, []byte("\uFEFF"))); len(raw) == 0 {
		return nil
	}
	if e.decode(raw) {
		return visit(e)
	}
	for len(raw) > 0 {
		end := len(raw)
		if next := bytes.Index(raw[1:], []byte(lineStart)); next >= 0 {
			end = next + 1
		}
		switch {
		case e.decode(raw[:end]):
			if err := visit(e); err != nil {
				return err
			}
		case gjson.GetBytes(raw[:end], "v").Int() > Version:
			skipped.Newer++
		default:
			skipped.Unreadable++
		}
		raw = raw[end:]
	}
	return nil
}

func (e *Entry) decode(raw []byte) bool {
	clear(e.Rules)
	e.Line, e.Raw = Line{Rules: e.Rules[:0]}, raw
	return json.Unmarshal(raw, &e.Line) == nil && e.V == Version && !e.Time.IsZero()
}

// AtStop reports whether the line is of a stop, the main thread's or a subagent's.
func (l *Line) AtStop() bool { return l.Event == wire.Stop || l.Event == wire.SubagentStop }

// Find returns what a rule did on this run, or nil.
func (l *Line) Find(id string) *Rule {
	for i := range l.Rules {
		if l.Rules[i].ID == id {
			return &l.Rules[i]
		}
	}
	return nil
}
