package settings

import (
	"fmt"
	"strings"
)

// A host without command hooks loads a bridge: a program of hookmux's, which ends in the
// settings that it runs. A File holds those settings, and has the program as its preamble.

// IsBridge reports whether the host's settings file is a bridge. That runs hookmux's own
// entries and no other hook, and it knows no matchers.
func (l *Layout) IsBridge() bool { return l.Bridge != nil }

// cutBridge parts a bridge's program from its settings, which start on the program's last line.
func (l *Layout) cutBridge(name, text string) (program, settings string, err error) {
	if !l.IsBridge() || strings.Trim(text, byteOrderMark+blanks) == "" {
		return "", text, nil
	}
	lastLine := (*l.Bridge)[strings.LastIndexByte(*l.Bridge, '\n'):]
	program, settings, found := strings.Cut(text, lastLine)
	if !found {
		const format = "%s:1:1: this is not hookmux's bridge, or it is damaged; " +
			"move it away, and run hookmux install%s"
		return "", "", fmt.Errorf(format, name, l.Flag)
	}
	return program + lastLine, settings, nil
}

// Outdated reports whether the file is a bridge whose program is not the one that this
// hookmux writes. Any edit of its settings brings it up to date.
func (f *File) Outdated() bool {
	saved := strings.ReplaceAll(strings.TrimPrefix(f.preamble, byteOrderMark), "\r\n", "\n")
	return saved != "" && saved != *f.layout.Bridge
}

// renewBridge keeps a program that differs only in how an editor or git has saved it.
func (f *File) renewBridge() {
	if f.layout.IsBridge() && (f.preamble == "" || f.Outdated()) {
		f.preamble = *f.layout.Bridge
	}
}
