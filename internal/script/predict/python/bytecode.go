package python

import (
	"encoding/binary"
	"strconv"
	"strings"

	"hookmux/internal/script/predict/process"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// moduleSource returns the text of a module, unless Python may run older bytecode instead.
// It takes that for current by the source's size and its time in whole seconds, or on trust.
func (m *machine) moduleSource(file string) string {
	m.CheckPrefix("PYTHONPYCACHEPREFIX", "") // it keeps the bytecode elsewhere
	source, _ := m.Load(file)
	dir, name := paths.Split(file)
	cached := dir + "__pycache__/" + strings.TrimSuffix(name, "py") +
		"cpython-3" + strconv.Itoa(m.python.Minor) + ".pyc"
	const headerSize, byTime, unchecked = 16, 0, 1
	m.Spend(2 * process.LookCost)
	header := []byte(disk.Slice(m.Path("/", cached), 0, headerSize))
	if len(header) < headerSize {
		return source
	}
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(header[4*i:]) }
	edited, compiled := m.existing(file).ModTime(), m.existing(cached).ModTime()
	fits := word(1) == byTime && word(2) == uint32(edited.Unix()) && word(3) == uint32(len(source))
	if word(1) == unchecked || (fits && edited.After(compiled)) {
		process.GiveUp("imports", name+", whose bytecode in __pycache__ may be out of date")
	}
	return source
}
