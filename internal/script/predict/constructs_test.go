package predict

import (
	"os"
	"strings"
	"testing"
)

const bashCall = `{"cwd":"/p","tool_name":"Bash","tool_input":{"command":"git status --short","timeout":5,` +
	`"flag":false,"edits":[{"new_string":"x"},{"old":[]}]}}`

func TestConstructs(t *testing.T) {
	table, err := os.ReadFile("testdata/constructs.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range strings.Split(string(table), "\n== ")[1:] {
		programs, scripts, _ := strings.Cut(section, "\n")
		t.Run(programs, func(t *testing.T) {
			l := newLab(t, strings.Fields(programs)...)
			for script := range strings.SplitSeq(strings.TrimSpace(scripts), "\n\n") {
				for shell := range strings.FieldsSeq(programs) {
					if !strings.HasSuffix(shell, "sh") {
						continue
					}
					if p := l.compare(shell, script, bashCall); !p.Silent {
						t.Errorf("%s: %s\n%s", shell, script, p)
					}
				}
			}
		})
	}
}
