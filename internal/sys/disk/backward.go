package disk

import (
	"bytes"
	"iter"
)

// Backward yields the lines in a file's first bytes, last first, each with its offset.
func Backward(path string, bytesToRead int64) iter.Seq2[int64, string] {
	return func(yield func(int64, string) bool) {
		if bytesToRead == 0 {
			return
		}
		file, err := Open(path)
		if err != nil {
			return
		}
		defer file.Close()
		var rest []byte // the end of a line whose start has not been read
		for offset := bytesToRead; offset > 0; {
			size := min(offset, int64(max(8<<10, len(rest))))
			offset -= size
			block := make([]byte, size, int(size)+len(rest))
			if _, err := file.ReadAt(block, offset); err != nil {
				return
			}
			rest = append(block, rest...)
			for at := bytes.LastIndexByte(rest, '\n'); at >= 0; at = bytes.LastIndexByte(rest, '\n') {
				if !yield(offset+int64(at)+1, string(rest[at+1:])) {
					return
				}
				rest = rest[:at]
			}
		}
		yield(0, string(rest)) // empty, unless the start was damaged
	}
}
