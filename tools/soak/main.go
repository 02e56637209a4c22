// Soak plays many sessions against the built binary while it kills hooks, fills
// the disk and damages state. It keeps its own ledger of what was owed, and exits
// 1 if anything was lost without a word. docs/limits.md describes the method.
package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
	"time"
)

// options are the flags.
type options struct {
	binary   string
	seed     uint64
	calls    int
	sessions int
	kill     float64 // the chances for one call
	full     float64
	damage   float64
	keep     bool
}

// callsPerSession bounds a round, after which every debt must have been paid.
const callsPerSession = 400

func main() { os.Exit(run()) }

func run() int {
	var o options
	flag.StringVar(&o.binary, "hookmux", "bin/hookmux", "the `binary` to test")
	flag.Uint64Var(&o.seed, "seed", 1, "decides the events and the faults, but not their timing")
	flag.IntVar(&o.calls, "calls", 1_000_000, "at least this many hook calls are made")
	flag.IntVar(&o.sessions, "sessions", 4, "how many sessions run at once")
	flag.Float64Var(&o.kill, "kill", 0.06, "the `share` of calls that get SIGKILL")
	flag.Float64Var(&o.full, "full", 0.03, "the `share` of calls that find the disk full")
	flag.Float64Var(&o.damage, "damage", 0.01,
		"the `share` of calls before which a state file is damaged")
	flag.BoolVar(&o.keep, "keep", false,
		"keep the folder of a round with a silent loss, with a log of its calls")
	flag.Parse()
	if flag.NArg() > 0 || o.sessions < 1 {
		flag.Usage()
		return 2
	}
	o.binary, _ = filepath.Abs(o.binary)

	// After a signal the round in hand is wound up, so that the counts are whole.
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM)
	defer stop()
	total := &tally{}
	reported := time.Now()
	for round := uint64(0); total.calls < o.calls && ctx.Err() == nil; round++ {
		if err := playRound(ctx, &o, round, total); err != nil {
			fmt.Fprintln(os.Stderr, "soak:", err)
			return 2
		}
		if time.Since(reported) > time.Minute {
			fmt.Fprintf(os.Stderr, "%d calls, %d silent losses\n", total.calls, total.silent())
			reported = time.Now()
		}
	}
	total.print(os.Stdout, o.seed)
	if total.silent() > 0 {
		return 1
	}
	return 0
}

// playRound plays sessions side by side in a new project, and adds up their ledgers.
func playRound(ctx context.Context, o *options, round uint64, total *tally) error {
	p, err := newProject(o)
	if err != nil {
		return err
	}
	share := min(callsPerSession, (o.calls-total.calls)/o.sessions+1)
	sessions := make([]*session, o.sessions)
	var playing sync.WaitGroup
	for i := range sessions {
		s := &session{
			project: p,
			id:      fmt.Sprintf("session-%d-of-%d", i, round),
			home:    p.worktrees[i%len(p.worktrees)],
		}
		sessions[i] = s
		random := rand.New(rand.NewPCG(o.seed, round<<16|uint64(i)))
		playing.Go(func() { s.play(ctx, random, share) })
	}
	playing.Wait()

	before := total.silent()
	err = p.audit(sessions, total)
	if o.keep && total.silent() > before {
		fmt.Fprintln(os.Stderr, "kept", p.dir)
		return p.writeLog(sessions)
	}
	_ = os.RemoveAll(p.dir)
	return err
}
