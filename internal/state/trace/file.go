package trace

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"hookmux/internal/sys/disk"
)

// blockSize is how much is read at once. A longer line is not one of ours.
const blockSize = 2 << 20

// file is one file of the trace, and how far it has been read.
type file struct {
	*os.File
	info   fs.FileInfo
	number int // 0 until it is rotated
	offset int64
}

func openFile(path string) (*file, error) {
	f, err := disk.Open(path)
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
	removed := disk.Removed(f.File)
	info, err := f.Stat()
	return err == nil && removed && info.Size() == f.info.Size()
}

// read visits the lines that have not been read yet. An unfinished last line
// waits for the next call, unless this one is final.
func (f *file) read(final bool, skipped *Skips, visit func(*Entry) error) error {
	info, err := f.Stat()
	if err != nil {
		return err
	}
	f.info = info
	if info.Size() < f.offset {
		f.offset = 0 // the user emptied it
	}
	buf := make([]byte, min(info.Size()-f.offset, blockSize))
	lines := newDecoder()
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
		if err := lines.each(block, skipped, visit); err != nil {
			return err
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
