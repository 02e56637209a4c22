package bench

import (
	"context"
	"os"
	"slices"
	"strings"

	"hookmux/config/register"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

// hook is a script as it was before, with the first call that started it.
type hook struct {
	Cost
	handler  settings.Handler
	entry    *rule.Script // nil if it has not been moved
	call     *call
	answered bool // it printed or refused when it was timed
}

const maxScript = 1 << 20

// scripts lists the hooks that the calls started before, and what has become of each.
func (p *Plan) scripts() (hooks []*hook) {
	for _, c := range p.calls {
		for _, h := range c.before {
			entry := p.entry(h)
			at := slices.IndexFunc(hooks, func(o *hook) bool { return same(h)(o.handler) })
			if at < 0 {
				at = len(hooks)
				hooks = append(hooks, &hook{handler: h, entry: entry, call: c, Cost: p.identify(h, entry)})
			}
			if slices.ContainsFunc(c.now, same(h)) || (entry != nil && slices.Contains(c.started, entry.ID)) {
				hooks[at].Calls++
			}
			p.predict(hooks[at], c)
		}
	}
	return hooks
}

// entry returns the script of the rule set that a handler has become, or nil.
func (p *Plan) entry(h settings.Handler) *rule.Script {
	for i := range p.set.Scripts {
		r := &p.set.Scripts[i]
		if slices.ContainsFunc(register.Script(p.agent, r), same(h)) {
			return r
		}
	}
	return nil
}

func (p *Plan) identify(h settings.Handler, entry *rule.Script) Cost {
	const longest = 40
	cost := Cost{Name: text.Tail(h.Line(), longest), Event: h.Event, State: Retired}
	if _, file := p.program(h); file != "" {
		cost.Name = paths.Base(file)
	}
	switch {
	case slices.ContainsFunc(p.now, same(h)):
		cost.State = InSettings
	case entry == nil || entry.Mode != rule.Enforce:
	case entry.When != nil || entry.Unless != nil:
		cost.Name = entry.ID
		cost.State = Narrowed
	default:
		cost.Name = entry.ID
		cost.State = Moved
	}
	return cost
}

// timeScript times a script alone, and beside it its interpreter with nothing to do.
func (p *Plan) timeScript(ctx context.Context, s *hook, runs int) {
	whole := &series{handlers: []settings.Handler{s.handler}}
	idle := &series{handlers: p.hollow(s.handler)}
	p.interleave(ctx, s.call, runs, whole, idle)
	figures := whole.figures()
	s.Median = figures.Median
	s.CPU = figures.CPU
	s.answered = whole.answered
	if whole.failure != "" {
		p.note("%s %s, so BEFORE may be too low or too high.", s.Name, whole.failure)
	} else if idle.handlers != nil && idle.failure == "" {
		s.StartUp = min(idle.figures().Median, s.Median)
		s.Logic = s.Median - s.StartUp
	}
}

// hollow returns a handler that starts the same interpreter on an empty program,
// or nothing if the command is not known to be a script.
func (p *Plan) hollow(h settings.Handler) []settings.Handler {
	words, file := p.program(h)
	if words == nil && file == "" {
		return nil
	}
	empty := ""
	if file != "" {
		empty = paths.Join(p.copy.Temp, "empty"+paths.Ext(file))
		if os.WriteFile(empty, []byte(shebang(file)+"\n"), 0o700) != nil {
			return nil
		}
	}
	words = append(slices.Clip(words), empty)
	if h.Direct {
		h.Command, h.Args = words[0], words[1:]
		return []settings.Handler{h}
	}
	for i, word := range words {
		words[i] = text.Quote(word)
	}
	h.Command = strings.Join(words, " ")
	return []settings.Handler{h}
}

// program splits a command into the words that start an interpreter and the file
// that it runs. For code given in the line, the words end with -c or -e and there is no file.
func (p *Plan) program(h settings.Handler) (interpreter []string, file string) {
	words := h.Words()
	for i, word := range words {
		words[i] = settings.Expand(p.sc, word)
		path := settings.Locate(p.sc, word)
		info, err := os.Stat(path)
		switch exists := err == nil && info.Mode().IsRegular(); {
		case i == 0 && settings.IsInterpreter(word):
		case i == 0 && exists && shebang(path) != "", i > 0 && exists && !settings.IsInterpreter(word):
			return words[:i], path
		case i == 0:
			return nil, ""
		case word == "-c" || word == "-e":
			return words[:i+1], ""
		}
	}
	return nil, ""
}

func shebang(path string) string {
	contents, _ := disk.Read(path, maxScript)
	if line, _, _ := strings.Cut(contents, "\n"); strings.HasPrefix(line, "#!") {
		return line
	}
	return ""
}
