package wire

import (
	"iter"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/sys/disk"
)

// Recent yields the last lines of the session's transcript that hold a mark, newest first.
func (p *Payload) Recent(mark string) iter.Seq[gjson.Result] {
	const farthest = 4 << 20 // bytes from the end
	return func(yield func(gjson.Result) bool) {
		path := p.Get("transcript_path").Str
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return
		}
		for offset, line := range disk.Backward(path, info.Size()) {
			wanted := strings.Contains(line, mark) && !event.TooDeep(line)
			if (wanted && !yield(gjson.Parse(line))) || info.Size()-offset > farthest {
				return
			}
		}
	}
}
