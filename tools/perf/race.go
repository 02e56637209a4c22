//go:build unix

package main

import (
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"syscall"
	"time"

	"hookmux/e2e/rig"
)

// job is something to time: processes that start together, as the hooks of one event do.
type job struct {
	name     string
	project  *rig.Project
	commands [][]string
	inputs   []string // stdin, taken in turn
	prepare  func()   // runs before each round, off the clock

	wall, cpu time.Duration // medians
	peak      int64         // bytes; only for a single process
}

// race times jobs in rounds, each in a new order, so that a change in the
// machine's state reaches all alike. A tenth more rounds come first, to warm up.
func (l *lab) race(rounds int, jobs ...*job) {
	walls, cpus := map[*job][]time.Duration{}, map[*job][]time.Duration{}
	order := rand.New(rand.NewPCG(1, 1))
	rounds = l.scaled(rounds)
	for round := -(rounds + 9) / 10; round < rounds; round++ {
		for _, i := range order.Perm(len(jobs)) {
			j := jobs[i]
			wall, cpu := j.run(max(round, -round), os.DevNull)
			if round >= 0 {
				walls[j] = append(walls[j], wall)
				cpus[j] = append(cpus[j], cpu)
			}
		}
	}
	for _, j := range jobs {
		j.wall, j.cpu = median(walls[j]), median(cpus[j])
	}
}

// weigh finds the peak memory of each job, the highest over its inputs.
func (l *lab) weigh(jobs ...*job) {
	for _, j := range jobs {
		watched := *j
		watched.commands = [][]string{append([]string{l.peak}, j.commands[0]...)}
		if slices.Equal(j.commands[0], []string{l.hookmux, "hook"}) {
			// Linux maps all of a file that was just written in one piece, used or not.
			watched.commands[0][1] = l.reread
			l.output(&watched, 0) // another binary compiles the rules anew
		}
		for i := range max(len(j.inputs), 1) {
			j.peak = max(j.peak, must(strconv.ParseInt(l.output(&watched, i), 10, 64)))
		}
	}
}

// output runs a job on one of its inputs and returns what it printed.
func (l *lab) output(j *job, input int) string {
	file := l.dir + "/output"
	j.run(input, file)
	return string(must(os.ReadFile(file)))
}

// run uses bare system calls: whatever the harness added to every time would flatter the ratios.
func (j *job) run(round int, output string) (wall, cpu time.Duration) {
	if j.prepare != nil {
		j.prepare()
	}
	input := ""
	if len(j.inputs) > 0 {
		input = j.inputs[round%len(j.inputs)]
	}
	stdout := must(os.OpenFile(output, os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o600))
	defer stdout.Close()
	attrs := make([]syscall.ProcAttr, len(j.commands))
	for i := range attrs {
		stdin := socketWith(input)
		defer stdin.Close()
		files := []uintptr{stdin.Fd(), stdout.Fd(), os.Stderr.Fd()}
		attrs[i] = syscall.ProcAttr{Dir: j.project.Dir, Env: j.project.Env, Files: files}
	}
	pids := make([]int, len(j.commands))

	began := time.Now()
	for i, argv := range j.commands {
		pids[i] = must(syscall.ForkExec(argv[0], argv, &attrs[i]))
	}
	for _, pid := range pids {
		var status syscall.WaitStatus
		var usage syscall.Rusage
		must(syscall.Wait4(pid, &status, 0, &usage))
		require(status == 0, "%s: wait status %#x", j.name, status)
		cpu += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return time.Since(began), cpu
}

// socketWith returns a socket from which input can be read, as the host's hooks get one.
func socketWith(input string) *os.File {
	const buffered = 4096
	ends := must(syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0))
	syscall.CloseOnExec(ends[0])
	syscall.CloseOnExec(ends[1])
	write := func() {
		socket := os.NewFile(uintptr(ends[1]), "host")
		_, _ = socket.WriteString(input) // a hook need not read
		_ = socket.Close()
	}
	if len(input) <= buffered {
		write()
	} else {
		go write()
	}
	return os.NewFile(uintptr(ends[0]), "stdin")
}

func median(samples []time.Duration) time.Duration {
	slices.Sort(samples)
	return samples[len(samples)/2]
}
