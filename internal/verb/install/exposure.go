package install

import (
	"context"
	"strings"

	"hookmux/internal/host/settings"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text/secret"
)

// exposure says why hooks must not move from a settings file that git does not hold, into a
// rule file that it would commit. A reason is "" where nothing stands in the way.
type exposure struct {
	ofAny    string // no hook moves, since a secret need not look like one
	ofSecret string
}

func (p *Plan) exposure(t *target, rules *ruleFile) exposure {
	ctx := context.Background()
	from, to := disk.Resolve(t.Path), disk.Resolve(rules.path)
	top := git.Top(paths.Dir(to))
	if top == "" || git.Ignored(ctx, top, to) {
		return exposure{}
	}
	if git.Top(paths.Dir(from)) == top && git.Holds(ctx, from) {
		return exposure{}
	}
	switch {
	case git.Holds(ctx, to):
		return exposure{ofAny: "git tracks " + rules.name + " but not " + t.Name +
			", so the hook would be committed; git add the settings if they may be shared"}
	case rules.local && !git.Reincluded(ctx, top, to):
		return exposure{} // excludeLocalFiles sees to it
	case rules.local || git.Ignored(ctx, top, from):
		return exposure{ofAny: "git would commit the hook with " + rules.name + ", while " + t.Name +
			" is private; have git ignore both files, or neither"}
	}
	// Both files are new to git, as in any project before its first commit.
	return exposure{ofSecret: "it seems to hold a secret, which git would commit with " + rules.name +
		"; keep the secret in a variable, or git add " + t.Name + " if it may be shared"}
}

func (e exposure) obstacle(h settings.Handler) string {
	if e.ofAny != "" {
		return e.ofAny
	}
	if words := strings.Join([]string{h.Line(), h.Status, h.About}, " "); secret.Mask(words, "") != words {
		return e.ofSecret
	}
	return ""
}
