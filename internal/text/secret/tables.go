package secret

import "strings"

// tokenPrefixes start the tokens of well-known services.
var tokenPrefixes = [...]string{
	"sk-", "sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_",
	"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "glrt-",
	"xoxb-", "xoxp-", "xoxa-", "xoxs-", "xoxe-", "xapp-",
	"AKIA", "ASIA", "AIza", "ya29.", "GOCSPX-", "eyJ", "AGE-SECRET-KEY-",
	"npm_", "pypi-", "hf_", "hvs.", "dop_v1_", "dckr_pat_", "shpat_", "SG.", "lin_api_", "tskey-",
}

// secretEndings end a word that names a secret, as in PGPASSWORD or authToken.
// secretWords name one only when they stand alone: BYPASS does not.
var (
	secretEndings = [...]string{
		"password", "passwd", "passphrase", "storepass", "keypass", "dbpass", "secret", "token",
		"credential", "credentials", "apikey", "accesskey", "secretkey", "privatekey",
	}
	secretWords = [...]string{"key", "pass", "pw", "pwd", "auth", "pat", "sig", "signature", "cookie", "sshpass"}
)

// passwordFlags take a password only after a certain word: -p is no secret in mkdir -p.
var passwordFlags = [...]struct {
	after, flag string
	joined      bool // the value must touch the flag
	pair        bool // the value is user:password
}{
	{after: "mysql", flag: "-p", joined: true},
	{after: "mysqldump", flag: "-p", joined: true},
	{after: "mysqladmin", flag: "-p", joined: true},
	{after: "mariadb", flag: "-p", joined: true},
	{after: "sshpass", flag: "-p"},
	{after: "login", flag: "-p"},
	{after: "mongo", flag: "-p"},
	{after: "mongosh", flag: "-p"},
	{after: "sqlcmd", flag: "-P"},
	{after: "redis-cli", flag: "-a"},
	{after: "curl", flag: "-u", pair: true},
	{after: "curl", flag: "-su", pair: true},
	{after: "curl", flag: "--user", pair: true},
	{after: "curl", flag: "--proxy-user", pair: true},
	{after: "curl", flag: "-b"},
	{after: "curl", flag: "--cookie"},
	{after: "http", flag: "-a", pair: true},
	{after: "http", flag: "--auth", pair: true},
	{after: "secret", flag: "-b"},
	{after: "secret", flag: "--body"},
	{after: "secret", flag: "--value"},
	{after: "openssl", flag: "-pass", pair: true},
	{after: "vault", flag: "login"},
}

// secretReaders mark a command that takes a secret on its standard input.
var secretReaders = [...]string{"-stdin", "token", "sudo -S", " login", " secret ", "passw", " env add "}

// namesSecret judges a name by its last word, or by any word. Unless it may use
// any, a lone short word such as key is too common to count.
func namesSecret(name string, anyWord bool) bool {
	for name = strings.TrimLeft(name, "-"); name != ""; {
		cut := strings.LastIndexAny(name, "_-.")
		word := name[cut+1:]
		for _, ending := range &secretEndings {
			if hasSuffixFold(word, ending) {
				return true
			}
		}
		for _, secret := range &secretWords {
			if (anyWord || cut >= 0) && strings.EqualFold(word, secret) {
				return true
			}
		}
		if !anyWord {
			break
		}
		name = name[:max(cut, 0)]
	}
	return false
}

func isToken(word string) bool {
	const shortest = 16
	if len(word) < shortest {
		return false
	}
	for _, prefix := range &tokenPrefixes {
		if rest, ok := strings.CutPrefix(word, prefix); ok && looksRandom(rest) {
			return true
		}
	}
	return isNoise(word)
}

// isNoise recognises a long random string by how often it changes between small
// letters, capitals and digits. A name changes once a word, and a hash has no capitals.
func isNoise(word string) bool {
	const shortest = 24
	if len(word) < shortest {
		return false
	}
	const small, capital, digit = 1, 2, 4
	seen, last, changes := 0, 0, 0
	for _, c := range []byte(word) {
		class := 0
		switch {
		case 'a' <= c && c <= 'z':
			class = small
		case 'A' <= c && c <= 'Z':
			class = capital
		case '0' <= c && c <= '9':
			class = digit
		}
		if class != 0 && last != 0 && class != last && (last != capital || class != small) {
			changes++
		}
		seen, last = seen|class, class
	}
	return seen == small|capital|digit && 3*changes >= len(word)
}

// looksRandom tells a credential from words such as npm_config_registry.
func looksRandom(s string) bool {
	const shortest, longestWord = 10, 15
	run := 0
	for i := range len(s) {
		switch c := s[i]; {
		case 'a' <= c && c <= 'z':
			run++
			if run > longestWord {
				return true
			}
		case '0' <= c && c <= '9', 'A' <= c && c <= 'Z':
			return len(s) >= shortest
		default:
			run = 0
		}
	}
	return false
}
