package internal

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"hookmux/internal/host"
)

// layers lists the product's packages from the bottom up. A package belongs to
// the longest entry that it starts with, and imports no layer above its own.
var layers = []string{
	"internal/event",
	"internal/text",
	"internal/version",
	"internal/sys",
	"internal/syntax",
	"internal/command",
	"internal/host",
	"internal/rules",
	"internal/state",
	"internal/script",
	"internal/turn",
	"gates",
	"nudges",
	"config",
	"dispatch",
	"internal/report",
	"internal/verb",
	"cmd",
}

func layerOf(pkg string) int {
	found := -1
	for i, layer := range layers {
		if strings.HasPrefix(pkg+"/", layer+"/") && (found < 0 || len(layer) > len(layers[found])) {
			found = i
		}
	}
	return found
}

// sources calls visit for each Go file of the product, tests aside.
func sources(t *testing.T, visit func(name string, file *ast.File)) {
	t.Helper()
	for _, top := range []string{"cmd", "config", "dispatch", "gates", "nudges", "internal"} {
		err := filepath.WalkDir("../"+top, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
			if err == nil {
				visit(strings.TrimPrefix(name, "../"), file)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func imports(file *ast.File) (paths []string) {
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value)
		paths = append(paths, path)
	}
	return paths
}

func TestImportsRunDownward(t *testing.T) {
	sources(t, func(name string, file *ast.File) {
		own := layerOf(path.Dir(name))
		if own < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, imported := range imports(file) {
			if pkg, ours := strings.CutPrefix(imported, "hookmux/"); ours && layerOf(pkg) > own {
				t.Errorf("%s imports %s, which is above it", name, pkg)
			}
		}
	})
}

// below returns the first folder of a path inside a parent, or "".
func below(parent, name string) string {
	rest, inside := strings.CutPrefix(name, parent+"/")
	if !inside {
		return ""
	}
	folder, _, _ := strings.Cut(rest, "/")
	return folder
}

func TestNeighboursStayApart(t *testing.T) {
	sources(t, func(name string, file *ast.File) {
		for _, imported := range imports(file) {
			pkg := strings.TrimPrefix(imported, "hookmux/")
			ownVerb, theirVerb := below("internal/verb", name), below("internal/verb", pkg)
			switch {
			case strings.HasPrefix(name, "internal/rules/") && strings.HasPrefix(pkg, "internal/host"):
				t.Errorf("%s imports %s, and rules know no host", name, pkg)
			case ownVerb != "" && theirVerb != "" && ownVerb != theirVerb:
				t.Errorf("%s imports the verb %s", name, theirVerb)
			case slices.Contains(host.Names(), below("internal/host", pkg)) && !strings.HasPrefix(name, "internal/host/"):
				t.Errorf("%s imports %s; go through package host", name, pkg)
			}
		}
	})
}

// Help texts may name a host's files; what the program acts on may not.
func TestOnlyHostKnowsAHostsNames(t *testing.T) {
	names := regexp.MustCompile(`\b(CLAUDE|CODEX|COPILOT|GEMINI|OPENCODE)_[A-Z]|hookSpecificOutput|hook_event_name|tool_name|file_path` +
		`|tool_response|permissionDecision|updatedInput|additionalContext|settings(\.local)?\.json|hooks\.json`)
	sources(t, func(name string, file *ast.File) {
		if strings.HasPrefix(name, "internal/host/") || strings.HasPrefix(name, "cmd/") {
			return
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok && names.MatchString(literal.Value) {
				t.Errorf("%s knows %s", name, names.FindString(literal.Value))
			}
			return true
		})
	})
}

func TestOnlySysMakesSystemCalls(t *testing.T) {
	sources(t, func(name string, file *ast.File) {
		raw := func(path string) bool { return path == "syscall" || strings.HasPrefix(path, "golang.org/x/sys/") }
		if slices.ContainsFunc(imports(file), raw) && !strings.HasPrefix(name, "internal/sys/") {
			t.Errorf("%s makes system calls", name)
		}
	})
}
