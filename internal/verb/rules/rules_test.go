package rules

import (
	"reflect"
	"testing"

	"hookmux/config"
)

func TestPrintedBuiltinIsTheSameRule(t *testing.T) {
	for _, id := range config.BuiltinIDs() {
		printed, err := YAML(id, nil)
		if err != nil {
			t.Fatal(err)
		}
		var listed [2][]Entry
		for i, text := range [...]string{printed, "use: " + id} {
			set, err := config.Compile(config.File{Name: id, Text: text})
			if err != nil {
				t.Fatal(err)
			}
			listed[i] = entries(set)
			listed[i][0].Position, listed[i][0].Builtin = "", false
		}
		if !reflect.DeepEqual(listed[0], listed[1]) {
			t.Errorf("printed %+v, built in %+v", listed[0], listed[1])
		}
	}
}
