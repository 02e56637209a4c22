package stats

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"hookmux/internal/host/wire"
	"hookmux/internal/report/agreement"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
	"hookmux/internal/text"
)

// File is what one export adds to a report.
type File struct {
	Name  string `json:"name"`
	Path  string `json:"path"`
	Runs  int    `json:"runs"`
	Fires int    `json:"fires"`
	// Duplicates are its lines that an earlier file, or an earlier part of itself, has too.
	Duplicates int    `json:"duplicates"`
	FirstDay   string `json:"first_day,omitempty"`
	LastDay    string `json:"last_day,omitempty"`

	rows []trace.Row
}

// merger reads exports, and counts each line for the first that has it.
type merger struct {
	query    Query
	stdin    io.Reader
	seen     map[uint64]struct{}
	kept     *kept
	skipped  trace.Skips
	warnings []string
}

// Merge reports on files that hold what `trace --json` printed; "-" is stdin.
// The scope gives only the project's skills, and set its rules.
func Merge(sc scope.Scope, set *rule.Set, q Query, paths []string, stdin io.Reader) (*Report, error) {
	m := &merger{
		query: q, stdin: stdin, seen: map[uint64]struct{}{}, kept: &kept{pairs: agreement.NewTally(set)},
	}
	var files []*File
	var all trace.Counts
	for i, name := range names(paths) {
		file := &File{Name: name, Path: paths[i]}
		if err := m.read(file); err != nil {
			return nil, err
		}
		files = append(files, file)
		all.Rows = append(all.Rows, file.rows...)
	}
	rows := trace.NewTally(all).Rows()
	r := sum(rows, m.kept, set, nil)
	r.Scope = "files"
	r.Since = q.firstDay()
	r.Skipped = m.skipped
	r.Files = files
	r.Warnings = append(r.Warnings, m.warnings...)
	shared := func(owner wire.SkillOwner) bool { return owner == wire.ProjectSkill }
	r.Skills = skills(rows, installed(sc, r.Hosts, shared))
	r.shareOut()
	return r, nil
}

// names calls each file by its name without the ending or, if others have that too, by its path.
func names(files []string) []string {
	short := func(path string) string {
		base := paths.Base(path)
		return cmp.Or(strings.TrimSuffix(base, paths.Ext(base)), base)
	}
	owner := map[string]string{}
	clashes := map[string]bool{}
	for _, path := range files {
		name := short(path)
		owner[name] = cmp.Or(owner[name], path)
		clashes[name] = clashes[name] || owner[name] != path
	}
	all := make([]string, len(files))
	for i, path := range files {
		all[i] = short(path)
		if clashes[all[i]] {
			all[i] = path
		}
	}
	return all
}

func (m *merger) read(file *File) error {
	export := m.stdin
	if file.Path != "-" {
		opened, err := os.Open(file.Path)
		if err != nil {
			return err
		}
		defer opened.Close()
		export = opened
	}
	tally := trace.NewTally(trace.Counts{})
	lines := 0
	skipped, err := trace.ReadExport(text.Decoding(export), func(e *trace.Entry) error {
		lines++
		if !m.query.takes(&e.Line) {
			return nil
		}
		digest := e.Digest()
		if _, again := m.seen[digest]; again {
			file.Duplicates++
			return nil
		}
		m.seen[digest] = struct{}{}
		tally.Add(&e.Line)
		m.kept.add(&e.Line)
		return nil
	})
	if err != nil {
		return err
	}
	file.sum(tally.Rows())
	return m.judge(file.Path, lines, skipped)
}

// judge refuses a file that is no export, and warns of one that is empty or damaged.
func (m *merger) judge(path string, lines int, skipped trace.Skips) error {
	switch {
	case lines == 0 && skipped.Newer > 0:
		return fmt.Errorf("%s was written by a newer hookmux; upgrade this one", path)
	case lines == 0 && skipped.Unreadable > 0:
		return fmt.Errorf("%s holds no trace lines; give what 'hookmux trace --json' printed: "+
			"one JSON object a line, not indented or compressed", path)
	case lines == 0:
		m.warnings = append(m.warnings, path+" is empty")
	}
	for _, warning := range skipped.Warnings() {
		m.warnings = append(m.warnings, path+": "+warning)
	}
	m.skipped.Unreadable += skipped.Unreadable
	m.skipped.Newer += skipped.Newer
	return nil
}

func (f *File) sum(rows []trace.Row) {
	f.rows = rows
	for _, row := range rows {
		f.FirstDay = cmp.Or(f.FirstDay, row.Day)
		f.LastDay = row.Day
		if isRuns(row) {
			f.Runs += row.N
		} else if fired(row) {
			f.Fires += row.N
		}
	}
}

// shareOut gives each rule its figures in each file.
func (r *Report) shareOut() {
	byRevision := map[revision]*Rule{}
	for _, rule := range r.Rules {
		rule.Files = shares{}
		byRevision[revision{rule.ID, rule.Rev}] = rule
	}
	for _, file := range r.Files {
		for _, row := range file.rows {
			if rule := byRevision[revision{row.Rule, row.Rev}]; rule != nil && row.Kind != trace.DrainKind {
				rule.Files.add(file.Name, row)
			}
		}
	}
}
