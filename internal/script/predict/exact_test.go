package predict

import "testing"

// Each of these scripts refuses, although a near model of it would be silent.
func TestRefusalsThatANearModelLoses(t *testing.T) {
	l := newLab(t, "jq")
	for _, script := range []string{
		`trap 'exit 2' ERR; ! { false; }; exit 0`,
		`set -E; trap 'exit 2' ERR; f() { false; true; }; ! f; exit 0`,
		`jq -ne '"Paßwort" | test("passwort"; "i")' >/dev/null && exit 2; exit 0`,
		`jq -ne '"diﬀ" | test("(?i)diff")' >/dev/null && exit 2; exit 0`,
	} {
		l.confirm(l.spec("", "/usr/bin/bash", "-c", script), script)
	}
}
