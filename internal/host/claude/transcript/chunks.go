package transcript

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/host/past"
)

const chunkSize = 128 << 10

// chunk is a run of whole lines, which a goroutine of its own decodes.
type chunk struct {
	size    int
	lines   int
	entries []entry // their line numbers count from the chunk's start
	err     error   // the rest of the file could not be read
	decoded chan struct{}
}

// readAhead starts to read and decode a file. Close the queue to stop it early.
func readAhead(path string) *past.Queue[*chunk] {
	chunks := past.NewQueue[*chunk](2 * chunkSize * runtime.GOMAXPROCS(0))
	go func() {
		defer chunks.Close()
		err := split(path, func(text string, size int) bool {
			c := &chunk{size: size, decoded: make(chan struct{})}
			go c.decode(text)
			return chunks.Put(c, size)
		})
		if err != nil {
			if cause := new(fs.PathError); errors.As(err, &cause) {
				err = cause.Err
			}
			c := &chunk{err: err, decoded: make(chan struct{})}
			close(c.decoded)
			chunks.Put(c, 0)
		}
	}()
	return chunks
}

// split yields a file in runs of whole lines, with their size in the file. Of
// a line over the limit on payloads it keeps only enough to show that.
func split(path string, yield func(text string, size int) bool) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	in := bufio.NewReaderSize(file, chunkSize/2)
	var text strings.Builder
	for size, lineSize := 0, 0; ; {
		part, err := in.ReadSlice('\n')
		// A chunk ends before the line that would make it grow, and so be copied.
		if lineSize == 0 && size > 0 && text.Len()+len(part) > min(text.Cap(), chunkSize) {
			if !yield(text.String(), size) {
				return nil
			}
			text.Reset()
			size = 0
		}
		if text.Cap() == 0 {
			text.Grow(int(min(info.Size(), chunkSize)))
		}
		more := errors.Is(err, bufio.ErrBufferFull)
		if lineSize <= event.MaxPayload || !more {
			text.Grow(len(part)) // doubles, where Write alone would grow by a quarter
			text.Write(part)
		}
		size += len(part)
		lineSize += len(part)
		switch {
		case more:
		case err == nil:
			lineSize = 0
		case !yield(text.String(), size) || errors.Is(err, io.EOF):
			return nil
		default:
			return err
		}
	}
}

func (c *chunk) decode(text string) {
	defer close(c.decoded)
	c.entries = make([]entry, 0, min(strings.Count(text, "\n")+1, 512))
	for line := range strings.Lines(text) {
		c.lines++
		c.entries = append(c.entries, entry{line: c.lines})
		if e := &c.entries[len(c.entries)-1]; len(line) > event.MaxPayload {
			e.problem = fmt.Sprintf("longer than %d MB", event.MaxPayload>>20)
		} else if line = trim(line); line == "" || !e.decode(line) {
			c.entries = c.entries[:len(c.entries)-1]
		}
	}
}

func trim(line string) string { return strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF")) }
