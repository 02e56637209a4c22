package trace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/goccy/go-json"

	"hookmux/internal/event"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// countsVersion is the format of the counts written today.
const countsVersion = 1

// dailyFor is how long counts stay apart by day. Older ones are merged by month,
// so that the file stays small.
const dailyFor = 90 * 24 * time.Hour

// TypedSkill is the event by which the user, not the model, invokes a skill.
const TypedSkill = "UserPromptExpansion"

var errCorrupt = errors.New("the folded counts are corrupt")

// Counts is what remains of the lines that rotation dropped.
type Counts struct {
	V          int   `json:"v"`
	Through    int   `json:"through"` // the number of the last file that is counted
	Unreadable int   `json:"unreadable"`
	Rows       []Row `json:"rows"`
}

// Row counts one kind of happening on one day.
type Row struct {
	Key
	N      int   `json:"n"`
	Micros int64 `json:"us,omitempty"`
	Edits  int   `json:"edits,omitempty"`
}

// Key says what a Row counts: the outcomes of a rule if Rule is set, the uses of
// a skill if Skill is, and otherwise runs of the hook.
type Key struct {
	Day      string `json:"day"` // in UTC: 2006-01-02, or 2006-01 for a whole month
	Event    string `json:"event"`
	Host     string `json:"host,omitempty"`
	Subagent bool   `json:"subagent,omitempty"`

	Exit    Exit `json:"exit,omitempty"`
	Failing bool `json:"failing,omitempty"`

	Skill string `json:"skill,omitempty"`

	Rule    string        `json:"rule,omitempty"`
	Kind    string        `json:"kind,omitempty"`
	Rev     string        `json:"rev,omitempty"`
	Outcome event.Outcome `json:"outcome,omitempty"`
	At      string        `json:"at,omitempty"`
	Action  string        `json:"action,omitempty"`
}

// Tally sums lines into rows.
type Tally struct {
	rows  []*Row // in the order of their first line
	index map[Key]*Row
	// recent holds, for each place in a line, the rows that were counted there
	// today. Lines repeat, so a short search nearly always saves hashing a Key.
	recent map[place][][]*Row
	today  time.Time
	day    string
}

type place struct {
	event, host string
	subagent    bool
}

// NewTally starts from what has been counted before.
func NewTally(before Counts) *Tally {
	t := &Tally{index: map[Key]*Row{}, recent: map[place][][]*Row{}}
	for _, row := range before.Rows {
		t.row(row.Key).add(row.N, row.Micros, row.Edits)
	}
	return t
}

// Add counts one line.
func (t *Tally) Add(l *Line) {
	if today := l.Time.Truncate(24 * time.Hour); t.day == "" || !today.Equal(t.today) {
		t.today = today
		t.day = today.UTC().Format(time.DateOnly)
		clear(t.recent)
	}
	base := Key{Day: t.day, Event: l.Event, Host: l.Host, Subagent: l.Agent != ""}
	run := base
	run.Exit = l.Exit
	run.Failing = l.Stop != nil && l.Stop.Failing
	if l.IsRun() {
		t.row(run).add(1, l.Micros, l.Edits)
	}
	if l.usesSkill() {
		use := base
		use.Skill = l.Subject
		t.row(use).add(1, 0, 0)
	}
	where := place{base.Event, base.Host, base.Subagent}
	recent := t.recent[where]
	if missing := len(l.Rules) - len(recent); missing > 0 {
		recent = append(recent, make([][]*Row, missing)...)
		t.recent[where] = recent
	}
	for i := range l.Rules {
		r := &l.Rules[i]
		t.ruleRow(&base, r, &recent[i]).add(1, r.Micros, r.Edits)
	}
}

func (t *Tally) ruleRow(base *Key, r *Rule, recent *[]*Row) *Row {
	for _, row := range *recent {
		sameRule := row.Rule == r.ID && row.Rev == r.Rev && row.Kind == r.Kind
		if sameRule && row.Outcome == r.Outcome && row.At == r.At && row.Action == r.Action {
			return row
		}
	}
	key := *base
	key.Rule = r.ID
	key.Kind = r.Kind
	key.Rev = r.Rev
	key.Outcome = r.Outcome
	key.At = r.At
	key.Action = r.Action
	row := t.row(key)
	const worthSearching = 16
	if len(*recent) < worthSearching {
		*recent = append(*recent, row)
	}
	return row
}

func (t *Tally) row(key Key) *Row {
	row := t.index[key]
	if row == nil {
		row = &Row{Key: key}
		t.index[row.Key] = row
		t.rows = append(t.rows, row)
	}
	return row
}

func (r *Row) add(n int, micros int64, edits int) {
	r.N += n
	r.Micros += micros
	r.Edits += edits
}

// Rows returns the sums, oldest first.
func (t *Tally) Rows() []Row {
	rows := make([]Row, len(t.rows))
	for i, row := range t.rows {
		rows[i] = *row
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.Day, b.Day) })
	return rows
}

func countsPath(state string) string { return paths.Join(state, "trace-counts.json") }

func readCounts(state string) (Counts, error) {
	data, err := os.ReadFile(countsPath(state))
	if disk.Missing(err) {
		return Counts{}, nil
	} else if err != nil {
		return Counts{}, err
	}
	var counts Counts
	err = json.Unmarshal(data, &counts)
	switch {
	case counts.V > countsVersion:
		return Counts{}, fmt.Errorf("%s has format %d, and this hookmux reads %d; upgrade it",
			countsPath(state), counts.V, countsVersion)
	case err != nil || counts.V < 1:
		return Counts{}, fmt.Errorf("%s: %w and are left out; the next rotation sets the file aside",
			countsPath(state), errCorrupt)
	}
	for i := range counts.Rows {
		counts.Rows[i].Host = cmp.Or(counts.Rows[i].Host, firstHost)
	}
	return counts, nil
}

func writeCounts(state string, counts Counts) error {
	const month = len("2006-01")
	oldest := time.Now().UTC().Add(-dailyFor).Format(time.DateOnly)
	for i := range counts.Rows {
		if day := &counts.Rows[i].Day; len(*day) > month && (*day)[:month] < oldest[:month] {
			*day = (*day)[:month]
		}
	}
	counts.V = countsVersion
	counts.Rows = NewTally(counts).Rows()
	data, err := json.Marshal(counts)
	if err != nil {
		return err
	}
	return disk.Replace(countsPath(state), append(data, '\n'), disk.PrivateFile)
}
