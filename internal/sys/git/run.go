package git

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"hookmux/internal/sys/child"
)

const timeout = 20 * time.Second

// errNo is the cause when git exits with status 1, by which its queries answer "no".
var errNo = errors.New("exited with status 1")

// Run starts git in dir and returns what it printed. It takes no lock that git
// can do without, so it never gets in the way of the agent's own commands.
func Run(ctx context.Context, dir string, args ...string) (string, error) {
	var out strings.Builder
	stderr := child.Capture{Keep: 200}
	result := child.Run(ctx, child.Spec{
		Argv: append([]string{"git", "--no-optional-locks"}, args...),
		Dir:  dir, Stdout: &out, Stderr: &stderr, Timeout: timeout,
	})
	if result.OK() {
		return out.String(), nil
	}
	cause := errNo
	if result.Code != 1 {
		cause = errors.New(result.Ending())
	}
	if complaint := strings.Join(strings.Fields(stderr.String()), " "); complaint != "" {
		cause = fmt.Errorf("%w: %s", cause, complaint)
	}
	return "", fmt.Errorf("git %s %w", args[0], cause)
}
