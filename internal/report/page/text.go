package page

import (
	"strings"
	"unicode/utf8"

	"hookmux/internal/text"
)

// Text returns the page for a terminal or a pipe, without its charts.
func (p *Page) Text() string {
	lines := append([]string{text.Line(p.Title)}, indent("", p.Notes)...)
	if len(p.Figures) > 0 {
		figures := Table{Columns: Columns("", ">", "")}
		for _, f := range p.Figures {
			figures.Add(f.Label, f.Value, f.Note)
		}
		lines = append(append(lines, ""), figures.lines()[1:]...)
	}
	for _, s := range p.shown() {
		if len(s.Notes)+len(s.Tables) == 0 {
			continue
		}
		lines = append(append(lines, "", strings.ToUpper(text.Line(s.Title))), indent("  ", s.Notes)...)
		for i, table := range s.Tables {
			if i > 0 || len(s.Notes) > 0 {
				lines = append(lines, "")
			}
			if table.Title != "" {
				lines = append(lines, "  "+text.Line(table.Title)+":")
			}
			lines = append(lines, table.lines()...)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

func indent(prefix string, notes []string) []string {
	lines := make([]string, len(notes))
	for i, note := range notes {
		lines[i] = prefix + text.Line(note)
	}
	return lines
}

// Text returns the table by itself, without its title.
func (t Table) Text() string {
	var out strings.Builder
	for _, line := range t.lines() {
		out.WriteString(strings.TrimPrefix(line, "  ") + "\n")
	}
	return out.String()
}

// lines returns the heading and the rows, aligned.
func (t Table) lines() []string {
	lines := make([]string, 1+len(t.Rows))
	for c, column := range t.Columns {
		cells := []string{text.Line(strings.ToUpper(column.Name))}
		for _, row := range t.Rows {
			cells = append(cells, text.Line(cell(row, c)))
		}
		width := 0
		for _, s := range cells {
			width = max(width, utf8.RuneCountInString(s))
		}
		for i, s := range cells {
			if padding := strings.Repeat(" ", width-utf8.RuneCountInString(s)); column.Style == Number {
				lines[i] += "  " + padding + s
			} else {
				lines[i] += "  " + s + padding
			}
		}
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}
