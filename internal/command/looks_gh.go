package command

import (
	"slices"
	"strings"
)

// gh vouches for GitHub's client: a command that views, or a GET request. Neither may be
// pointed at another host, which would get the words of the line.
func (r *reading) gh() bool {
	if !r.descend("gh") {
		return false
	}
	for len(r.rest) > 0 {
		word := r.next()
		if IsMarked(word) {
			return false
		}
		if !isFlag(word) {
			if namesHost(word, r.row.operands == string(presumed)) {
				return false
			}
			continue
		}
		flag, value, attached := strings.Cut(word, "=")
		o, ok := r.row.find(flag)
		if ok && o.values != "" && !attached && len(r.rest) > 0 {
			value = r.next()
		}
		if !ok || (attached && flag[1] != '-') || IsMarked(value) || !ghAccepts(flag, value) {
			return false
		}
		r.flags = append(r.flags, flag)
	}
	// A field makes it a POST, unless the method is given.
	return (!r.has("-f --raw-field") || r.has("-X --method")) && r.look(".", Names)
}

func ghAccepts(flag, value string) bool {
	switch flag {
	case "-X", "--method":
		return strings.EqualFold(value, "GET")
	case "-q", "--jq":
		return jq.onlyPrints(value)
	case "-R", "--repo":
		return !namesHost(value, true)
	case "-H", "--header": // for a list, -H is the name of a branch
		name, _, isHeader := strings.Cut(strings.ToLower(value), ":")
		return !isHeader || slices.Contains([]string{"accept", "x-github-api-version"}, name)
	}
	return true
}

// namesHost reports whether a word is an address, or a repository, that is not GitHub's.
func namesHost(word string, isRepository bool) bool {
	if strings.HasPrefix(word, "https://github.com/") ||
		strings.HasPrefix(word, "https://api.github.com/") {
		return false
	}
	return strings.Contains(word, "://") ||
		(isRepository && (strings.Count(word, "/") > 1 || strings.Contains(word, ":")))
}
