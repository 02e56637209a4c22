package label

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"github.com/goccy/go-json"
)

// WriteJSON writes a versioned object that holds one list, an item to a line.
// It does not hold the text in memory, since the points can be very many.
func WriteJSON[T *Point | Example](w io.Writer, name string, items []T) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `{"v":%d,%q:[`, version, name)
	var line bytes.Buffer
	separator := ""
	for _, item := range items {
		line.Reset()
		if err := newEncoder(&line).Encode(item); err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\n%s", separator, bytes.TrimSpace(line.Bytes()))
		separator = ","
	}
	fmt.Fprint(out, "\n]}\n")
	return out.Flush()
}

// newEncoder writes lines in which the shell's <, > and & stay readable.
func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}
