package js

import (
	"iter"

	"hookmux/internal/script/predict/process"
)

type promise struct {
	settled, failed bool
	handled         bool
	result          value
	at              process.Place // where it failed
	reactions       []func()
}

func newPromise() *object { return special(promiseClass, internals{promise: new(promise)}) }

func (m *machine) settle(p *promise, result value, failed bool) {
	p.settled = true
	p.failed = failed
	p.result = result
	p.at = m.At
	m.jobs = append(m.jobs, p.reactions...)
	if failed {
		m.rejected = append(m.rejected, p)
	}
}

// when queues a job for the time that a promise has settled.
func (m *machine) when(p *promise, job func()) {
	p.handled = true
	if p.settled {
		m.jobs = append(m.jobs, job)
	} else {
		p.reactions = append(p.reactions, job)
	}
}

// fulfil resolves a promise with a value, which may be another promise.
func (m *machine) fulfil(p *promise, v value) {
	other := as(v, promiseClass)
	if o, is := v.(*object); is && o.find("then") != nil {
		process.Unmodelled("an object with a then of its own")
	}
	switch {
	case other == nil:
		m.settle(p, v, false)
	case other.promise == p:
		process.GiveUp("resolves a promise with itself")
	default:
		m.jobs = append(m.jobs, func() {
			m.when(other.promise, func() { m.settle(p, other.promise.result, other.promise.failed) })
		})
	}
}

// fulfilBy resolves a promise with what a function returns, or rejects it with what that throws.
func (m *machine) fulfilBy(p *promise, compute func() value) {
	var v value
	if thrown := catch(func() { v = compute() }); thrown != nil {
		m.settle(p, thrown.value, true)
		p.at = thrown.at
	} else {
		m.fulfil(p, v)
	}
}

// outcome returns the result of a settled promise, or throws it.
func (p *promise) outcome() value {
	if p.failed {
		panic(&exception{p.result, p.at})
	}
	return p.result
}

// promised is Promise.resolve.
func (m *machine) promised(v value) *object {
	if p := as(v, promiseClass); p != nil {
		return p
	}
	p := newPromise()
	m.fulfil(p.promise, v)
	return p
}

func (m *machine) then(source, onValue, onError value) *object {
	from := m.object(source, promiseClass).promise
	to := newPromise()
	m.when(from, func() {
		handler := onValue
		if from.failed {
			handler = onError
		}
		m.fulfilBy(to.promise, func() value {
			if typeOf(handler) != "function" {
				return from.outcome()
			}
			return m.call(handler, nil, from.result)
		})
	})
	return to
}

func promiseMethod(name string) builtin {
	switch name {
	case "then":
		return func(c call) value { return c.then(c.this, c.arg(0), c.arg(1)) }
	case "catch":
		return func(c call) value { return c.then(c.this, nil, c.arg(0)) }
	case "finally":
		return func(c call) value {
			callback := c.callback(0)
			source := c.object(c.this, promiseClass)
			resume := builtin(func(call) value { return source.promise.outcome() })
			after := builtin(func(call) value {
				return c.then(c.promised(c.call(callback, nil)), resume, nil)
			})
			return c.then(source, after, after)
		}
	}
	return nil
}

// resolvers returns a promise, and the functions of which the first call decides it.
func resolvers() (p *object, resolve, reject builtin) {
	p = newPromise()
	decided := false
	once := func(decide func(c call)) builtin {
		return func(c call) value {
			if !decided {
				decided = true
				decide(c)
			}
			return nil
		}
	}
	resolve = once(func(c call) { c.fulfil(p.promise, c.arg(0)) })
	reject = once(func(c call) { c.settle(p.promise, c.arg(0), true) })
	return p, resolve, reject
}

func constructPromise(c call) value {
	executor := c.callback(0)
	p, resolve, reject := resolvers()
	if thrown := catch(func() { c.call(executor, nil, resolve, reject) }); thrown != nil {
		c.call(reject, nil, thrown.value)
	}
	return p
}

func promiseFunction(name string) builtin {
	var function builtin
	switch name {
	case "resolve":
		function = func(c call) value { return c.promised(c.arg(0)) }
	case "reject":
		function = func(c call) value {
			p := newPromise()
			c.settle(p.promise, c.arg(0), true)
			return p
		}
	case "race":
		function = promiseRace
	case "all":
		function = promiseAll
	default:
		return nil
	}
	return func(c call) value {
		if c.this != c.global("Promise") {
			process.Unmodelled("Promise."+name, "apart from Promise")
		}
		return function(c)
	}
}

func promiseRace(c call) value {
	p, resolve, reject := resolvers()
	for _, item := range c.object(c.arg(0), arrayClass).items {
		c.then(c.promised(item), resolve, reject)
	}
	return p
}

func promiseAll(c call) value {
	p, resolve, reject := resolvers()
	items := c.object(c.arg(0), arrayClass).items
	results := newArray(make([]value, len(items))...)
	waiting := len(items) + 1
	count := func() value {
		if waiting--; waiting == 0 {
			c.call(resolve, nil, results)
		}
		return nil
	}
	for i, item := range items {
		c.then(c.promised(item), builtin(func(one call) value {
			results.items[i] = one.arg(0)
			return count()
		}), reject)
	}
	count()
	return p
}

// coroutine is a call of an async function, which has a stack of its own.
type coroutine struct {
	resume  func() (struct{}, bool)
	suspend func(struct{}) bool
	stop    func()
}

// abandoned unwinds a coroutine that is still waiting when the process ends. It travels as a panic.
type abandoned struct{}

// runAsync runs a body up to its first await, and returns the promise of its result.
func (f *frame) runAsync(body func() value) *object {
	f.Spend(8 * process.LookCost)
	result := newPromise()
	c := new(coroutine)
	c.resume, c.stop = iter.Pull(func(suspend func(struct{}) bool) {
		defer func() {
			if cause := recover(); cause != nil && cause != (abandoned{}) {
				panic(cause)
			}
		}()
		c.suspend = suspend
		f.fulfilBy(result.promise, body)
	})
	f.coroutine = c
	f.coroutines = append(f.coroutines, c)
	c.resume()
	return result
}

func (f *frame) await(v value) value {
	c := f.coroutine
	if c == nil {
		process.Unmodelled("await in this place")
	}
	p := f.promised(v).promise
	f.when(p, func() { c.resume() })
	if !c.suspend(struct{}{}) {
		panic(abandoned{})
	}
	return p.outcome()
}

func (m *machine) stopCoroutines() {
	for _, c := range m.coroutines {
		c.stop()
	}
}
