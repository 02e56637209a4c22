package scratch

import (
	"reflect"
	"testing"

	"hookmux/internal/event"
)

func TestEventsOfOtherPlacesMoveIntoTheProject(t *testing.T) {
	for _, c := range []struct {
		start    string
		in, want event.Sketch
	}{
		{"/q", event.Sketch{Cwd: "/q/src", Input: `{"a":"/q/x /q2/y"}`},
			event.Sketch{Cwd: "/p/src", Input: `{"a":"/p/x /q2/y"}`}},
		{"/q", event.Sketch{Cwd: "/q"}, event.Sketch{Cwd: "/p"}},
		{"/q", event.Sketch{Cwd: "/elsewhere"}, event.Sketch{Cwd: "/p"}},
		{"/p/sub", event.Sketch{Cwd: "/p/sub", Input: `{"a":"/p/sub/x"}`},
			event.Sketch{Cwd: "/p/sub", Input: `{"a":"/p/sub/x"}`}},
		{"/", event.Sketch{Cwd: "/", Input: `{"a":"http://x"}`}, event.Sketch{Cwd: "/p", Input: `{"a":"http://x"}`}},
	} {
		if Relocate(&c.in, c.start, "/p"); !reflect.DeepEqual(c.in, c.want) {
			t.Errorf("from %s: got %+v, want %+v", c.start, c.in, c.want)
		}
	}
}
