package trace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/goccy/go-json"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

const (
	cursorVersion = 1
	maxCursor     = 1 << 20
)

// Cursor is how far an export has come, so that the next one prints only what is new.
type Cursor struct {
	// Warnings says what the user should know about the lines since the last export.
	Warnings []string

	reader *Reader
	path   string
	saved  position
	unlock func()
}

// position goes by offsets and not by times, since runs that overlap write their lines out of
// order.
type position struct {
	V int `json:"v"`
	// Offsets names each file by its first line, which stays when it is rotated.
	Offsets map[string]int64 `json:"offsets"`
	// Newest is the number that the newest file has or will get.
	Newest int `json:"newest"`
}

// Resume makes the reader start where the export with this name last ended.
// Only one such export runs at a time. The cursor must be closed.
func (r *Reader) Resume(name string) (*Cursor, error) {
	c := &Cursor{reader: r, path: paths.Join(r.state, "exports", scope.Hash(name)+".json")}
	var err error
	c.unlock, err = disk.Lock(context.Background(), c.path+".lock", 0)
	if errors.Is(err, disk.ErrBusy) {
		return nil, errors.New("the same export is running in another process; wait for it to end")
	} else if err != nil {
		return nil, err
	}
	if err := c.load(); err != nil {
		c.Close()
		return nil, err
	}
	for _, f := range r.files {
		f.offset = c.saved.Offsets[f.identity()]
	}
	r.growing = true
	return c, nil
}

func (c *Cursor) load() error {
	data, err := disk.Read(c.path, maxCursor)
	if disk.Missing(err) {
		return nil
	} else if err != nil {
		return err
	}
	err = json.Unmarshal([]byte(data), &c.saved)
	switch {
	case c.saved.V > cursorVersion:
		return fmt.Errorf("%s was written by a newer hookmux; upgrade this one", c.path)
	case err != nil || c.saved.V != cursorVersion:
		c.saved = position{}
		c.Warnings = []string{c.path + " is damaged, so the export starts again from the oldest line"}
	case c.reader.Counts.Through >= c.saved.Newest:
		c.Warnings = []string{"some lines were folded into counts before they could be exported; " +
			"export more often, or raise " + SizeVariable}
	}
	return nil
}

// Save keeps the reader's place. Call it once all that was read has been written out.
func (c *Cursor) Save() error {
	now := position{V: cursorVersion, Offsets: map[string]int64{}, Newest: c.reader.Counts.Through + 1}
	for _, f := range c.reader.files {
		now.Newest = max(now.Newest, f.number+1)
		if f.offset > 0 {
			now.Offsets[f.identity()] = f.offset
		}
	}
	if now.Newest == c.saved.Newest && maps.Equal(now.Offsets, c.saved.Offsets) {
		return nil
	}
	data, err := json.Marshal(now)
	if err == nil {
		err = disk.Replace(c.path, data, disk.PrivateFile)
	}
	if err != nil {
		return fmt.Errorf("cannot keep the export's place, so the next one repeats these lines: %w", err)
	}
	c.saved = now
	return nil
}

// Close lets another export run.
func (c *Cursor) Close() { c.unlock() }

func (f *file) identity() string {
	const enough = 1024 // for a line's time and ids
	start := make([]byte, enough)
	n, _ := f.ReadAt(start, 0)
	first, _, _ := bytes.Cut(start[:n], []byte("\n"))
	return scope.Hash(string(first))
}
