package git

import (
	"context"
	"strings"

	"hookmux/internal/sys/paths"
)

// Ignored reports whether git, asked in dir, ignores a path.
func Ignored(ctx context.Context, dir, path string) bool {
	_, err := Run(ctx, dir, "check-ignore", "--quiet", "--", path)
	return err == nil
}

// Reincluded reports whether a line with ! keeps git from ignoring a path.
func Reincluded(ctx context.Context, dir, path string) bool {
	_, err := Run(ctx, dir, "check-ignore", "--verbose", "--", path) // succeeds for any line that fits
	return err == nil && !Ignored(ctx, dir, path)
}

// Holds reports whether git is known to track a file.
func Holds(ctx context.Context, path string) bool {
	top := Top(paths.Dir(path))
	if top == "" {
		return false
	}
	listed, _ := Run(ctx, top, "ls-files", "--", ":(literal)"+paths.Rel(top, path))
	return listed != ""
}

// ExcludeFile returns the path of the ignore list that is the clone's own, or ""
// if dir lies in no repository.
func ExcludeFile(ctx context.Context, dir string) string {
	out, _ := Run(ctx, dir, "rev-parse", "--path-format=absolute", "--git-path", "info/exclude")
	if path := strings.TrimSpace(out); paths.IsAbs(path) {
		return path
	}
	return ""
}

// Untracked reports whether a file lies in a repository that tracks it under no
// spelling of its name.
func Untracked(ctx context.Context, path string) bool {
	top := Top(paths.Dir(path))
	if top == "" {
		return false
	}
	listed, err := Run(ctx, top, "ls-files", "--", ":(literal,icase)"+paths.Rel(top, path))
	return err == nil && listed == ""
}
