package main

import (
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"hookmux/config"
)

func TestPageIsCurrent(t *testing.T) {
	committed, err := os.ReadFile("../../docs/reference.md")
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(committed), "\r\n", "\n") != page() {
		t.Error("docs/reference.md is stale; run `make docs`")
	}
}

func TestPageDescribesEveryKey(t *testing.T) {
	text := page()
	var walk func(name, schema gjson.Result) bool
	walk = func(name, schema gjson.Result) bool {
		if name.Str == "properties" {
			for key, property := range schema.Map() {
				description := property.Get("description").Str
				if description == "" {
					t.Errorf("the grammar does not describe the key %s", key)
				}
				if !strings.Contains(text, "`"+key+"`") || !strings.Contains(text, escape(description)) {
					t.Errorf("the page lacks the key %s: %s", key, description)
				}
			}
		}
		if schema.Type == gjson.JSON {
			schema.ForEach(walk)
		}
		return true
	}
	gjson.ParseBytes(config.Schema()).ForEach(walk)
}

func TestNoSectionIsEmpty(t *testing.T) {
	text := page()
	for _, s := range sections {
		if !strings.Contains(text, "## "+s.title+"\n\n- ") {
			t.Errorf("the grammar has no mapping named %q", s.definition)
		}
	}
}
