package sieve

import "testing"

func TestWhichLinesMayHoldASecret(t *testing.T) {
	for text, want := range map[string]bool{
		"":                            false,
		"# The web server":            false,
		"PORT=80":                     false,
		"export LOG_LEVEL='debug'":    false,
		"LOCAL_DEV=1":                 false,
		"EMBEDDING_DIMENSION=768":     false,
		"PIN=1234":                    true,
		"API_KEY=":                    false,
		"USE_TOKEN=false":             false,
		"API_URL=https://a.test/v1":   false,
		"region = eu-west-1":          false,
		"STRIPE=abc":                  true,
		"DB_PASSWORD_PATH=abc":        true,
		"DB_URL=pg://a:b@db/c":        true,
		"RPC_URL=https://a.test/?k=b": true,
		"RPC_URL=a.test/0a1b2c3d4e5f": true,
		"PORT=80 # password: abc":     true,
		"# TOKEN=abc":                 true,
		"# was 0a1b2c3d4e5f6a7b":      true,
		"hunter2":                     true,
		"abc==":                       true,
		"NAME=\"a\nPORT=80\"":         true,
	} {
		if got := Parse(text, func(string) bool { return false }).Secret(); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestBasicExpressions(t *testing.T) {
	for source, want := range map[string]string{
		`^A\|B$`: `^A|B$`, `a+(b)`: `a\+\(b\)`, `[[:upper:]|]\{2\}`: `[[:upper:]|]{2}`,
		`\(a\)\1`: "", `a$b`: "", `[\w]`: "", `\<a`: "", `a\`: "",
	} {
		if got, _ := fromPOSIX(source, false); got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
