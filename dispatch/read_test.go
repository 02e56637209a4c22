package dispatch

import (
	"os"
	"testing"
	"time"
)

func TestAWholePayloadIsReadFromAPipeThatStaysOpen(t *testing.T) {
	for _, pieces := range [][]string{
		{`{"a":1}`},
		{"\uFEFF{\"a\":1}\r\n"},
		{`{"a":{}`, `,"b":"}`, `\"}`, `\\"`, `}`},
	} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		read := make(chan string, 1)
		go func() {
			raw, _ := new(watch).readAll(reader)
			read <- raw
		}()
		want := ""
		for _, piece := range pieces {
			want += piece
			_, _ = writer.WriteString(piece)
			time.Sleep(30 * time.Millisecond) // a stall
		}
		select {
		case got := <-read:
			if got != want {
				t.Errorf("read %q, want %q", got, want)
			}
		case <-time.After(time.Minute):
			t.Errorf("%q is still being read", want)
		}
		_ = writer.Close()
		_ = reader.Close()
	}
}
