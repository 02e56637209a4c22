package label

import (
	"bufio"
	"fmt"
	"io"

	"github.com/goccy/go-json"
)

// WriteJSON writes a versioned object that holds one list, an item to a line.
// It does not hold the text in memory, since the points can be very many.
func WriteJSON[T *Point | Example](w io.Writer, name string, items []T) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `{"v":%d,%q:[`, version, name)
	separator := ""
	for _, item := range items {
		line, err := json.MarshalWithOption(item, json.DisableHTMLEscape())
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\n%s", separator, line)
		separator = ","
	}
	fmt.Fprint(out, "\n]}\n")
	return out.Flush()
}
