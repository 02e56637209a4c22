package page

import (
	_ "embed" // for the style sheet
	"fmt"
	"strings"

	"hookmux/internal/text"
)

//go:embed page.css
var styleSheet string

// The policy lets the page load and run nothing, whatever it holds.
const head = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
`

// html is a page being written.
type html struct{ strings.Builder }

// put writes markup. Each string among the arguments is escaped.
func (h *html) put(markup string, args ...any) {
	for i, arg := range args {
		if s, ok := arg.(string); ok {
			args[i] = escape(s)
		}
	}
	fmt.Fprintf(h, markup, args...)
}

func escape(s string) string {
	var out []byte
	for _, c := range []byte(text.Line(s)) {
		switch c {
		case '&', '<', '>', '"', '\'':
			out = fmt.Appendf(out, "&#%d;", c)
		default:
			out = append(out, c)
		}
	}
	return string(out)
}

// HTML returns the page as one file that needs nothing else.
func (p *Page) HTML() string {
	var h html
	h.WriteString(head + "<style>\n" + styleSheet + "</style>\n")
	h.put("<title>%s</title>\n<header>\n<h1>%[1]s</h1>\n", p.Title)
	h.notes(p.Notes)
	sections := p.shown()
	h.put("<nav>")
	for i, s := range sections {
		h.put(`<a href="#s%d">%s</a>`, i, s.Title)
	}
	h.put("</nav>\n</header>\n<main>\n<dl>\n")
	for _, f := range p.Figures {
		h.put("<div><dt>%s</dt><dd>%s<small>%s</small></dd></div>\n", f.Label, f.Value, f.Note)
	}
	h.put("</dl>\n")
	for i, s := range sections {
		h.put("<section id=\"s%d\">\n<h2>%s</h2>\n", i, s.Title)
		h.section(s)
		h.put("</section>\n")
	}
	h.put("</main>\n</html>\n")
	return h.String()
}

func (h *html) notes(notes []string) {
	for _, note := range notes {
		h.put("<p>%s</p>\n", note)
	}
}

func (h *html) section(s Section) {
	h.notes(s.Notes)
	if len(s.Charts) > 0 {
		h.put("<div class=\"charts\">\n")
		for _, chart := range s.Charts {
			chart.draw(h)
		}
		h.put("</div>\n")
	}
	for _, table := range s.Tables {
		h.table(table)
	}
}

func (h *html) table(t Table) {
	classes := [...]string{Plain: "plain", Number: "number", Code: "code", Prose: "prose"}
	if t.Title != "" {
		h.put("<h3>%s</h3>\n", t.Title)
	}
	h.put(`<div class="table"><table><thead><tr>`)
	for _, column := range t.Columns {
		h.put(`<th class="%s">%s</th>`, classes[column.Style], column.Name)
	}
	h.put("</tr></thead><tbody>\n")
	for _, row := range t.Rows {
		h.put("<tr>")
		for i, column := range t.Columns {
			h.put(`<td class="%s">%s</td>`, classes[column.Style], cell(row, i))
		}
		h.put("</tr>\n")
	}
	h.put("</tbody></table></div>\n")
}
