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

// passwordFlag takes a password only after certain words: -p is no secret in mkdir -p.
type passwordFlag struct {
	flag   string
	joined bool // the value must touch the flag
	apart  bool // it must not, since longer flags start alike
	after  byte // if set, the secret is the part of the value after this
}

// passwordFlagsOf returns the flags that take a secret in a command which has had a word.
func passwordFlagsOf(word string) []passwordFlag {
	switch word {
	case "mysql", "mysqldump", "mysqlimport", "mysqlcheck", "mysqlsh", "mariadb", "mariadb-dump",
		"7z", "7za", "7zz", "unrar":
		return []passwordFlag{{flag: "-p", joined: true}}
	case "mysqladmin":
		return []passwordFlag{{flag: "-p", joined: true}, {flag: "password", apart: true}}
	case "rar":
		return []passwordFlag{{flag: "-p", joined: true}, {flag: "-hp", joined: true}}
	case "sshpass", "login", "mongo", "mongosh", "mongodump", "mongorestore", "mongoexport",
		"mongoimport", "cqlsh", "cypher-shell", "twine", "useradd", "usermod", "unlock-keychain",
		"create-keychain":
		return []passwordFlag{{flag: "-p"}}
	case "sqlcmd", "bcp", "isql", "tsql", "zip", "unzip", "zipcloak", "ipmitool", "mosquitto_pub",
		"mosquitto_sub":
		return []passwordFlag{{flag: "-P"}}
	case "ldapsearch", "ldapadd", "ldapmodify", "ldapdelete", "ldapwhoami", "add-generic-password",
		"add-internet-password":
		return []passwordFlag{{flag: "-w"}}
	case "ldappasswd", "slappasswd":
		return []passwordFlag{{flag: "-w"}, {flag: "-s"}, {flag: "-a"}}
	case "redis-cli", "valkey-cli":
		return []passwordFlag{{flag: "-a"}, {flag: "AUTH", apart: true}}
	case "ssh-keygen":
		return []passwordFlag{{flag: "-N"}, {flag: "-P"}}
	case "snmpget", "snmpwalk", "snmpset":
		return []passwordFlag{{flag: "-c"}, {flag: "-A"}, {flag: "-X"}}
	case "smbclient", "rpcclient":
		return []passwordFlag{{flag: "-U", after: '%'}, {flag: "--user", after: '%'}}
	case "lftp":
		return []passwordFlag{{flag: "-u", after: ','}}
	case "nmcli":
		return []passwordFlag{{flag: "password", apart: true}, {flag: "wifi-sec.psk", apart: true}}
	case "curl":
		return []passwordFlag{
			{flag: "-u", after: ':'}, {flag: "--user", after: ':'}, {flag: "-U", after: ':'},
			{flag: "--proxy-user", after: ':'}, {flag: "-b"}, {flag: "--cookie"},
			{flag: "--oauth2-bearer"},
		}
	case "http", "xh":
		return []passwordFlag{{flag: "-a", after: ':'}, {flag: "--auth", after: ':'}}
	case "secret", "put-parameter":
		return []passwordFlag{{flag: "-b"}, {flag: "--body"}, {flag: "--value"}}
	case "secretsmanager":
		return []passwordFlag{{flag: "--secret-string"}, {flag: "--secret-binary"}}
	case "kubectl", "oc", "kustomize", "create":
		return []passwordFlag{{flag: "--from-literal", after: '='}}
	case "openssl":
		return []passwordFlag{
			{flag: "-pass", after: ':'}, {flag: "-k", apart: true}, {flag: "-K", apart: true},
			{flag: "-hmac", apart: true}, {flag: "-macopt", after: ':'}, {flag: "-psk", apart: true},
		}
	case "vault":
		return []passwordFlag{{flag: "login"}, {flag: "unseal", apart: true}}
	}
	return nil
}

// endsInPassword reports whether a word starts arguments of which the last is a password.
func endsInPassword(previous, word string) bool {
	switch word {
	case "add_user", "change_password", "authenticate_user", "wpa_passphrase", "mkpasswd":
		return true
	case "passwd":
		return previous == "openssl"
	}
	return false
}

// takesBatchPassword reports whether a program's -b puts a password last among its arguments.
func takesBatchPassword(word string) bool {
	return word == "htpasswd" || word == "mosquitto_passwd"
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
