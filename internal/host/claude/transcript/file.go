package transcript

import (
	"cmp"
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"hookmux/internal/host/past"
)

// reader turns one file into moments. It sorts lines into threads: old clients
// wrote their subagents' lines into the session's own file.
type reader struct {
	*past.Stream
	File
	session *conversation
	chunks  *past.Queue[*chunk] // nil until the file is opened
	lines   int
	ended   bool

	now   time.Time
	own   *thread            // the main thread, or in a subagent's file that agent's
	side  []*thread          // subagents in this file
	owner map[string]*thread // of each of their lines, by its id and by the agent's

	ready []*moment
}

// moment is an event that may still be taken back.
type moment struct {
	past.Moment
	undecided bool // a call that may yet prove invalid
	void      bool // and one that did
}

// conversation is what the files of one session share.
type conversation struct {
	transcript string
	filed      map[string]bool // the subagents that have a file of their own
	// agentTypes gives, for the prompt of each Agent call, the type of agent asked for.
	agentTypes map[uint64]string
}

// peek returns the file's next moment, or nil at its end.
func (r *reader) peek() *moment {
	for {
		for len(r.ready) > 0 && r.ready[0].void {
			r.pop()
		}
		switch {
		case len(r.ready) > 0 && !r.ready[0].undecided:
			return r.ready[0]
		case r.ended:
			return nil
		}
		r.advance()
	}
}

func (r *reader) pop() { r.ready[0], r.ready = nil, r.ready[1:] }

func (r *reader) open() {
	if r.chunks == nil {
		r.chunks = readAhead(r.Path)
		r.now = cmp.Or(r.Began, r.changed)
	}
}

func (r *reader) close() {
	if r.chunks != nil {
		r.chunks.Close()
	}
}

// advance reads one more chunk.
func (r *reader) advance() {
	r.open()
	c, ok := r.chunks.Take()
	if !ok {
		r.endThreads()
		r.Summary.Files++
		r.ended = true
		return
	}
	<-c.decoded
	for i := range c.entries {
		e := &c.entries[i]
		e.line += r.lines
		if e.problem != "" {
			r.Summary.Note(past.Place{File: r.Path, Line: e.line}, e.problem)
			continue
		}
		if e.relayed && r.session.filed[e.agent] {
			continue
		}
		if e.time.IsZero() {
			e.time = r.now
		}
		r.now = e.time
		r.threadOf(e).read(e)
	}
	if c.err != nil {
		r.Summary.Note(past.Place{File: r.Path}, c.err.Error())
	}
	r.lines += c.lines
	r.Count(c.lines, c.size)
}

func (r *reader) threadOf(e *entry) *thread {
	if e.relayed || (e.sidechain && !r.subagent) {
		return r.sideThread(e)
	}
	// Files that were joined end to end hold several conversations.
	isRoot := r.own != nil && !r.subagent && e.parent == ""
	if isRoot && e.session != "" && r.own.sessionID != "" && e.session != r.own.sessionID {
		r.endThreads()
		r.own = &thread{reader: r, opening: true}
	}
	if r.own == nil {
		r.own = &thread{reader: r}
		if r.subagent {
			r.own.agent = cmp.Or(e.agent, r.agentID())
			r.own.agentType = r.agentType()
		}
	}
	if e.kind == "assistant" {
		r.endSideThreads()
	}
	return r.own
}

func (r *reader) sideThread(e *entry) *thread {
	t := r.owner[cmp.Or(e.agent, e.parent)]
	if t == nil {
		t = &thread{reader: r, agent: cmp.Or(e.agent, e.uuid, "subagent")}
		r.side = append(r.side, t)
	}
	if r.owner == nil {
		r.owner = map[string]*thread{}
	}
	r.owner[cmp.Or(e.agent, e.uuid)] = t
	return t
}

func (r *reader) endSideThreads() {
	for _, t := range r.side {
		t.end()
	}
	r.side = nil
	r.owner = nil
}

func (r *reader) endThreads() {
	r.endSideThreads()
	if r.own != nil {
		r.own.end()
		r.own = nil
	}
}

// agentType reads the note that newer clients keep beside a subagent's file.
func (f File) agentType() string {
	meta, _ := os.ReadFile(strings.TrimSuffix(f.Path, extension) + ".meta.json")
	return gjson.GetBytes(meta, "agentType").Str
}
