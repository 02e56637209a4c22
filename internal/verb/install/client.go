package install

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hookmux/config/register"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
)

// findClient finds the client on PATH, and refuses one of which nothing is known.
func (p *Plan) findClient(t *target) error {
	p.client = p.layout.Client(context.Background())
	if oldest := p.layout.Releases.Oldest; p.client.Before(oldest) {
		return unchanged(fmt.Errorf("the client on PATH is %s, which may ignore the whole settings file over "+
			"an event that hookmux registers; upgrade to %s or later", p.client, oldest))
	}
	return p.checkDemands(t)
}

// loadedByClient returns the entries without those over which the client might drop the file.
func (p *Plan) loadedByClient(t *target, set *rule.Set, entries []settings.Handler) []settings.Handler {
	var needed []string
	present := own(t.File)
	wanted := len(entries)
	entries = slices.DeleteFunc(entries, func(h settings.Handler) bool {
		registered := slices.ContainsFunc(present, func(o settings.Handler) bool {
			return o.Event == h.Event
		})
		if p.client.Loads(h.Event) || (registered && p.client.Err != nil) {
			return false
		}
		if register.Needs(p.host, set).Has(h.Kind()) {
			needed = append(needed, h.Event)
		}
		return true
	})
	if len(entries) == wanted {
		return entries
	}
	cause := p.client.String() + " is on PATH"
	fix := "upgrade it"
	if p.client.Err != nil {
		cause = p.client.Err.Error()
		fix = "mend that"
	}
	loss := ""
	if needed != nil {
		loss = ", and the rules miss " + strings.Join(needed, ", ")
	}
	p.warn("%s, and an old client ignores the whole file over one event that it does not know, "+
		"so newer events are left out%s; %s, and run %s", cause, loss, fix, p.command("install"))
	return entries
}

// checkDemands refuses a file that the client drops over anything but hookmux's own entries.
func (p *Plan) checkDemands(t *target) error {
	theirs := map[string]bool{}
	for _, listed := range t.Events() {
		theirs[listed.Name] = true
	}
	for _, h := range own(t.File) {
		theirs[h.Event] = false
	}
	for _, h := range foreign(t.File) {
		theirs[h.Event] = true
	}
	for _, d := range t.Demands() {
		if d.Fatal && p.client.Before(d.Version) && (d.Event == "" || theirs[d.Event]) {
			return unchanged(fmt.Errorf("%s: over %s, %s on PATH %s; upgrade to %s or later, or remove that",
				d.Position, d.What, p.client, d.Loss, d.Version))
		}
	}
	return nil
}

// warnOfOldClient says what the client will make of scripts that become hooks.
func (p *Plan) warnOfOldClient(t *target, added []settings.Handler) {
	if len(added) == 0 {
		return
	}
	client := p.layout.Client(context.Background())
	for _, h := range added {
		if client.Err == nil && !client.Loads(h.Event) {
			p.warn("%s does not know %s, and will ignore all of %s; upgrade it, or remove that hook",
				client, h.Event, t.Name)
		}
		if client.DropsArgs(h) {
			p.warn("%s will run %s without its args; upgrade it", client, h.Command)
		}
	}
}
