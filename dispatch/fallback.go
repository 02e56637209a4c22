package dispatch

import (
	"os/exec"
	"slices"

	"hookmux/config/register"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
)

// leaveToFallbacks takes from the plugin's call the scripts that the settings run themselves.
// Their fallbacks look for the settings' binary, and know nothing of the plugin's.
func (r *run) leaveToFallbacks() {
	if r.set == nil || len(r.set.Scripts) == 0 {
		return
	}
	layout := r.host.Settings()
	for _, f := range layout.Files(r.scope, layout.Places(r.scope)) {
		handlers := f.Handlers()
		call, missing := r.missingCall(handlers)
		if !missing {
			continue
		}
		r.set.Scripts = slices.DeleteFunc(r.set.Scripts, func(s rule.Script) bool {
			return slices.ContainsFunc(register.Script(r.host, &s), func(h settings.Handler) bool {
				return slices.ContainsFunc(handlers, layout.Fallback(call, h).StandsInAs)
			})
		})
	}
}

// missingCall returns the call for which the handlers' fallbacks stand in, if its binary is missing.
func (r *run) missingCall(handlers []settings.Handler) (call settings.Call, missing bool) {
	if !slices.ContainsFunc(handlers, settings.Handler.IsFallback) {
		return call, false
	}
	for _, h := range handlers {
		if call, own := h.Own(); own {
			_, err := exec.LookPath(call.Path(r.scope))
			return call, err != nil
		}
	}
	return call, false
}
