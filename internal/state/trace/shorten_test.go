package trace

import "testing"

func TestACommandKeepsWhatFollowsItsDocuments(t *testing.T) {
	for in, want := range map[string]string{
		"cat >a <<'EOF'\nbody\n EOF\nEOF\ngit push -f": "cat >a <<'EOF' …\ngit push -f",
		"paste <<-A <<\"B\"\none\n\tA\ntwo\nB\nls":     "paste <<-A <<\"B\" …\nls",
		"cat <<EOF\nnever closed":                      "cat <<EOF …",
		"cat <<<word\nls":                              "cat <<<word\nls",
	} {
		if got := WithoutDocuments(in); got != want {
			t.Errorf("%q gives %q, want %q", in, got, want)
		}
	}
}

func TestOnlyTheCommandThatOpensAReasonIsCut(t *testing.T) {
	for in, want := range map[string]string{
		"[sh a-long-name.sh]: no":         "[sh a…]: no",
		"`a-long-check` failed":           "`a-lo…` failed",
		"`make`: deletes `build` and all": "`make`: deletes `build` and all",
	} {
		if got := withShortCommand(in, 8); got != want {
			t.Errorf("%q gives %q, want %q", in, got, want)
		}
	}
}
