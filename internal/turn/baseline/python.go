package baseline

import (
	_ "embed" // for the hook
	"errors"
	"os"
	"strings"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

//go:embed sitecustomize.py
var pythonHook string

func (c *Copy) hookFolder() string { return paths.Join(c.folder, "python") }

func (c *Copy) writePythonHook() error {
	return disk.Replace(c.hookFolder()+"/sitecustomize.py", []byte(pythonHook), disk.PrivateFile)
}

// mark is the file by which the Python of one entry shows that it has run the hook.
func (c *Copy) mark(entry string) string { return paths.Join(c.folder, "mark-"+scope.Name(entry)) }

// Env returns the environment of an entry's run in the copy, given that of the real run.
func (c *Copy) Env(entry string, environ []string) (moved []string) {
	_ = os.Remove(c.mark(entry)) // of an earlier run
	pythonPath := c.hookFolder()
	for _, variable := range environ {
		variable = c.Relocate(variable)
		if value, is := strings.CutPrefix(variable, "PYTHONPATH="); is && value != "" {
			pythonPath = c.hookFolder() + string(os.PathListSeparator) + value
		}
		if strings.HasPrefix(variable, "GOFLAGS=") && strings.Contains(variable, "-trimpath") {
			variable += " -trimpath=false" // or go vet would replay one tree's paths in the other
		}
		moved = append(moved, variable)
	}
	return append(moved,
		"PYTHONPATH="+pythonPath, "PYTHONDONTWRITEBYTECODE=1",
		"HOOKMUX_PYTHON_MARK="+c.mark(entry),
		"HOOKMUX_PRESENT="+c.from, "HOOKMUX_BEFORE="+c.to,
		// In a shared folder, Cargo would take the build of one tree for that of the other.
		"CARGO_TARGET_DIR="+paths.Join(c.folder, "target"),
	)
}

// CheckImports fails unless an entry's last run is known to have imported no present code.
func (c *Copy) CheckImports(entry, runner string) error {
	importsPython := runner == "pytest" || runner == "mypy"
	if disk.Exists(c.mark(entry)+".reached") || (importsPython && !disk.Exists(c.mark(entry))) {
		return errors.New("its Python may have read the present code")
	}
	return nil
}
