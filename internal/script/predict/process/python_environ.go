package process

import (
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"hookmux/internal/script/predict/lex"
)

// environProbe is the part of pythonProbe that gives each variable's name and a checksum of
// its value, by which a change is seen although no value is printed.
const environProbe = `for name, value in os.environb.items():
    say('has', name.hex(), int.from_bytes(b'=' + value, 'big') % 36028797018963913)
`

func checksum(value string) string {
	const prime = 1<<55 - 55
	sum := uint64('=')
	for _, b := range []byte(value) {
		sum = (sum<<8 | uint64(b)) % prime
	}
	return strconv.FormatUint(sum, 10)
}

// alteredVariables names those that a script would find other than they were given.
// A wrapper may set some, and so may a .pth file or a sitecustomize.
func alteredVariables(said facts, given Variables) (names []string) {
	found := map[string]string{}
	for _, line := range said.all("has") {
		name, sum, _ := strings.Cut(line, " ")
		decoded, _ := hex.DecodeString(name)
		found[string(decoded)] = sum
	}
	reported := Variables(said.all("variable"))
	check := func(name string) {
		value, set := given.Getenv(name)
		_, known := reported.Getenv(name)
		sum, has := found[name]
		same := has == set && (!set || sum == checksum(value))
		if !same && !known && name != "" {
			names = append(names, strings.Join(strings.Fields(name), " "))
		}
	}
	for name := range found {
		check(name)
	}
	for _, entry := range given {
		name, _, _ := strings.Cut(entry, "=")
		check(name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// CheckChildren gives up if a program that this Python starts might heed an altered variable.
func (py *Python) CheckChildren(program string) {
	// These are set by shells, by Apple's launcher and by Python itself.
	const idle = `_ PWD OLDPWD SHLVL LC_CTYPE SDKROOT CPATH LIBRARY_PATH MANPATH
		__CF_USER_TEXT_ENCODING __PYVENV_LAUNCHER__`
	for _, name := range py.Altered {
		forPython := strings.HasPrefix(strings.TrimPrefix(name, "NIX_"), "PYTHON")
		if !lex.Listed(name, idle) && (!forPython || program != "git") {
			GiveUp("runs", program, "from a Python that changes", name)
		}
	}
}
