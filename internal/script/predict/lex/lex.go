// Package lex reads the characters, words and numbers on which every modelled program agrees.
package lex

import (
	"strings"
	"unicode/utf8"
)

// ASCII reports whether text is the same in every locale.
func ASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Listed reports whether word is one of the space-separated words of list.
func Listed(word, list string) bool {
	if !strings.Contains(list, word) {
		return false // without splitting a long list
	}
	for item := range strings.FieldsSeq(list) {
		if item == word {
			return true
		}
	}
	return false
}

// Integer reads a whole number that is written as every program would write it.
func Integer(text string) (n int, ok bool) {
	digits := strings.TrimPrefix(text, "-")
	if digits == "" || len(digits) > 15 || (digits[0] == '0' && text != "0") {
		return 0, false
	}
	for i := range len(digits) {
		if !Digit(digits[i]) {
			return 0, false
		}
		n = n*10 + int(digits[i]-'0')
	}
	if digits != text {
		n = -n
	}
	return n, true
}

// Digit reports whether c is a decimal digit.
func Digit(c byte) bool { return '0' <= c && c <= '9' }

// Letter reports whether c is an ASCII letter.
func Letter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// WordByte reports whether c can be part of a name.
func WordByte(c byte) bool { return Letter(c) || Digit(c) || c == '_' }

// Word returns the longest start of text that is made of word bytes.
func Word(text string) string {
	end := 0
	for end < len(text) && WordByte(text[end]) {
		end++
	}
	return text[:end]
}
