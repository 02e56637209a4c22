package label

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
	"hookmux/internal/text"
)

// version is the format of the labels written today.
const version = 1

// record is one line of the store. The last one for an id holds.
type record struct {
	V int `json:"v"`
	Point
}

func (r *record) whole() bool {
	return r.ID != "" && r.fits(r.Verdict) == nil &&
		!slices.Contains(slices.Concat(r.Before, r.After), nil)
}

// Store is one scope's labels. Its file is only added to, and never rotated.
type Store struct {
	path       string
	points     map[string]*Point
	unreadable int
	torn       bool // the file does not end in a newline
}

// Load reads the labels in the directory state.
func Load(state string) (*Store, error) {
	s := &Store{path: paths.Join(state, "labels.jsonl"), points: map[string]*Point{}}
	data, err := os.ReadFile(s.path)
	if err != nil && !disk.Missing(err) {
		return nil, err
	}
	for line := range bytes.Lines(bytes.TrimPrefix(data, []byte("\uFEFF"))) {
		s.torn = !bytes.HasSuffix(line, []byte("\n"))
		var r record
		err := json.Unmarshal(line, &r)
		switch {
		case r.V > version:
			return nil, fmt.Errorf("%s has format %d, and this hookmux reads %d; upgrade it",
				s.path, r.V, version)
		case err == nil && r.whole():
			s.keep(r.Point)
		case len(bytes.TrimSpace(line)) > 0:
			s.unreadable++
		}
	}
	return s, nil
}

func (s *Store) keep(p Point) {
	s.points[p.ID] = &p
	if p.Verdict == Clear {
		delete(s.points, p.ID)
	}
}

// Warnings says what the user should know about the file.
func (s *Store) Warnings() []string {
	if s.unreadable == 0 {
		return nil
	}
	return []string{fmt.Sprintf("unreadable lines left out of %s: %d", s.path, s.unreadable)}
}

// Labelled returns the points that have a verdict and that the query's rule and session
// select, oldest first.
func (s *Store) Labelled(q Query) []*Point {
	points := slices.Collect(maps.Values(s.points))
	unwanted := func(p *Point) bool { return !q.selects(p.Rule, p.Session) }
	return inOrder(slices.DeleteFunc(points, unwanted))
}

func inOrder(points []*Point) []*Point {
	slices.SortFunc(points, func(a, b *Point) int {
		return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.ID, b.ID))
	})
	return points
}

// save stores the verdicts that points carry, in one write.
func (s *Store) save(points ...*Point) error {
	var data bytes.Buffer
	if s.torn {
		data.WriteByte('\n')
	}
	for _, p := range points {
		if err := newEncoder(&data).Encode(record{version, *p}); err != nil {
			return err
		}
	}
	if _, err := disk.Append(s.path, data.Bytes()); err != nil {
		return fmt.Errorf("the label was not saved: %w", err)
	}
	s.torn = false
	for _, p := range points {
		s.keep(*p)
	}
	return nil
}

// Apply carries out all the orders or, if one is wrong, none. It returns the points as labelled.
func (s *Store) Apply(runs Source, orders []Order) ([]*Point, error) {
	named, err := collect(runs, func(c candidate) bool {
		id := c.id()
		return slices.ContainsFunc(orders, func(o Order) bool { return strings.HasPrefix(id, o.ID) })
	})
	if err != nil {
		return nil, err
	}
	known := maps.Clone(s.points)
	for _, p := range named {
		known[p.ID] = p
	}
	var points []*Point
	for _, order := range orders {
		p, err := only(known, order.ID)
		if err == nil {
			err = p.fits(order.Verdict)
		}
		if err != nil {
			return nil, fmt.Errorf("nothing was labelled: %w", err)
		}
		p.Verdict = order.Verdict
		points = append(points, &p)
	}
	return points, s.save(points...)
}

// only returns the one point whose id starts with prefix.
func only(points map[string]*Point, prefix string) (Point, error) {
	ids := slices.Sorted(maps.Keys(points))
	ids = slices.DeleteFunc(ids, func(id string) bool { return !strings.HasPrefix(id, prefix) })
	switch len(ids) {
	case 0:
		return Point{}, fmt.Errorf("no point in the trace or the labels has the id %s; "+
			"'hookmux label --list' shows the ids, and one from a replay "+
			"needs --replay or --transcripts again", prefix)
	case 1:
		return *points[ids[0]], nil
	}
	return Point{}, fmt.Errorf("%s starts %d ids, such as %s; give more of it",
		prefix, len(ids), text.Line(ids[0]+" and "+ids[1]))
}
