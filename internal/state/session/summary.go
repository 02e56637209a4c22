package session

import (
	"strconv"
	"strings"
	"time"

	"hookmux/internal/rules/engine"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// A summary's file holds the version, offset, time and count, each ended by a
// space. It only saves work: one that cannot be read or written is done without.
func (s *Session) summaryPath(agent string, c *rule.Cond) string {
	return s.Path("summary-" + scope.Hash(agent+"\n"+c.Logic()))
}

// Summary implements engine.Memory.
func (s *Session) Summary(agent string, c *rule.Cond) engine.Summary {
	const longest = 100
	rest, _ := disk.Read(s.summaryPath(agent, c), longest)
	var numbers [4]int64
	for i := range numbers {
		digits, after, ended := strings.Cut(rest, " ")
		n, err := strconv.ParseInt(digits, 10, 64)
		if err != nil || !ended {
			return engine.Summary{}
		}
		numbers[i] = n
		rest = after
	}
	if numbers[0] != version {
		return engine.Summary{}
	}
	return engine.Summary{Offset: numbers[1], Time: time.UnixMicro(numbers[2]), Found: int(numbers[3])}
}

// Summarize implements engine.Memory.
func (s *Session) Summarize(agent string, c *rule.Cond, summary engine.Summary) {
	if s.readOnly {
		return
	}
	var data []byte
	numbers := [...]int64{version, summary.Offset, summary.Time.UnixMicro(), int64(summary.Found)}
	for _, n := range numbers {
		data = append(strconv.AppendInt(data, n, 10), ' ')
	}
	_ = disk.Replace(s.summaryPath(agent, c), data, disk.PrivateFile)
}
