package disk

import (
	"strings"
	"testing"
)

func TestResolveSpellsAsTheDiskDoes(t *testing.T) {
	dir := Resolve(t.TempDir())
	if err := Touch(dir + "/Db/.env"); err != nil {
		t.Fatal(err)
	}
	for spelt, want := range map[string]string{
		`\DB\.ENV.`: "/Db/.env", "/db/New/a": "/Db/New/a", "/db/*": "/Db/*",
	} {
		if got := Resolve(strings.ToLower(dir) + spelt); got != dir+want {
			t.Errorf("%s: got %s", spelt, got)
		}
	}
}
