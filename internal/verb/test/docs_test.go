package test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"hookmux/config"
	"hookmux/internal/rules/engine"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// mustHold compiles a file and plays its examples. It returns how many there were.
func mustHold(t *testing.T, file config.File) int {
	t.Helper()
	set, err := config.Compile(file)
	if err != nil {
		t.Error(err)
		return 0
	}
	var report Report
	report.Play(set, time.Now())
	for _, failure := range report.Failures {
		t.Errorf("%+v", failure)
	}
	return report.Examples
}

func TestBuiltinsHold(t *testing.T) {
	for _, id := range config.BuiltinIDs() {
		file, _ := config.Builtin(id)
		if mustHold(t, file) == 0 && !strings.Contains(file.Text, "\ndrain:") {
			t.Errorf("%s has no examples", id)
		}
	}
}

func TestJobsHold(t *testing.T) {
	paths, _ := filepath.Glob("../../../docs/jobs/*.yaml")
	if len(paths) == 0 {
		t.Fatal("found no jobs")
	}
	reference := read(t, "../../../docs/rules.md")
	for _, path := range paths {
		if mustHold(t, config.File{Name: path, Text: read(t, path)}) == 0 {
			t.Errorf("%s has no examples", path)
		}
		if !strings.Contains(reference, "(jobs/"+filepath.Base(path)+")") {
			t.Errorf("docs/rules.md does not link to %s", path)
		}
	}
}

func manual() []string {
	pages, _ := filepath.Glob("../../../docs/*.md")
	top, _ := filepath.Glob("../../../*.md")
	return append(pages, top...)
}

func TestManualsLinksLeadSomewhere(t *testing.T) {
	links := regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	for _, path := range manual() {
		for _, link := range links.FindAllStringSubmatch(read(t, path), -1) {
			target, anchor := path, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			} else if anchor != "" && !slices.Contains(anchors(read(t, target)), anchor) {
				t.Errorf("%s: %s has no heading #%s", path, target, anchor)
			}
		}
	}
}

func anchors(page string) (all []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
		all = append(all, strings.ReplaceAll(words, " ", "-"))
	}
	return all
}

// Every YAML block of the manual is a whole rule file, or examples to paste under a rule.
func TestManualsBlocksHold(t *testing.T) {
	examples := 0
	for _, path := range manual() {
		page := read(t, path)
		for _, span := range regexp.MustCompile("(?ms)^ *```ya?ml\n(.*?)^ *```").FindAllStringSubmatchIndex(page, -1) {
			// Blank lines make errors name the page's own.
			above := strings.Repeat("\n", strings.Count(page[:span[2]], "\n"))
			block := strings.ReplaceAll(page[span[2]:span[3]], "extends:", "x-extends:") // the files are the reader's
			if strings.Contains(block, "id: ") || !strings.Contains(block, "    examples:") {
				examples += mustHold(t, config.File{Name: path, Text: above + block})
				continue
			}
			const anyGate = "gates:\n  - id: any\n    deny: Any.\n"
			if _, err := config.Compile(config.File{Name: path, Text: anyGate + block}); err != nil {
				t.Error(err)
			}
		}
	}
	if examples == 0 {
		t.Error("found no examples")
	}
}

func TestManualNamesEveryPlaceholder(t *testing.T) {
	reference := read(t, "../../../docs/rules.md")
	for _, name := range engine.Placeholders() {
		if !strings.Contains(reference, "`{"+name+"}`") {
			t.Errorf("docs/rules.md lacks {%s}", name)
		}
	}
}
