package disk

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"hookmux/internal/sys/paths"
)

// Missing reports whether err says that a path does not exist.
func Missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, windows.ERROR_DIRECTORY) ||
		errors.Is(err, windows.ERROR_INVALID_NAME)
}

// Exists reports whether there is anything at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsNonDir reports whether something other than a directory is at path.
func IsNonDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// Allows reports whether this process may use path so, as far as its attributes tell.
func Allows(path string, use Use) bool {
	info, err := os.Stat(path)
	return err == nil && (use&Write == 0 || info.IsDir() || info.Mode()&0o200 != 0)
}

// Writable returns why nothing can be created in a directory, or nil.
func Writable(dir string) error {
	if IsNonDir(dir) {
		return windows.ERROR_DIRECTORY
	}
	const addFile = windows.FILE_WRITE_DATA
	file, err := open(dir, addFile, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS)
	if err != nil {
		return errors.Unwrap(err)
	}
	return file.Close()
}

// Removed reports whether an open file no longer has a name, or loses it when it is closed.
func Removed(file *os.File) bool {
	var info struct { // FILE_STANDARD_INFO
		_, _          int64
		links         uint32
		deletePending bool
	}
	return describe(file, windows.FileStandardInfo, &info) && (info.links == 0 || info.deletePending)
}

func describe[T any](file *os.File, class uint32, info *T) (ok bool) {
	handle := windows.Handle(file.Fd())
	size := uint32(unsafe.Sizeof(*info))
	return windows.GetFileInformationByHandleEx(handle, class, (*byte)(unsafe.Pointer(info)), size) == nil
}

// lookUp returns the name of a directory's entry as the disk spells it, so never a short
// one such as PROGRA~1, and where it leads if it is a link or a junction.
func lookUp(path string) (spelt, target string, exists bool) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil || strings.ContainsAny(path, `*?<>"`) { // the search takes these for wildcards
		return "", "", false
	}
	var entry windows.Win32finddata
	search, err := windows.FindFirstFile(name, &entry)
	if err != nil {
		return path, "", !Missing(err) // a folder that cannot be listed can still be passed through
	}
	_ = windows.FindClose(search)
	if entry.FileAttributes&windows.FILE_ATTRIBUTE_REPARSE_POINT != 0 {
		target, _ = os.Readlink(path) // it fails for what is no link, such as a file in OneDrive
	}
	spelt = paths.Join(paths.Dir(path), windows.UTF16ToString(entry.FileName[:]))
	return spelt, paths.Form(target), true
}

// SameFileSystem reports whether two paths exist, and lie on one volume.
func SameFileSystem(path, other string) bool {
	return Exists(path) && Exists(other) && paths.Root(Resolve(path)) == paths.Root(Resolve(other))
}

// Owned reports whether a file is known to belong to this process's user. Only
// predictions ask, and Windows has none.
func Owned(string) bool { return false }

// Size returns a file's size, or 0 if there is none.
func Size(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// Changed returns when a file, or a link itself, was last written, renamed or
// given other attributes.
func Changed(path string) (when time.Time, exists bool) {
	return changed(path, windows.FILE_FLAG_OPEN_REPARSE_POINT)
}

func changed(path string, flags uint32) (when time.Time, exists bool) {
	flags |= windows.FILE_FLAG_BACKUP_SEMANTICS
	file, err := open(path, windows.FILE_READ_ATTRIBUTES, windows.OPEN_EXISTING, flags)
	if err != nil {
		return time.Time{}, false
	}
	defer func() { _ = file.Close() }()
	var info struct { // FILE_BASIC_INFO
		_                int64
		_                int64
		written, changed windows.Filetime
		_                uint32
	}
	if !describe(file, windows.FileBasicInfo, &info) {
		return time.Time{}, false
	}
	// FAT keeps no time of change.
	return time.Unix(0, max(info.written.Nanoseconds(), info.changed.Nanoseconds())), true
}

// AppendStamp appends bytes that change whenever the file at path is written, replaced,
// removed or made.
func AppendStamp(stamp []byte, path string) []byte {
	when, exists := changed(path, 0)
	if !exists {
		return append(stamp, 0)
	}
	return binary.AppendVarint(binary.AppendVarint(stamp, when.UnixNano()), Size(path))
}

// SyncClock has nothing to do: Windows stamps files by the clock that programs read.
func SyncClock(string) {}
