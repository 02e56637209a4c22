package text

// Plural writes a number with its noun, which must take a plain s: 1 file, 2,000 files.
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}
