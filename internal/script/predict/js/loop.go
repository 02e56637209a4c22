package js

import (
	"slices"

	"hookmux/internal/script/predict/process"
)

// loop is Node's event loop. The order of ticks and jobs is fixed by the language. That of
// anything else is not, so the script may wait for only one such thing at a time.
type loop struct {
	ticks      []func() // of process.nextTick
	jobs       []func() // of promises
	rejected   []*promise
	request    func() // completes what has been asked of the system, such as reading a file
	timers     []*timer
	waited     float64 // for timers, in milliseconds
	coroutines []*coroutine
}

type timer struct {
	handle *object
	delay  float64
	fire   func()
	unref  bool
}

const (
	// A timer of patience or more is taken not to fire while input that has already been
	// written, or a file, is read. The script would otherwise be in a race with itself.
	patience = 100
	// maxWait bounds the time that a script may spend in timers, well within any hook's timeout.
	maxWait = 500
)

func (m *machine) runLoop() {
	for {
		m.runQueues()
		switch reading := m.stdin.waiting(); {
		case reading && m.request != nil:
			giveUpOnRace()
		case reading:
			m.requireTimersAfter(patience)
			m.deliverInput()
		case m.request != nil:
			m.requireTimersAfter(patience)
			complete := m.request
			m.request = nil
			complete()
		case slices.ContainsFunc(m.timers, func(t *timer) bool { return !t.unref }):
			m.fireTimer()
		default:
			m.requireTimersAfter(patience)
			if entry := m.main.evaluation; entry != nil && !entry.settled {
				process.GiveUp("awaits a promise that never settles")
			}
			return
		}
	}
}

func giveUpOnRace() { process.GiveUp("waits for two things at once, whose order is not known") }

func (m *machine) runQueues() {
	for len(m.ticks) > 0 || len(m.jobs) > 0 {
		m.runQueue(&m.ticks)
		m.runQueue(&m.jobs)
	}
	for _, p := range m.rejected {
		if !p.handled {
			p.outcome()
		}
	}
	m.rejected = nil
}

func (m *machine) runQueue(queue *[]func()) {
	for len(*queue) > 0 {
		if m.request != nil { // it may need nothing of the system, and so be done at any point
			giveUpOnRace()
		}
		m.Step()
		job := (*queue)[0]
		*queue = (*queue)[1:]
		job()
	}
}

// requireIdle gives up if something has queued work at a time when its turn is not known.
func (m *machine) requireIdle(what string) {
	if len(m.ticks) > 0 || len(m.jobs) > 0 {
		process.Unmodelled("a promise in", what)
	}
}

// later asks something of the system.
func (m *machine) later(complete func()) {
	if m.request != nil {
		giveUpOnRace()
	}
	m.request = complete
}

// promiseLater is later, with a promise of the result.
func (m *machine) promiseLater(compute func() value) *object {
	p := newPromise()
	asked := m.At
	m.later(func() {
		m.At = asked
		m.fulfilBy(p.promise, compute)
	})
	return p
}

func (m *machine) requireTimersAfter(delay float64) {
	if slices.ContainsFunc(m.timers, func(t *timer) bool { return t.delay < m.waited+delay }) {
		giveUpOnRace()
	}
}

func (m *machine) fireTimer() {
	first := slices.MinFunc(m.timers, func(a, b *timer) int { return int(a.delay - b.delay) })
	m.clearTimer(first.handle)
	if m.waited += first.delay; m.waited > maxWait {
		process.GiveUp("waits for a timer")
	}
	m.requireTimersAfter(maxWait)
	first.fire()
}

func (m *machine) clearTimer(handle value) {
	m.Spend(len(m.timers))
	m.timers = slices.DeleteFunc(m.timers, func(t *timer) bool { return t.handle == handle })
}

func setTimeout(c call) value {
	callback := c.callback(0)
	t := &timer{delay: float64(c.integer(1, 0))}
	if len(c.args) > 1 && !nullish(c.arg(1)) && exactInteger(c.arg(1)) < 0 {
		process.Unmodelled("a negative delay")
	}
	t.fire = func() { c.call(callback, t.handle, c.from(2)...) }
	t.handle = newHost(host{name: "a timer"}).put("unref", builtin(func(u call) value {
		t.unref = true
		return u.object(u.this, hostClass)
	}))
	c.timers = append(c.timers, t)
	return t.handle
}

func clearTimeout(c call) value {
	if !nullish(c.arg(0)) {
		c.clearTimer(c.object(c.arg(0), hostClass))
	}
	return nil
}

// deferred returns the call of the first argument with the others.
func (c call) deferred() func() {
	callback := c.callback(0)
	return func() { c.call(callback, anything, c.from(1)...) }
}

// emitter is the listeners of some events.
type emitter []*listener

type listener struct {
	event    string
	function value
	once     bool
}

func (e *emitter) has(event string) bool {
	return slices.ContainsFunc(*e, func(l *listener) bool { return l.event == event })
}

func (m *machine) emit(e *emitter, this value, event string, args ...value) {
	for _, l := range slices.Clone(*e) {
		if l.event != event {
			continue
		}
		if l.once {
			*e = slices.DeleteFunc(*e, func(other *listener) bool { return other == l })
		}
		m.call(l.function, this, args...)
	}
}

// listening returns on, once or addListener, or nil for another name.
// It shows each new listener to accept, which may give up.
func listening(owner, name string, accept func(c call, l *listener)) builtin {
	if name != "on" && name != "once" && name != "addListener" {
		return nil
	}
	return func(c call) value {
		c.methodOf(owner)
		accept(c, &listener{exactString(c.arg(0)), c.callback(1), name == "once"})
		return c.this
	}
}

func (e *emitter) add(l *listener) {
	const warned = 10
	if *e = append(*e, l); len(*e) >= warned {
		process.Unmodelled("so many listeners")
	}
}
