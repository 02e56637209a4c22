package trace

import (
	"bytes"
	"cmp"
	"runtime"
	"slices"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/goccy/go-json"
)

// lineStart begins every line and occurs nowhere else in one, since a quotation
// mark in a string is escaped. It finds a whole line behind a torn one.
const lineStart = `{"v":`

// decoder decodes blocks of lines on several cores, and reuses its memory.
type decoder []batch

func newDecoder() decoder {
	const mostCores = 8
	return make(decoder, min(runtime.GOMAXPROCS(0), mostCores))
}

// each visits the lines of a block in order.
func (d decoder) each(block []byte, skipped *Skips, visit func(*Entry) error) error {
	var working sync.WaitGroup
	for i := range d {
		end := len(block) / (len(d) - i)
		if n := bytes.IndexByte(block[end:], '\n'); n >= 0 {
			end += n
		} else {
			end = len(block)
		}
		part := block[:end]
		working.Go(func() { d[i].fill(part) })
		block = block[end:]
	}
	working.Wait()
	for _, b := range d {
		skipped.Unreadable += b.skipped.Unreadable
		skipped.Newer += b.skipped.Newer
		for i := range b.entries {
			if err := visit(&b.entries[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// batch is one core's part of a block.
type batch struct {
	entries []Entry
	skipped Skips
}

func (b *batch) fill(part []byte) {
	b.entries = b.entries[:0]
	b.skipped = Skips{}
	for raw := range bytes.Lines(part) {
		raw = bytes.TrimSpace(bytes.TrimPrefix(raw, []byte("\uFEFF")))
		if len(raw) > 0 && !b.add(raw) {
			b.salvage(raw)
		}
	}
}

// salvage gives each line that starts within a damaged one its own chance.
func (b *batch) salvage(raw []byte) {
	for len(raw) > 0 {
		end := len(raw)
		if next := bytes.Index(raw[1:], []byte(lineStart)); next >= 0 {
			end = next + 1
		}
		switch {
		case b.add(raw[:end]):
		case gjson.GetBytes(raw[:end], "v").Int() > Version:
			b.skipped.Newer++
		default:
			b.skipped.Unreadable++
		}
		raw = raw[end:]
	}
}

func (b *batch) add(raw []byte) bool {
	n := len(b.entries)
	b.entries = slices.Grow(b.entries, 1)
	ok := b.entries[:n+1][n].decode(raw)
	if ok {
		b.entries = b.entries[:n+1]
	}
	return ok
}

// decode reports whether raw is a whole line of today's format.
func (e *Entry) decode(raw []byte) (ok bool) {
	// The hook folds old lines, and a panic on this goroutine would end it with a block.
	defer func() { ok = recover() == nil && ok }()
	// Decoding fills in a reused element, where the line before would show through.
	clear(e.Rules[:cap(e.Rules)])
	*e = Entry{Line: Line{Rules: e.Rules[:0]}, Raw: raw}
	err := json.Unmarshal(raw, &e.Line)
	e.Host = cmp.Or(e.Host, firstHost)
	return err == nil && e.V == Version && !e.Time.IsZero()
}
