package patch

import (
	"slices"
	"strings"
	"testing"
)

func TestReadFindsEveryFile(t *testing.T) {
	const text = `*** Begin Patch
*** Add File: new file.txt
+new
+*** Delete File: only-text
   *** Add File: indented
+x
*** Update File: old.txt
@@ func main
 kept
-one
+two
*** End of File
*** Delete File: gone.txt
*** Update File: from
*** Move to: sub/to
*** End Patch`
	want := []File{
		{Op: Add, Path: "new file.txt", New: "new\n*** Delete File: only-text\n"},
		{Op: Add, Path: "indented", New: "x\n"},
		{Op: Update, Path: "old.txt", Old: "kept\none\n", New: "kept\ntwo\n"},
		{Op: Delete, Path: "gone.txt"},
		{Op: Update, Path: "from", MoveTo: "sub/to"},
	}
	if got := Read(text); !slices.Equal(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	samePaths := func(a, b File) bool { return a.Path == b.Path && a.MoveTo == b.MoveTo }
	if got := Read(strings.ReplaceAll(text, "\n", "\r\n")); !slices.EqualFunc(got, want, samePaths) {
		t.Errorf("with CRLF got %+v", got)
	}
}
