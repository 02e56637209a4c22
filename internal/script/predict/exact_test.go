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
		`set -E; trap 'echo no >&2' ERR; f() { read -r x <<< "$(false)"; true; }; if f; then :; fi`,
		`set -E; trap 'echo no >&2' ERR; if case $(false) in *) ;; esac; then :; fi`,
		`set -E; trap 'echo no >&2' ERR; if for x in $(false); do :; done; then :; fi`,
		`set -E; trap 'echo no >&2' ERR; if (( 1$(false) )); then :; fi`,
		`shopt -s extglob; x='@(/etc)'; y='/@(etc)'; for w in $x $y; do [ "$w" = /etc ] && exit 2; done; exit 0`,
		`export T=; f() { local T; T=x; bash -c '[ -z "$T" ]'; }; f`,
		`export T=x; f() { local T; T=(a); bash -c '[ -z "$T" ]'; }; f`,
		`echo 'a.' | grep -qP 'a[.!?.]' 2>/dev/null`,
		`echo 'a=' | grep -qP 'a[=x=]' 2>/dev/null`,
		`e=(); x=; set -- "${e[@]}$x"; [ $# = 1 ]`,
		`x=; set -- "$@$x"; [ $# = 1 ]`,
		`(set -e; f() { eval false; }; g() { eval f; }; g); true`,
		`set -e; trap 'exit 0' EXIT; g() { g() { eval '! true'; }; eval g; }; eval g`,
		"[[ a =~ #x ]] || true",
	} {
		l.confirm(l.spec("", "/usr/bin/bash", "-c", script), script)
	}
}
