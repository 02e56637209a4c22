package install

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hookmux/config"
	"hookmux/internal/host/settings"
	"hookmux/internal/rules/rule"
)

const (
	longestID = 40
	// These words do not say what a hook is for.
	genericPrograms = "cat cd command echo grep jq mkdir printf read set test"
	launchers       = "uvx npm pnpm yarn bunx run exec -m"
)

// ids hands out readable ids that no rule has.
type ids struct {
	taken map[string]bool
	last  map[string]int // the number that a name was last given
	local bool
}

func newIDs(set *rule.Set, local bool) ids {
	taken := map[string]bool{}
	for t := range set.Triggers() {
		taken[t.ID] = true
	}
	for i := range set.Drains {
		taken[set.Drains[i].ID] = true
	}
	return ids{taken, map[string]int{}, local}
}

func (n ids) next(h settings.Handler) string {
	event := slug(h.Event)
	base := cmp.Or(nameOf(h), slug(h.Status), nameByEvent(h))
	if n.local {
		// A local rule replaces a shared one of the same id, which a teammate may add at any time.
		base = "local-" + base
	} else if _, builtin := config.Builtin(base); builtin {
		base += "-script"
	}
	id := base
	if n.taken[id] && !strings.Contains(base, event) {
		id = base + "-" + event
	}
	for n.taken[id] {
		n.last[base] = max(n.last[base]+1, 2)
		id = base + "-" + strconv.Itoa(n.last[base])
	}
	n.taken[id] = true
	return id
}

// nameOf names a handler after its opening comment, else its script's file, else
// the first words of its first command, if those say what it is for.
func nameOf(h settings.Handler) string {
	if comment, ok := strings.CutPrefix(h.Command, "# "); ok {
		comment, _, _ = strings.Cut(comment, "\n")
		return slug(comment)
	}
	if files := h.Files(); len(files) > 0 {
		return slug(strings.TrimSuffix(path.Base(files[0]), path.Ext(files[0])))
	}
	words, _ := h.Opening()
	if len(words) == 0 || slices.Contains(strings.Fields(genericPrograms), words[0]) {
		return ""
	}
	words[0] = path.Base(words[0])
	var name []string
	for _, word := range words {
		if settings.IsInterpreter(word) || slices.Contains(strings.Fields(launchers), word) {
			continue
		}
		if word != slug(word) {
			break
		}
		name = append(name, word)
	}
	return slug(strings.Join(name, "-"))
}

// nameByEvent names a handler after when it runs.
func nameByEvent(h settings.Handler) string {
	return slug(h.Event + " " + h.Selector())
}

// slug turns text into lower-case words joined by hyphens, starting with a letter.
func slug(s string) string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range s {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	separates := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }
	words := strings.FieldsFunc(spaced.String(), separates)
	for len(words) > 1 && len(strings.Join(words, "-")) > longestID {
		words = words[:len(words)-1]
	}
	id := strings.TrimLeft(strings.Join(words, "-"), "0123456789-")
	return id[:min(len(id), longestID)]
}
