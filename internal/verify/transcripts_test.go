package verify

import (
	"reflect"
	"testing"

	"hookmux/internal/wire"
)

func TestEventsOfOtherPlacesMoveIntoTheProject(t *testing.T) {
	for _, c := range []struct {
		start    string
		in, want wire.Sketch
	}{
		{"/q", wire.Sketch{Cwd: "/q/src", Input: `{"a":"/q/x /q2/y"}`}, wire.Sketch{Cwd: "/p/src", Input: `{"a":"/p/x /q2/y"}`}},
		{"/q", wire.Sketch{Cwd: "/q"}, wire.Sketch{Cwd: "/p"}},
		{"/q", wire.Sketch{Cwd: "/elsewhere"}, wire.Sketch{Cwd: "/p"}},
		{"/p/sub", wire.Sketch{Cwd: "/p/sub", Input: `{"a":"/p/sub/x"}`}, wire.Sketch{Cwd: "/p/sub", Input: `{"a":"/p/sub/x"}`}},
		{"/", wire.Sketch{Cwd: "/", Input: `{"a":"http://x"}`}, wire.Sketch{Cwd: "/p", Input: `{"a":"http://x"}`}},
	} {
		if relocate(&c.in, c.start, "/p"); !reflect.DeepEqual(c.in, c.want) {
			t.Errorf("from %s: got %+v, want %+v", c.start, c.in, c.want)
		}
	}
}
