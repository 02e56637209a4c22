//go:build unix

package child

import (
	"io"
	"os"
	"testing"
	"time"
)

func TestEndings(t *testing.T) {
	for script, want := range map[string]string{
		"exit 3":                 "exited with status 3",
		"no-such-program-exists": "could not start",
		"kill -9 $$":             "was killed",
	} {
		if got := Run(t.Context(), Spec{Argv: Shell(script), Timeout: time.Minute}).Ending(); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func TestDeadlineEndsTheWholeGroup(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	deaf := Shell(`trap '' TERM; sleep 60 & wait`)
	result := Run(t.Context(), Spec{Argv: deaf, Stdout: writer, Timeout: 200 * time.Millisecond})
	writer.Close()
	// The pipe ends only when no process of the group holds it.
	_ = reader.SetReadDeadline(time.Now().Add(30 * time.Second))
	if _, err := io.ReadAll(reader); err != nil || !result.TimedOut {
		t.Errorf("got %+v, %v", result, err)
	}
}
