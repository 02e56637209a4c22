package readers

import (
	"errors"
	"testing"

	"hookmux/internal/command"
)

// FuzzScripts checks that a file of any text is followed without a crash.
func FuzzScripts(f *testing.F) {
	for _, seed := range []string{
		"class A\n  def b(c, *d, e: 1)\n    @f = <<~G\n      #{c}\n    G\n  end\nend\nA.new.b 1 if ARGV.shift\n",
		"case ARGV[0]\nwhen 'a', /b/i then exit\nelse\n  a, b = %w[c d]\n  ENV.each { |k, v| p v }\nend\n",
		"[1,\n 2].each do |a|\n  next unless !a && a =~ /b/ # c\nrescue\n  `d`\nend\n=begin\n=end\n__END__\n",
		"@A() export class B<T> { c?: D<E<T>>= <F>g!; h(i: `${J}`): i is K {} }\nawait db.delete(schema.a)",
		"for (const [k, v] of Object.entries(process.env).filter(([k]) => /a/i.test(k))) console.log({v})",
		"import os, re\nprint([v for k, v in os.environ.items() if any(re.match(p, k) for p in ['a'])])",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, code string) {
		at := command.Place{Dir: "/a", Beyond: &command.Beyond{
			Read: func(string) (string, bool) { return code, true },
		}}
		_, err := Analyze("ruby b.rb c; tsx b.ts; python b.py", command.Bash, at)
		if err != nil && !errors.Is(err, command.ErrLimit) {
			t.Fatal(err)
		}
	})
}
