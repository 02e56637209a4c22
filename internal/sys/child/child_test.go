package child

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// roleVariable makes the test binary one of the children that the tests need.
const roleVariable = "CHILD_TEST_ROLE"

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "":
		m.Run()
	case "echo":
		_, _ = io.Copy(os.Stdout, os.Stdin)
		os.Exit(3)
	case "sleep":
		_, _ = os.Stdout.WriteString("started")
		time.Sleep(time.Minute)
	case "parent":
		spec := playing("sleep")
		cmd := exec.Command(spec.Argv[0])
		cmd.Env = spec.Env
		cmd.Stdout = os.Stdout
		_ = cmd.Run()
	case "tether":
		spec := playing("parent")
		spec.Stdout = os.Stdout
		spec.Tethered = true
		Run(context.Background(), spec)
	}
}

func playing(role string) Spec {
	self, _ := os.Executable()
	env := append(os.Environ(), roleVariable+"="+role)
	return Spec{Argv: []string{self}, Env: env, Timeout: time.Minute}
}

func TestInputOutputAndStatus(t *testing.T) {
	var out strings.Builder
	spec := playing("echo")
	spec.Stdin = "payload"
	spec.Stdout = &out
	if result := Run(t.Context(), spec); result.Code != 3 || out.String() != "payload" {
		t.Errorf("got %+v, %q", result, &out)
	}
}

// outlives starts a family, ends it once its last member has spoken, and reports
// whether that one still holds the pipe.
func outlives(t *testing.T, start func(stdout *os.File) (end func())) bool {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	end := start(writer)
	if _, err := io.ReadFull(reader, make([]byte, len("started"))); err != nil {
		t.Fatal(err)
	}
	end()
	writer.Close()
	began := time.Now()
	_, _ = io.ReadAll(reader)
	return time.Since(began) > 30*time.Second
}

func TestCancelEndsGrandchildren(t *testing.T) {
	start := func(stdout *os.File) func() {
		ctx, cancel := context.WithCancel(t.Context())
		spec := playing("parent")
		spec.Stdout = stdout
		ended := make(chan Result)
		go func() { ended <- Run(ctx, spec) }()
		return func() { cancel(); <-ended }
	}
	if outlives(t, start) {
		t.Error("the grandchild lived on")
	}
}

func TestTetheredGroupEndsWithItsStarter(t *testing.T) {
	start := func(stdout *os.File) func() {
		spec := playing("tether")
		cmd := exec.Command(spec.Argv[0])
		cmd.Env = spec.Env
		cmd.Stdout = stdout
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		return func() { _, _ = cmd.Process.Kill(), cmd.Wait() }
	}
	if outlives(t, start) {
		t.Error("the grandchild lived on")
	}
}

func TestStopReadingLeavesTheWriterAReader(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	done := make(chan error)
	go func() {
		_, err := io.ReadAll(reader)
		done <- err
	}()
	StopReading(reader, done, time.Now().Add(10*time.Millisecond))
	reader.Close()
	if _, err := writer.WriteString("late\n"); err != nil {
		t.Error(err)
	}
}

func TestCaptureKeepsBothEnds(t *testing.T) {
	c := Capture{Keep: 4}
	output := io.MultiReader(strings.NewReader("head"), bytes.NewReader(make([]byte, 1<<20)), strings.NewReader("tail"))
	if _, err := io.Copy(&c, output); err != nil {
		t.Fatal(err)
	}
	if got := c.String(); got != "head\n[...]\ntail" {
		t.Errorf("got %q", got)
	}
}
