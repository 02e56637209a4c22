package trace

import (
	"bytes"
	"errors"
	"io"
)

// ReadExport visits the lines that `trace --json` printed, and counts those that it cannot use.
func ReadExport(export io.Reader, visit func(*Entry) error) (skipped Skips, err error) {
	lines := newDecoder()
	buf := make([]byte, blockSize)
	held := 0
	for ended := false; !ended; {
		n, err := io.ReadFull(export, buf[held:])
		ended = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !ended {
			return skipped, err
		}
		filled := buf[:held+n]
		block := filled
		if end := bytes.LastIndexByte(filled, '\n'); end >= 0 && !ended {
			block = filled[:end+1]
		}
		if err := lines.each(block, &skipped, visit); err != nil {
			return skipped, err
		}
		held = copy(buf, filled[len(block):])
	}
	return skipped, nil
}
