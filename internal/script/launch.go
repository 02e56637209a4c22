package script

import (
	"context"
	"io"
	"os"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/host"
	"hookmux/internal/sys/child"
)

const (
	// Bytes kept of each end of a stream. An answer can hold a whole rewritten file.
	keepStdout = 8 << 20
	keepStderr = 256 << 10
	// lingering is how long the host waits for output after a script has ended.
	lingering = 500 * time.Millisecond
)

// run is how a launch went.
type run struct {
	event.Ending
	started  bool
	detached bool // it asked not to be waited for
}

// launch runs a script to its end, or until it asks not to be waited for.
// Whatever it leaves running may go on writing after hookmux has gone.
func launch(ctx context.Context, spec child.Spec, client host.Host) (r run) {
	stdout, err := openStream(keepStdout, client)
	if err != nil {
		return run{Ending: event.Ending{Code: -1, Stderr: err.Error()}}
	}
	stderr, err := openStream(keepStderr, client)
	if err != nil {
		stdout.close()
		return run{Ending: event.Ending{Code: -1, Stderr: err.Error()}}
	}
	spec.Stdout, spec.Stderr = stdout.writer, stderr.writer

	// A script that has detached must outlive ctx.
	own, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, cancel)()
	ended := make(chan child.Result, 1)
	go func() {
		defer cancel()
		result := child.Run(own, spec)
		_, _ = stdout.writer.Close(), stderr.writer.Close()
		ended <- result
	}()

	var result child.Result
	deadline := time.Now()
	select {
	case result = <-ended:
		deadline = time.Now().Add(lingering)
	case <-stdout.detaches:
		r.detached = true
	}
	r.Ending = event.Ending{
		Code: result.Code, TimedOut: result.TimedOut,
		Stdout: stdout.finish(deadline), Stderr: stderr.finish(deadline), Cut: stdout.kept.Cut(),
	}
	if r.started = result.Err == nil; !r.started {
		r.Stderr = result.Err.Error()
	}
	return r
}

// stream is one of a script's outputs, read as it comes.
type stream struct {
	reader, writer *os.File
	kept           child.Capture
	detaches       chan struct{} // closed if the first thing written is {"async":true}
	done           chan error
}

func openStream(keep int, client host.Host) (*stream, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s := &stream{reader, writer, child.Capture{Keep: keep}, make(chan struct{}), make(chan error, 1)}
	go func() { s.done <- s.collect(client) }()
	return s, nil
}

func (s *stream) collect(client host.Host) error {
	first := make([]byte, 512)
	n, err := s.reader.Read(first)
	if err != nil {
		return err
	}
	if client.Detaches(string(first[:n])) {
		close(s.detaches)
	}
	_, _ = s.kept.Write(first[:n])
	_, err = io.Copy(&s.kept, s.reader)
	return err
}

// finish returns what was written by the deadline.
func (s *stream) finish(deadline time.Time) string {
	child.StopReading(s.reader, s.done, deadline)
	_ = s.reader.Close()
	return s.kept.String()
}

func (s *stream) close() { _, _ = s.reader.Close(), s.writer.Close() }
