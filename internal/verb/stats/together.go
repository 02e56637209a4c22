package stats

import (
	"slices"

	"hookmux/internal/report/page"
	"hookmux/internal/text"
)

// Empty reports whether there is nothing to show. Labels of a replay need no run.
func (r *Report) Empty() bool { return r.Runs == 0 && len(r.Rules) == 0 }

// View lays the report out, with that of the user's rules if it has one. It leads with
// what was refused.
func (r *Report) View() *page.Page {
	if r.User != nil && r.Empty() {
		return r.User.View()
	}
	p := r.Page()
	refused := r.LastRefused
	if r.User != nil {
		refused = slices.Concat(refused, r.User.LastRefused)
		r.User.join(p)
	}
	p.Sections = slices.Insert(p.Sections, 0, refusedSection(refused))
	return p
}

// join adds the user's figures to the project's page, which has the same sections.
func (r *Report) join(p *page.Page) {
	own := *r
	own.Skills = nil // both hooks see each use
	fires := 0
	for _, day := range r.Days {
		fires += day.Fires
	}
	p.Figures = append(p.Figures, page.Figure{
		Label: "Fires of your own rules", Value: text.Count(fires),
		Note: "in " + text.Plural(r.Runs, "run") + ", in all projects",
	})
	for _, warning := range r.Warnings {
		p.Notes = append(p.Notes, "Warning, of your own rules: "+warning)
	}
	for i, section := range own.Page().Sections {
		ours := &p.Sections[i]
		if len(ours.Notes) == 0 {
			ours.Title = section.Title
			ours.Notes = section.Notes
		}
		for _, table := range section.Tables {
			ours.Tables = joinTable(ours.Tables, table)
		}
	}
}

// joinTable adds the user's rows to the project's table of that kind, and says whose each is.
func joinTable(tables []page.Table, users page.Table) []page.Table {
	if len(users.Rows) == 0 {
		return tables
	}
	i := slices.IndexFunc(tables, func(t page.Table) bool {
		return t.Title == users.Title && slices.Equal(t.Columns, users.Columns)
	})
	if i < 0 {
		return append(tables, from("user", users))
	}
	tables[i] = from("project", tables[i])
	tables[i].Rows = append(tables[i].Rows, from("user", users).Rows...)
	return tables
}

func from(owner string, t page.Table) page.Table {
	t.Columns = slices.Insert(slices.Clone(t.Columns), 1, page.Column{Name: "from"})
	for i, row := range t.Rows {
		t.Rows[i] = slices.Insert(row, 1, owner)
	}
	return t
}
