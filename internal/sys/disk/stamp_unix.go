//go:build unix

package disk

import (
	"encoding/binary"

	"golang.org/x/sys/unix"
)

// AppendStamp appends bytes that change whenever the file at path is written, replaced,
// removed or made, or a link on the way to it leads elsewhere. It costs one system call.
func AppendStamp(stamp []byte, path string) []byte {
	var info unix.Stat_t
	if unix.Stat(path, &info) != nil {
		return append(stamp, 0)
	}
	stamp = binary.LittleEndian.AppendUint64(stamp, info.Ino)
	for _, number := range [...]int64{info.Size, info.Mtim.Nano(), info.Ctim.Nano()} {
		stamp = binary.AppendVarint(stamp, number)
	}
	return stamp
}
