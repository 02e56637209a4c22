package disk

import (
	"bytes"
	"errors"
	"os"
	"testing"
	"time"
)

func TestReadIsBounded(t *testing.T) {
	dir := t.TempDir()
	if size, err := Append(dir+"/new/file", []byte("12345")); err != nil || size != 5 {
		t.Fatal(size, err)
	}
	if _, err := Read(dir+"/new/file", 4); !errors.Is(err, ErrTooLarge) {
		t.Errorf("past the limit: got %v", err)
	}
	if _, err := Read(dir+"/new/file/below", 4); !Missing(err) {
		t.Errorf("below a file: got %v", err)
	}
}

func TestLockWaitsForABoundedTime(t *testing.T) {
	path := t.TempDir() + "/lock"
	unlock, err := Lock(t.Context(), path, 0)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Lock(t.Context(), path, 10*time.Millisecond); !errors.Is(err, ErrBusy) {
		t.Errorf("while held: got %v", err)
	}
	unlock()
	if unlock, err = Lock(t.Context(), path, 0); err != nil {
		t.Fatalf("after release: got %v", err)
	}
	unlock()
}

func TestAnOpenFileCanBeMovedAndRemoved(t *testing.T) {
	path := t.TempDir() + "/trace"
	if err := Touch(path); err != nil {
		t.Fatal(err)
	}
	file, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := Rename(path, path+".1"); err != nil || Removed(file) {
		t.Fatalf("moved: got %v, or it counts as removed", err)
	}
	if err := os.Remove(path + ".1"); err != nil {
		t.Error(err)
	}
}

func TestReplaceOutwaitsAReader(t *testing.T) {
	path := t.TempDir() + "/rules"
	if err := Replace(path, []byte("old"), PrivateFile); err != nil {
		t.Fatal(err)
	}
	before := AppendStamp(nil, path)
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(20*time.Millisecond, func() { reader.Close() })
	err = Replace(path, []byte("newer"), PrivateFile)
	if got, _ := Read(path, 10); err != nil || got != "newer" || Slice(path, 3, 10) != "er" {
		t.Errorf("got %q, %v", got, err)
	}
	if bytes.Equal(before, AppendStamp(nil, path)) {
		t.Error("the stamp has not changed")
	}
}

func TestGlobTakesEscapes(t *testing.T) {
	dir := Resolve(t.TempDir())
	if err := Touch(dir + "/[id]/a.pyc"); err != nil {
		t.Fatal(err)
	}
	if got := Glob(dir + `/\[id\]/*.pyc`); len(got) != 1 || got[0] != dir+"/[id]/a.pyc" {
		t.Errorf("got %q", got)
	}
}
