package gates_test

import (
	"strings"
	"testing"

	"hookmux/internal/rules/rule"
)

func TestASedThatMasksSomeSecrets(t *testing.T) {
	long := strings.Repeat("a1", 20)
	root := layOut(t, map[string]string{
		".env":       "PORT=80\nPAY_KEY=\"sk_test_" + long + "\"\nMAIL_TOKEN=" + long + "\n",
		".env.short": "DB_PASSWORD=hunter2\n",
		".env.url":   "DB_URL=postgres://admin:hunter2@db.example.com:5432/production\n",
		".env.noted": "DB_PASSWORD=hunter2 # the password of the staging database\n",
		".netrc":     "machine api.example.com login me password hunter2\n",
		".env.lines": "PAY_KEY=\"one\n" + long + "\"\n",
	})
	checkVerdicts(t, use(t, "secret-files"), root, map[string]rule.Verb{
		`grep PAY .env | sed -E 's/(sk_[a-z]+_).+/\1<hidden>/' | head -5`: "",
		`sed -E 's/(KEY|TOKEN)=.*/\1=***/' .env`:                          "",
		`sed 's/\(=.\{6\}\).*/\1.../' .env`:                               "",
		`cat .env | sed -e 's/KEY=.*/KEY=x/' -e 's|TOKEN=.*|TOKEN=x|'`:    "",

		`sed -E 's/(sk_[a-z]+_).+/\1<hidden>/' .env`:                rule.Deny,
		`grep PAY .env | sed -E 's/(sk_live_).+/\1<hidden>/'`:       rule.Deny,
		`grep PAY .env | sed 's/sk_test_/<hidden>/'`:                rule.Deny,
		`grep PAY .env | sed 's/sk_.*/<hidden>&/'`:                  rule.Deny,
		`grep PAY .env | sed -n 'p;s/sk_.*/x/'`:                     rule.Deny,
		`grep PAY .env | sed 'p;s/sk_.*/x/'`:                        rule.Deny,
		`grep PAY .env | sed 's/^/ /w copy;s/sk_.*/x/'`:             rule.Deny,
		`grep PAY .env | sed 's/sk_.\+/x/'`:                         rule.Deny, // on macOS it masks nothing
		`grep PAY .env | sed -E 's/(.*)=(.*)/\2=\1/' | cut -d= -f1`: rule.Deny,
		`sed 's/\(=.\{20\}\).*/\1.../' .env`:                        rule.Deny,
		`sed 's/\(=.\{6\}\).*/\1.../' .env.short`:                   rule.Deny,
		`sed 's/KEY=.*/KEY=x/' .env.lines`:                          rule.Deny,
		`sed 's/KEY=.*/KEY=x/' .env.absent`:                         rule.Deny,
		`sed -i -E 's/(KEY|TOKEN)=.*/\1=x/' .env`:                   rule.Deny,

		`sed -E 's/.*:([^:@]*)@.*/\1/' .env.url`:    rule.Deny,
		`sed 's/ *#.*//' .env.noted`:                rule.Deny,
		`sed 's/.*password //' .netrc`:              rule.Deny,
		`sed -E 's/=.{9}(.{8}).*/\1/' .env`:         rule.Deny,
		`sed -e 's/(KEY|TOKEN)=.*/x/' -E .env`:      rule.Deny,
		`sed -e 's/(=).*/x/' -E .env`:               rule.Deny,
		`sed 's/^*DB.*/x/' .env.short`:              rule.Deny,
		`sed -E 's/D{,1}B/x/;s/DB.*/x/' .env.short`: rule.Deny,
	})
	checkVerdicts(t, use(t, "print-secret"), root, map[string]rule.Verb{
		"env | sed 's/=./=x/'":                  rule.Ask,
		"env | sed 's/=/: /' | sed 's/.*: .//'": rule.Ask,
		"env | sed 's/=/ /' | grep ' sk'":       rule.Ask,
	})
}
