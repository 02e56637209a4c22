package secret

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMaskHides(t *testing.T) {
	made := strings.Repeat("a1B2", 6) // tokens are assembled, so that scanners find none here
	for in, want := range map[string]string{
		"echo ghp_" + made + " | gh auth login":               "echo *** | gh auth login",
		"x=sk-ant-api03-" + made:                              "x=***",
		"AKIA" + strings.Repeat("Q7", 8):                      "***",
		"eyJ" + made + "." + made + "." + made:                "***",
		"API_KEY=hunter2 make":                                "API_KEY=*** make",
		"export PGPASSWORD='two words'; psql":                 "export PGPASSWORD='***'; psql",
		`SECRET_KEY_BASE="a\"b" rails s`:                      `SECRET_KEY_BASE="***" rails s`,
		"DB_PASS=é,ü) ls":                                     "DB_PASS=*** ls",
		"curl 'https://x.test/?key=abc&q=1'":                  "curl 'https://x.test/?key=***&q=1'",
		`curl -d '{"password": "p w", "user": "u"}'`:          `curl -d '{"password": "***", "user": "u"}'`,
		`curl -d "{\"authToken\":\"abc\"}"`:                   `curl -d "{\"authToken\":\"***\"}"`,
		`curl -H "Authorization: Bearer abc" x`:               `curl -H "Authorization: Bearer ***" x`,
		`curl -H 'authorization: abc' x`:                      `curl -H 'authorization: ***' x`,
		`{"Authorization": "Basic dTpw"}`:                     `{"Authorization": "Basic ***"}`,
		`curl -H 'X-Api-Key: abc' -H 'Cookie: a=b; c=d'`:      `curl -H 'X-Api-Key: ***' -H 'Cookie: ***'`,
		"sent Bearer " + made:                                 "sent Bearer ***",
		"psql postgres://app:p@ss@db/app":                     "psql postgres://app:***@db/app",
		"redis://:pw@cache":                                   "redis://:***@cache",
		"git clone https://" + made + "@x.test/r":             "git clone https://***@x.test/r",
		"tool --password hunter2 --token=abc --api-key 'a b'": "tool --password *** --token=*** --api-key '***'",
		"mysql -u root -phunter2 app":                         "mysql -u root -p*** app",
		"docker login -u me -p hunter2 && mkdir -p out":       "docker login -u me -p *** && mkdir -p out",
		"https://ghp_" + made + ":x-oauth-basic@x.test":       "https://***:***@x.test",
		"-----BEGIN ghp_" + made + " PRIVATE KEY-----x":       "-----BEGIN *** PRIVATE KEY-----***",
		"curl -u me:hunter2 x":                                "curl -u me:*** x",
		"aws configure set aws_secret_access_key abc":         "aws configure set aws_secret_access_key ***",
		"ALTER ROLE app PASSWORD 'abc'":                       "ALTER ROLE app PASSWORD '***'",
		`password = "abc"`:                                    `password = "***"`,
		"-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA":  "-----BEGIN RSA PRIVATE KEY-----***-----END RSA",
		"-----BEGIN PRIVATE KEY-----\ncut sho":                "-----BEGIN PRIVATE KEY-----***",
		"cp /home/me/a /home/meg/b /mnt/home/me /home/me.old": "cp ~/a /home/meg/b /mnt/home/me /home/me.old",
		"curl -su me:abc -b 'id=abc' x":                       "curl -su me:*** -b '***' x",
		"docker secret create a - <<< abc":                    "docker secret create a - <<< ***",
		"sudo -S ls <<<'a b'; cat <<< text":                   "sudo -S ls <<<'***'; cat <<< text",
		"docker login --password-stdin <<< abc":               "docker login --password-stdin <<< ***",
		"echo abc | docker login --password-stdin":            "echo *** | docker login --password-stdin",
		"printf '%s' 'a b' | gh secret set X":                 "printf '%s' '***' | gh secret set X",
		"gh secret set X --body abc":                          "gh secret set X --body ***",
		"git config --global user.password abc":               "git config --global user.password ***",
		"npm config set //x.test/:_authToken abc":             "npm config set //x.test/:_authToken ***",
		"openssl rsa -passin pass:abc":                        "openssl rsa -passin pass:***",
		"DB_PW=abc TOKEN=$'abc' keytool -storepass abc":       "DB_PW=*** TOKEN=$'***' keytool -storepass ***",
		"curl https://x.test/services/T01/" + made:            "curl https://x.test/services/T01/***",
		"openssl enc -k abc -keyout a -K 0f":                  "openssl enc -k *** -keyout a -K ***",
		"openssl passwd -6 abc":                               "openssl passwd -6 ***",
		"zip -rP abc a.zip d; unzip -P abc a.zip":             "zip -rP *** a.zip d; unzip -P *** a.zip",
		"7z a -pabc a.7z; ssh-keygen -N 'a b'":                "7z a -p*** a.7z; ssh-keygen -N '***'",
		"htpasswd -b $F me abc 2>&1":                          "htpasswd -b $F me *** 2>&1",
		"htpasswd -nbB me 'a b' > f":                          "htpasswd -nbB me '***' > f",
		"kubectl --from-literal=a=b --from-literal c='d e'":   "kubectl --from-literal=a=*** --from-literal c='***'",
		"smbclient -U me%abc; ldapsearch -w abc":              "smbclient -U me%***; ldapsearch -w ***",
		"rabbitmqctl add_user me abc":                         "rabbitmqctl add_user me ***",
		"aws ssm put-parameter --value abc":                   "aws ssm put-parameter --value ***",
		"It is in /home/me.":                                  "It is in ~.",
	} {
		if got := Mask(in, "/home/me/"); got != want {
			t.Errorf("Mask(%q)\n got %q\nwant %q", in, got, want)
		}
	}
}

