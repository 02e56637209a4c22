package disk

import (
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"time"

	"golang.org/x/sys/windows"

	"hookmux/internal/sys/paths"
)

// patience is how long a file may be in another's use, as by a reader or a virus scanner.
const patience = 2 * time.Second

// retry repeats an attempt for as long as it fails with one of the passing errors.
func retry(attempt func() error, passing ...error) error {
	deadline := time.Now().Add(patience)
	for {
		err := attempt()
		passes := false
		for _, cause := range passing {
			passes = passes || errors.Is(err, cause)
		}
		if !passes || time.Now().After(deadline) {
			return err
		}
		time.Sleep(2 * time.Millisecond)
	}
}

// open lets others rename and remove the file meanwhile, which os.OpenFile does not.
func open(path string, access, creation, flags uint32) (*os.File, error) {
	const shared = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	var handle windows.Handle
	name, err := windows.UTF16PtrFromString(path)
	if err == nil {
		err = retry(func() (err error) {
			handle, err = windows.CreateFile(name, access, shared, nil, creation, flags, 0)
			return err
		}, windows.ERROR_SHARING_VIOLATION)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

// Open opens a file for reading.
func Open(path string) (*os.File, error) {
	return open(path, windows.GENERIC_READ, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS)
}

// Read returns a file's contents, if they are at most limit bytes.
func Read(path string, limit int) (string, error) {
	file, err := Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	contents, err := io.ReadAll(io.LimitReader(file, max(int64(limit)+1, int64(limit))))
	if err != nil {
		return "", err
	}
	if len(contents) > limit {
		return "", &fs.PathError{Op: "read", Path: path, Err: ErrTooLarge}
	}
	return string(contents), nil
}

// Append adds data to a private file in one write, so that writers never
// interleave, and returns the file's new size. It creates what is missing.
func Append(path string, data []byte) (size int64, err error) {
	const access = windows.FILE_APPEND_DATA | windows.GENERIC_READ
	file, err := open(path, access, windows.OPEN_ALWAYS, 0)
	if Missing(err) {
		err = os.MkdirAll(paths.Dir(path), PrivateDir)
		if err == nil {
			file, err = open(path, access, windows.OPEN_ALWAYS, 0)
		}
	}
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	// NTFS finds the end and writes there in one step, but a share or Wine may take two.
	// The locked byte lies beyond any file's end, so it keeps no reader out.
	handle := windows.Handle(file.Fd())
	beyond := &windows.Overlapped{OffsetHigh: math.MaxInt32}
	if windows.LockFileEx(handle, windows.LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, beyond) == nil {
		defer func() { _ = windows.UnlockFileEx(handle, 0, 1, 0, beyond) }()
	}
	if _, err := file.Write(data); err != nil {
		return 0, err
	}
	if len(data) == 0 {
		return file.Seek(0, io.SeekEnd)
	}
	return file.Seek(0, io.SeekCurrent)
}

// Slice returns up to size bytes of a file from offset on, and nothing if it cannot be read.
func Slice(path string, offset int64, size int) string {
	file, err := Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	buf := make([]byte, size)
	n, _ := file.ReadAt(buf, offset)
	return string(buf[:n])
}

// Rename moves a file into another's place. Windows refuses that while the other is
// open, so it waits for the reader.
func Rename(from, to string) error {
	rename := func() error { return os.Rename(from, to) }
	return retry(rename, windows.ERROR_ACCESS_DENIED, windows.ERROR_SHARING_VIOLATION)
}

// RenameLock gives a lock that is held a new name, and then releases it. Its file cannot be
// moved while it is open, so both names exist for a moment.
func RenameLock(from, to string, unlock func()) error {
	err := Touch(to)
	unlock()
	if err == nil {
		_ = os.Remove(from) // one that stays is a lock that nobody holds
	}
	return err
}
