package command

import (
	"slices"
	"strings"
	"testing"
)

// commas reads a language whose only syntax is a separator between words.
type commas struct {
	*Analysis
	separator string
}

func (r commas) Read(code string) {
	var fields []Field
	for text := range strings.SplitSeq(code, r.separator) {
		fields = append(fields, Field{Text: text})
	}
	r.Run(fields)
}

func TestReadersStartEachOtherThroughTheTables(t *testing.T) {
	readers := func(language Language, a *Analysis) Reader {
		return commas{a, map[Language]string{Bash: ",", Zsh: ";"}[language]}
	}
	line, err := Analyze("env,-C,sub,zsh,-c,sudo;rm;-r;a", Bash, Place{Dir: "/p"}, readers)
	if err != nil {
		t.Fatal(err)
	}
	last := line.Commands[len(line.Commands)-1]
	if last.Program != "rm" || !slices.Equal(last.Via, []string{"env", "zsh", "sudo"}) {
		t.Errorf("the last command is %s, through %q", last.Program, last.Via)
	}
	if len(last.Files) != 1 || last.Files[0].Path != "/p/sub/a" || !last.Files[0].Remove {
		t.Errorf("its files are %+v", last.Files)
	}
}