func TestMaskLeavesOrdinaryText(t *testing.T) {
	for _, s := range []string{
		"mkdir -p a/b && ssh -p 22 host", "mysql -p app", "git push --force origin main", "BYPASS=1 MAX_TOKENS=5 make",
		"npm_config_registry=x npm i", "TOKEN=$TOKEN make", `curl -H "Authorization: Bearer $TOKEN"`,
		"grep API_KEY .env", "htpasswd -c f me", "openssl req -key a", "zip -r a.zip d",
		"docker login --password-stdin registry", "git clone ssh://git@x.test:22/r", "secret-files: reads a key: stop",
		"-----BEGIN CERTIFICATE-----\nabc", "the bearer of bad news", "--- PASS: TestKey", `if token == "" {`,
		"echo done | tee log; gh auth login", "go test -run TestAStopIsLetGoOnlyIfItWasHTTP2",
		"git show 3fa9c1e07b2d4a6f8e1c3b5d7f9a0c2e4b6d8f01",
	} {
		if got := Mask(s, "/"); got != s {
			t.Errorf("Mask(%q) = %q", s, got)
		}
	}
}

func TestMaskHidesATokenAmongAnyFragments(t *testing.T) {
	fragments := rapid.SampledFrom([]string{
		" ", "=", ":", "'", `"`, `\`, "$", "@", "://", "\n", "-p", "-u",
		"curl", "mysql", "login", "token", "--password",
		"Authorization", "Cookie", "Bearer", "-----BEGIN", "PRIVATE KEY-----", "/h", "é",
		"set", "echo", "|", "openssl", "-pass",
	})
	token := "ghp_" + strings.Repeat("a1B2", 6)
	rapid.Check(t, func(t *rapid.T) {
		around := strings.Join(rapid.SliceOf(fragments).Draw(t, "around"), "")
		if got := Mask(around+" "+token+" "+around, "/h"); strings.Contains(got, "a1B2") {
			t.Fatalf("the token shows in %q", got)
		}
	})
}
