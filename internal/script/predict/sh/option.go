package sh

import (
	"hookmux/internal/script/predict/lex"
	"hookmux/internal/script/predict/process"
)

func (s *shell) set(args []string) {
	if len(args) == 0 {
		process.GiveUp("prints")
	}
	if rest, _ := s.setOptions(args, false); len(rest) > 0 || args[len(args)-1] == "--" {
		if s.sourcing {
			process.Unmodelled("set with arguments in a sourced file")
		}
		s.params = rest
	}
}

// setOptions applies the options of set, or of a shell that is starting, and returns
// what follows them.
func (s *shell) setOptions(args []string, starting bool) (rest []string, inline bool) {
	for len(args) > 0 && args[0] != "" && (args[0][0] == '-' || args[0][0] == '+') {
		word := args[0]
		args = args[1:]
		if word == "--" {
			break
		}
		if len(word) == 1 {
			process.Unmodelled("set", word)
		}
		for _, letter := range word[1:] {
			option := string(letter)
			if option == "o" && len(args) > 0 && len(args[0]) > 1 {
				option, args = args[0], args[1:]
			}
			if option == "c" && starting && word[0] == '-' {
				inline = true
			} else {
				s.setOption(option, word[0] == '-')
			}
		}
	}
	return args, inline
}

func (s *shell) setOption(option string, on bool) {
	switch {
	case option == "e" || option == "errexit":
		if on && s.tested {
			process.GiveUp("uses set -e within a condition")
		}
		s.errexit = on
	case option == "u" || option == "nounset":
		s.nounset = on
	case option == "f" || option == "noglob":
		s.noglob = on
	case (option == "x" || option == "xtrace") && !on:
	case option == "pipefail" && s.dialect != dash:
		s.pipefail = on
	case (option == "E" || option == "errtrace") && s.dialect != dash:
		s.errtrace = on
	default:
		process.Unmodelled("the shell option", option)
	}
}

// shopt models turning options on and off.
func (s *shell) shopt(args []string) {
	s.requireBash("shopt")
	if len(args) < 2 || !lex.Listed(args[0], "-s -u") || s.dialect != bash {
		process.Unmodelled("this form of shopt")
	}
	for _, option := range args[1:] {
		switch option {
		case "nocasematch":
			s.nocasematch = args[0] == "-s"
		case "inherit_errexit":
			s.inheritErrexit = args[0] == "-s"
		case "extglob":
			s.extglob = args[0] == "-s"
		case "dotglob", "globstar", "nullglob":
			// The patterns that they affect are not followed.
		default:
			process.Unmodelled("the shell option", option)
		}
	}
}
