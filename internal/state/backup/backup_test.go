package backup

import (
	"path/filepath"
	"strconv"
	"testing"

	"hookmux/internal/sys/paths"
	"hookmux/internal/sys/scope"
)

func TestOnlyTheLatestChangesToEachFileAreKept(t *testing.T) {
	sc, dir := scope.Scope{State: paths.Abs(t.TempDir())}, paths.Abs(t.TempDir())
	write := func(name, text string) *Store {
		path := paths.Join(dir, name)
		before, _ := Read(path)
		store, err := Open(sc)
		if err == nil {
			err = store.Apply("install", []Change{{Path: path, Before: before, After: Text(text)}})
		}
		if err != nil {
			t.Fatal(err)
		}
		return store
	}
	write("quiet", "only")
	for i := range kept + 5 {
		write("busy", strconv.Itoa(i))
	}
	store := write("busy", "last")
	if past := store.Past(paths.Join(dir, "busy"), Text("last")); len(past) != kept || past[kept-1] != Text("5") {
		t.Errorf("the busy file's past is %v", past)
	}
	if past := store.Past(paths.Join(dir, "quiet"), Text("only")); len(past) != 1 {
		t.Errorf("the quiet file's past is %v", past)
	}
	if copies, _ := filepath.Glob(store.Dir + "/*-busy"); len(copies) != kept {
		t.Errorf("%d copies are left", len(copies))
	}
}
