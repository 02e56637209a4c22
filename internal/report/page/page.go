// Package page lays out a report: as one self-contained HTML page with charts,
// or as aligned text for a terminal. Every string that it is given stays text.
package page

import "slices"

// Page is a whole report.
type Page struct {
	Title    string
	Notes    []string // what the report covers, and what it leaves out
	Figures  []Figure
	Sections []Section
}

// Figure is a headline number.
type Figure struct{ Label, Value, Note string }

// Section is one topic. One with no note, chart or table row is left out.
type Section struct {
	Title  string
	Notes  []string
	Charts []Chart // only in HTML, so a table must hold the same figures
	Tables []Table
}

// Table is rows of cells under column names. A page leaves out a table with no
// rows, and a column with only empty cells.
type Table struct {
	Title   string
	Columns []Column
	Rows    [][]string
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Column names a column and says how its cells are set.
type Column struct {
	Name  string
	Style Style
}

// Style is how a cell is set.
type Style uint8

// The styles.
const (
	Plain  Style = iota
	Number       // flush right
	Code         // an id, a command or a path
	Prose        // may be long, and wraps
)

// Columns makes columns from names. A name's first character may choose the
// style: > is Number, ` is Code and ~ is Prose.
func Columns(names ...string) []Column {
	const marks = " >`~"
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i].Name = name
		for style := Number; style <= Prose; style++ {
			if name != "" && name[0] == marks[style] {
				columns[i] = Column{name[1:], style}
			}
		}
	}
	return columns
}

// Chart is Bars, Spread or Timeline.
type Chart interface {
	empty() bool
	draw(h *html)
}

// Bars compares values, in the order given. Only the first dozen are drawn.
type Bars struct {
	Title string
	Bars  []Bar
	// Whole, if set, is the value of a full bar, as 1 is for shares. Otherwise
	// the bars show only how they compare, and a single one is left out.
	Whole float64
}

// Bar is one value, which is not negative.
type Bar struct {
	Label string
	Value float64
	Text  string // the value in words
	// Low and High, if High is set, are drawn as a range around the value.
	Low, High float64
}

// Timeline shows counts over time.
type Timeline struct {
	Title string
	Steps []Step // oldest first
}

// Step is the count of one period.
type Step struct {
	Label string
	Count int
}

func (b Bars) empty() bool     { return len(b.Bars) == 0 || (len(b.Bars) == 1 && b.Whole == 0) }
func (t Timeline) empty() bool { return len(t.Steps) == 0 }

// shown returns the sections that have something to show, less their empty parts.
func (p *Page) shown() []Section {
	var sections []Section
	for _, s := range p.Sections {
		kept := Section{Title: s.Title, Notes: s.Notes}
		for _, chart := range s.Charts {
			if !chart.empty() {
				kept.Charts = append(kept.Charts, chart)
			}
		}
		for _, table := range s.Tables {
			if len(table.Rows) > 0 {
				kept.Tables = append(kept.Tables, table.filled())
			}
		}
		if len(kept.Notes)+len(kept.Charts)+len(kept.Tables) > 0 {
			sections = append(sections, kept)
		}
	}
	return sections
}

// filled returns the table without its empty columns.
func (t Table) filled() Table {
	kept := Table{Title: t.Title, Rows: make([][]string, len(t.Rows))}
	for c, column := range t.Columns {
		if !slices.ContainsFunc(t.Rows, func(row []string) bool { return cell(row, c) != "" }) {
			continue
		}
		kept.Columns = append(kept.Columns, column)
		for r, row := range t.Rows {
			kept.Rows[r] = append(kept.Rows[r], cell(row, c))
		}
	}
	return kept
}

// cell tolerates a row that is shorter than the heading.
func cell(row []string, column int) string {
	if column < len(row) {
		return row[column]
	}
	return ""
}
