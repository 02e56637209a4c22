//go:build manuals

package command

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// helpLine matches "  -x, --name=VALUE  what it does". Its groups are the names and what
// follows them.
var helpLine = regexp.MustCompile(`(?m)^ {1,8}((?:-\w, ?)?--?\w[\w-]*)(\[[= <]|=[A-Z<]| [<(A-Z.][^a-z ]| <|  |$)`)

// Each program's own help, as installed here, is the reference for its row.
// The result depends on the programs' versions, hence the build tag.
func TestRowsAgreeWithHelp(t *testing.T) {
	complete := "sudo su runuser env timeout nice ionice time stdbuf setsid taskset chrt chroot flock script watch " +
		"xargs cat tac head tail grep rg sort uniq cut paste base64 shuf iconv od hexdump fold fmt wc rm shred " +
		"truncate touch mkdir cp mv ln install git:commit git:push git:merge git:pull git:rebase git:reset git:clean " +
		"git:checkout git:switch git:restore git:branch git:tag git:add git:rm git:mv git:clone git:grep"
	partial := "ls tar diff patch sed rsync strace nl column curl wget psql dropdb"
	for key := range strings.FieldsSeq(complete + " " + partial) {
		row, argv := programNamed(key), []string{key, "--help"}
		if sub, ok := strings.CutPrefix(key, "git:"); ok {
			row, argv = subcommandNamed(key), []string{"git", sub, "-h"}
		}
		help, _ := exec.Command(argv[0], argv[1:]...).CombinedOutput() // git's exit status is 129
		for _, line := range helpLine.FindAllStringSubmatch(strings.ReplaceAll(string(help), "[no-]", ""), -1) {
			takesValue := strings.TrimSpace(line[2]) != "" && line[2][0] != '['
			for name := range strings.SplitSeq(strings.ReplaceAll(line[1], " ", ""), ",") {
				o := row.option(name)
				switch consumes := o.values != "" && o.values[0] != optional; {
				case o.name != name:
					t.Errorf("%s %s is taken for %s", key, name, o.name)
				case consumes && !takesValue:
					t.Errorf("%s %s takes no value", key, name)
				case takesValue && o.values == "" && Listed(complete, key):
					t.Errorf("%s %s takes a value", key, name)
				}
			}
		}
	}
}
