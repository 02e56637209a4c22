package page

import (
	"strings"
	"testing"
)

func filled(s string) *Page {
	return &Page{Title: s, Notes: []string{s}, Figures: []Figure{{s, s, s}}, Sections: []Section{{
		Title: s, Notes: []string{s},
		Charts: []Chart{Bars{s, []Bar{{Label: s, Text: s}, {Value: 1, High: 2}}, 0}, Timeline{s, []Step{{s, 0}}}},
		Tables: []Table{{Title: s, Columns: Columns(s), Rows: [][]string{{s}}}},
	}}}
}

func TestTextStaysText(t *testing.T) {
	plain, marked := filled("x").HTML(), filled("x</title><b a=\"1\" c='2'>%s\x1b[2J\u202e")
	got := marked.HTML()
	for _, sign := range []string{"<", ">", `"`, "'"} {
		if strings.Count(got, sign) != strings.Count(plain, sign) {
			t.Errorf("text added a %s to the markup", sign)
		}
	}
	for _, unwanted := range []string{"\x1b", "\u202e", "%!", "NaN"} {
		if strings.Contains(got+marked.Text(), unwanted) {
			t.Errorf("the output holds %q", unwanted)
		}
	}
}

func TestTextIsAlignedAndOmitsWhatIsEmpty(t *testing.T) {
	p := Page{Title: "Report", Sections: []Section{
		{Title: "Nothing", Charts: []Chart{Bars{}}, Tables: []Table{{Columns: Columns("a")}}},
		{Title: "Rules", Tables: []Table{{Columns: Columns("`rule", ">runs", "~note", "unused"), Rows: [][]string{{"café-x", "7", "new"}, {"b", "12,000"}}}}},
	}}
	want := "Report\n\nRULES\n  RULE      RUNS  NOTE\n  café-x       7  new\n  b       12,000\n"
	if got := p.Text(); got != want {
		t.Fatalf("got\n%s\nwant\n%s", got, want)
	}
}
