package install

import (
	"slices"
	"time"

	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
)

// maxTimeout is the longest timeout that a script can have on a handler's event.
func maxTimeout(h settings.Handler) time.Duration { return h.Kind().Ceiling() - rule.Margin }

// sharedTimeout is the timeout for a hook whose own is too long, where other rules need time too.
func sharedTimeout(h settings.Handler) time.Duration { return min(maxTimeout(h), 10*time.Minute) }

// clamped returns a handler with no more time than a limit gives, if its own is too long
// for a script.
func clamped(h settings.Handler, limit func(settings.Handler) time.Duration) settings.Handler {
	if h.Timeout > maxTimeout(h) {
		h.Timeout = limit(h)
	}
	return h
}

// movedBehavior is equal for a handler and the script that it became, whose timeout may
// have been clamped.
func movedBehavior(h settings.Handler) settings.Behavior {
	if h.Timeout == maxTimeout(h) {
		h.Timeout = sharedTimeout(h)
	}
	return clamped(h, sharedTimeout).Behavior()
}

// withFittedScripts adds scripts to a rule file, with their timeouts clamped as little as
// the other rules allow.
func (p *Plan) withFittedScripts(rules *ruleFile, added []movedHook) (extended string, set *rule.Set, err error) {
	fitted := slices.Clone(added)
	for _, limit := range []func(settings.Handler) time.Duration{maxTimeout, sharedTimeout} {
		for i, s := range added {
			fitted[i].Handler = clamped(s.Handler, limit)
		}
		extended, set, err = rules.with(fitted...)
		if err == nil {
			break
		}
	}
	for i, s := range added {
		if s.Timeout != fitted[i].Timeout {
			p.warn("%s: the timeout of %s is clamped from %g s to %g s, to fit in hookmux's own",
				s.Position, s.id,
				s.Timeout.Seconds(), fitted[i].Timeout.Seconds())
		}
	}
	return extended, set, err
}

func movedBehaviors(handlers []settings.Handler) map[settings.Behavior]bool {
	set := make(map[settings.Behavior]bool, len(handlers))
	for _, h := range handlers {
		set[movedBehavior(h)] = true
	}
	return set
}
