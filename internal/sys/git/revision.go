package git

import "context"

// IsRevision reports whether a name is that of a branch, a tag or a commit.
func IsRevision(ctx context.Context, top, name string) bool {
	_, err := Run(ctx, top, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	return err == nil
}
