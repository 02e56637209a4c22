package stats

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"hookmux/internal/report/page"
	"hookmux/internal/text"
)

// hostsSection compares the hosts, if there are several.
func (r *Report) hostsSection() page.Section {
	if len(r.Hosts) < 2 {
		return page.Section{}
	}
	hosts := slices.SortedFunc(maps.Keys(r.Hosts), r.Hosts.largestFirst)
	chart, table := r.compare("host", hosts, func(rule *Rule) shares { return rule.Hosts })
	return section("Hosts", "Runs: "+r.Hosts.String()+".", []page.Chart{chart}, table)
}

// filesSection compares the exports that were merged.
func (r *Report) filesSection() page.Section {
	if r.Files == nil {
		return page.Section{}
	}
	files := page.Table{Columns: page.Columns("`file", ">runs", ">fires", ">duplicates", "traced")}
	var names []string
	for _, f := range r.Files {
		files.Add(slices.Concat([]string{f.Name}, counts(f.Runs, f.Fires, f.Duplicates),
			[]string{days(f.FirstDay, f.LastDay)})...)
		if f.Runs > 0 {
			names = append(names, f.Name)
		}
	}
	chart, rates := r.compare("file", names, func(rule *Rule) shares { return rule.Files })
	return section("Files", "A line that is in several files counts for the first.",
		[]page.Chart{chart}, rates, files)
}

// compare shows each rule's rate in each of some parts, the highest rate first.
func (r *Report) compare(part string, names []string, of func(*Rule) shares) (page.Spread, page.Table) {
	chart := page.Spread{Title: "Fire rate: a dot for each " + part + ", a line for all together"}
	table := page.Table{
		Title: "Fire rate by " + part + ", with fires and runs", Columns: page.Columns("`rule", ">all"),
	}
	for _, name := range names {
		table.Columns = append(table.Columns, page.Column{Name: name, Style: page.Number})
	}
	highestFirst := func(a, b *Rule) int { return cmp.Compare(b.Rate, a.Rate) }
	for _, rule := range slices.SortedStableFunc(slices.Values(r.Rules), highestFirst) {
		row := page.Strip{Label: r.name(rule.ID, rule.Rev), Value: rule.Rate}
		cells := []string{row.Label, Share{rule.Runs, rule.Fires, rule.Rate}.String()}
		for _, name := range names {
			share := of(rule)[name]
			cells = append(cells, share.String())
			if share.Runs > 0 {
				row.Dots = append(row.Dots,
					page.Bar{Label: name, Value: share.Rate, Text: text.Percent(share.Rate)})
			}
		}
		table.Add(cells...)
		if rule.Fires > 0 {
			chart.Strips = append(chart.Strips, row)
		}
	}
	return chart, table
}

func (s Share) String() string {
	if s.Runs == 0 {
		return page.None
	}
	return fmt.Sprintf("%s (%s/%s)", text.Percent(s.Rate), text.Count(s.Fires), text.Count(s.Runs))
}
