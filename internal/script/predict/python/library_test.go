package python

import (
	"cmp"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// libraryCheck prints whatever contradicts its arguments: the modules that may be loaded, those
// to import, their members, and those of them that are types.
const libraryCheck = `import sys
allowed, modules, members, types = (arg.split() for arg in sys.argv[1:])
class Spy:
    def find_spec(name, *_):
        if name.split('.')[0] not in allowed and not name.startswith('_sysconfigdata'): print('loads', name)
sys.meta_path.insert(0, Spy)
names = {}
for module in modules: exec('import ' + module, names)
for member in members: eval(member, names)
for member in types: eval(member + ' | None' if sys.version_info >= (3, 10) else 'typing.List[%s]' % member, names)
`

func TestPythonsLibraryIsAsListed(t *testing.T) {
	var all, types []string
	for owner := range strings.FieldsSeq(quietModules + " datetime.datetime datetime.date dict pathlib.Path str") {
		for name := range strings.FieldsSeq(members(owner)) {
			if all = append(all, owner+"."+name); isType(builtin(owner + "." + name)) {
				types = append(types, owner+"."+name)
			}
		}
	}
	for _, row := range effects {
		all = append(all, strings.Fields(row.Names)...)
	}
	for python := range strings.FieldsSeq(cmp.Or(os.Getenv("HOOKMUX_PYTHONS"), "/usr/bin/python3")) {
		if _, err := exec.LookPath(python); err != nil {
			t.Skip("needs", python)
		}
		output, err := exec.Command(python, "-I", "-S", "-c", libraryCheck, quietModules+loadedByLibrary,
			quietModules, strings.Join(all, " "), strings.Join(types, " ")).CombinedOutput()
		if err != nil || len(output) > 0 {
			t.Errorf("%s: %v\n%s", python, err, output)
		}
	}
}
