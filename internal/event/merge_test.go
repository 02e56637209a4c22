package event

import (
	"reflect"
	"testing"
)

func TestMerge(t *testing.T) {
	got := Merge(
		Answer{Decision: Allow, Reason: "fine", Input: `{"a":1}`, Permission: []Member{{"updatedPermissions", "[]"}}},
		Answer{Decision: Ask, Reason: "sure?", Context: "c1", Specific: []Member{{"watchPaths", `["a"]`}, {"sessionTitle", `"x"`}}},
		Answer{Decision: Deny, Reason: "no", Message: "m1", Specific: []Member{{"watchPaths", `[]`}}},
		Answer{Halt: true, HaltReason: "enough", Input: `{"a":2}`, Context: "c2"},
		Answer{Decision: Deny, Reason: "never", Message: "m2", Specific: []Member{{"watchPaths", `["b"]`}, {"sessionTitle", `"y"`}}},
	)
	want := Answer{
		Decision: Deny, Reason: "no\nnever\nsure?", Input: `{"a":2}`, Context: "c1\nc2", Message: "m1\nm2",
		Halt: true, HaltReason: "enough", Specific: []Member{{"watchPaths", `["a","b"]`}, {"sessionTitle", `"y"`}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}
