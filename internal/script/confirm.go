package script

import (
	"cmp"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/script/predict"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

// ConfirmVariable says which skips are confirmed by a real run, for measurements and tests:
// "off" is none, "changes" only the first after a change, and "always" all.
const ConfirmVariable = "HOOKMUX_CONFIRM"

// ConfirmOneIn is how many calls there are to each on which every skip is confirmed.
const ConfirmOneIn = 200

// The files of the ledger. Each has a record on each line: the version, a script's key, and
// parts. A record is added in one write, so parallel hooks need no lock. One that is cut
// short or lost can only cause more real runs.
const (
	confirmedFile = "skips-confirmed" // all the parts of a proof that a real run bore out
	refutedFile   = "skips-refuted"   // the code of a script that spoke, against a proof

	ledgerVersion = "1"
	maxConfirmed  = 32 << 10 // then the file is dropped, and every skip is confirmed anew
	maxRefuted    = 1 << 20

	// maxDataStates is the number of contents after which a file of data is taken for state, such
	// as a counter that another hook rewrites. To confirm each change would end the skips.
	maxDataStates = 8
)

// proof is a prediction of silence, as the ledger knows it.
type proof struct {
	Script   string   // the key of its command
	Code     []string // each file of code, as predict.Part spells it
	Programs []string
	Data     []string
}

func newProof(inv *rule.Invocation, p *predict.Prediction) *proof {
	key := scope.Hash(strings.Join(inv.Words(), "\x00"))
	return &proof{key, p.Code, p.Programs, p.Data}
}

func (p *proof) opening() string { return "\n" + ledgerVersion + " " + p.Script + " " }

// anyRecord reports whether one of the script's records in a file passes a test.
func (p *proof) anyRecord(file string, test func(parts string) bool) bool {
	for opening := p.opening(); ; {
		_, rest, found := strings.Cut(file, opening)
		if !found {
			return false
		}
		if parts, _, _ := strings.Cut(rest, "\n"); test(parts) {
			return true
		}
		file = rest
	}
}

// ledger is what real runs have shown of a scope's predictions.
type ledger struct {
	dir string

	loaded             bool
	confirmed, refuted string
	trusting           bool // no skip is confirmed
	checking           bool // on this call, every skip is
}

func (l *ledger) load() {
	if l.loaded {
		return
	}
	l.loaded = true
	mode := os.Getenv(ConfirmVariable)
	l.trusting = mode == "off"
	l.checking = mode == "always" || (mode != "changes" && rand.N(ConfirmOneIn) == 0)
	l.confirmed, _ = disk.Read(paths.Join(l.dir, confirmedFile), 2*maxConfirmed)
	var err error
	l.refuted, err = disk.Read(paths.Join(l.dir, refutedFile), maxRefuted)
	l.checking = l.checking || (err != nil && !disk.Missing(err))
}

// refutes reports whether the script once spoke against a proof, and its code has not
// changed since. A change to data, such as the package.json beside it, mends nothing.
func (l *ledger) refutes(p *proof) bool {
	l.load()
	return p.anyRecord(l.refuted, func(parts string) bool {
		return !slices.ContainsFunc(p.Code, func(part string) bool {
			file, _, _ := strings.Cut(part, "=")
			return strings.Contains(parts, file+"=") && !strings.Contains(parts, part+" ")
		})
	})
}

// accepts reports whether a proof may stand on this call without a real run.
func (l *ledger) accepts(p *proof) bool {
	l.load()
	return l.trusting || (!l.checking && l.covers(p))
}

// covers reports whether a real run has used all that a proof rests on, as it is now.
func (l *ledger) covers(p *proof) bool {
	return p.anyRecord(l.confirmed, func(parts string) bool {
		lacks := func(part string) bool { return !strings.Contains(parts, part+" ") }
		lacksData := func(part string) bool { return lacks(part) && !l.restless(part) }
		return !slices.ContainsFunc(p.Code, lacks) && !slices.ContainsFunc(p.Programs, lacks) &&
			!slices.ContainsFunc(p.Data, lacksData)
	})
}

// restless reports whether the file of a part has been confirmed in maxDataStates states.
func (l *ledger) restless(part string) bool {
	file, _, _ := strings.Cut(part, "=")
	var states []string
	for _, rest := range strings.Split(l.confirmed, " "+file+"=")[1:] {
		if state, _, _ := strings.Cut(rest, " "); !slices.Contains(states, state) {
			states = append(states, state)
		}
	}
	return len(states) >= maxDataStates
}

// settle records how the real run of a script that was proved silent went, and marks its
// trace. If the script spoke, it returns words for the user. It is safe to call at once for
// several scripts, after load.
func (l *ledger) settle(p *proof, entry *trace.Rule) (warning string) {
	confirmed := paths.Join(l.dir, confirmedFile)
	switch {
	case entry.Outcome == event.Timeout || entry.Code < 0:
		return "" // it did not get to its end, which shows nothing
	case entry.Outcome == event.Silent && entry.At == "":
		entry.At = trace.Confirmed
		if !l.covers(p) {
			parts := slices.Concat(p.Code, p.Programs, p.Data)
			if size, _ := p.append(confirmed, parts); size > maxConfirmed {
				_ = os.Remove(confirmed)
			}
		}
		return ""
	}
	entry.At = trace.Mispredicted
	if _, err := p.append(paths.Join(l.dir, refutedFile), p.Code); err != nil {
		_ = os.Remove(confirmed) // so that the next skip is checked all the same
	}
	return "hookmux: the script " + entry.ID + " was predicted to say nothing, " +
		"but a real run ended in " + cmp.Or(entry.Action, string(entry.Outcome)) +
		". Earlier skips of it may have been wrong too. " +
		"It is now started on every call, until it changes. Please report this."
}

func (p *proof) append(file string, parts []string) (size int64, err error) {
	return disk.Append(file, []byte(p.opening()+strings.Join(parts, " ")+" "))
}
