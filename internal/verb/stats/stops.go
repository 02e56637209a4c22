package stats

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/state/trace"
	"hookmux/internal/text"
	"hookmux/internal/turn"
)

// Limits on what the ledger remembers.
const (
	mostCauses  = 10000
	mostEndings = 100
)

// Stops is the ledger of refusals at Stop and SubagentStop.
type Stops struct {
	Stops        int        `json:"stops"`
	EndedFailing int        `json:"ended_failing"`
	Gates        []*Refusal `json:"by_gate"`
	// The rest covers the lines that are still kept.
	Causes   []*Refusal `json:"by_cause"`
	Sessions []*Session `json:"by_session"` // those with a refusal
	Endings  []Ending   `json:"last_ended_failing"`
}

// Refusal counts how often a gate, a script or a drain entry objected to a stop.
type Refusal struct {
	Rule    string `json:"rule"`
	Rev     string `json:"rev,omitempty"`
	Cause   string `json:"cause,omitempty"`
	Refused int    `json:"refused"`
	LetGo   int    `json:"let_go"` // the budget was spent, or the same failure had been reported
}

// Session counts one session's stops.
type Session struct {
	Session      string `json:"session_id"`
	Stops        int    `json:"stops"`
	Refused      int    `json:"refused"`
	EndedFailing int    `json:"ended_failing"`
}

// Ending is a turn that was let go while something still failed.
type Ending struct {
	Time     time.Time `json:"ts"`
	Session  string    `json:"session_id"`
	PromptID string    `json:"prompt_id,omitempty"`
	Rules    []string  `json:"rules"`
}

// objects reports whether a rule's entry at a stop is a refusal, and whether the stop was let
// go even so.
func objects(o event.Outcome, action, at string) (objected, letGo bool) {
	objected = action == string(rule.Deny) && (o == event.Fired || o == event.Held || o == event.Red)
	causes := []string{turn.Spent, turn.Repeat, turn.Halted, turn.Final}
	return objected, objected && slices.Contains(causes, at)
}

func (r *Refusal) add(n int, letGo bool) {
	if letGo {
		r.LetGo += n
	} else {
		r.Refused += n
	}
}

// ledger gathers Stops from lines.
type ledger struct {
	causes   table[[2]string, Refusal]
	sessions table[string, Session]
	endings  []Ending
	// standing holds, by session and agent, a refusal outside the budget that nothing has followed.
	// If nothing does, the host has overruled it, or the user has.
	standing  map[[2]string]Ending
	overruled int
}

func (g *ledger) add(l *trace.Line) {
	g.follow(l)
	if !l.AtStop() {
		return
	}
	session := g.sessions.at(l.Session)
	session.Stops++
	if l.Decision == string(rule.Deny) {
		session.Refused++
	}
	objectors := []string{}
	for _, r := range l.Rules {
		objected, letGo := objects(r.Outcome, r.Action, r.At)
		if objected || r.Outcome == event.Red {
			objectors = append(objectors, r.ID)
		}
		if objected {
			key := [2]string{r.ID, cause(r.Reason)}
			if len(g.causes.keys) >= mostCauses && g.causes.index[key] == nil {
				key[1] = "(other causes)"
			}
			g.causes.at(key).add(1, letGo)
		}
	}
	if l.Stop != nil && l.Stop.Failing {
		session.EndedFailing++
		g.addEnding(Ending{l.Time, l.Session, l.PromptID, objectors})
	} else if l.Stop == nil && l.Decision == string(rule.Deny) {
		if g.standing == nil {
			g.standing = map[[2]string]Ending{}
		}
		g.standing[[2]string{l.Session, l.Agent}] = Ending{l.Time, l.Session, l.PromptID, objectors}
	}
}

// follow settles a standing refusal by the agent's next line: the turn went on, or it was over.
func (g *ledger) follow(l *trace.Line) {
	agent := [2]string{l.Session, l.Agent}
	refusal, stands := g.standing[agent]
	if !stands {
		return
	}
	switch {
	case l.Event == event.UserPromptSubmit, l.AtStop() && l.PromptID != refusal.PromptID:
		g.overrule(refusal)
	case !l.AtStop() && l.Tool == "":
		return
	}
	delete(g.standing, agent)
}

func (g *ledger) overrule(refusal Ending) {
	g.overruled++
	g.sessions.at(refusal.Session).EndedFailing++
	g.addEnding(refusal)
}

// addEnding keeps the latest in the order of time, which merged exports are not in.
func (g *ledger) addEnding(e Ending) {
	at := len(g.endings)
	for at > 0 && g.endings[at-1].Time.After(e.Time) {
		at--
	}
	g.endings = slices.Insert(g.endings, at, e)
	g.endings = g.endings[max(len(g.endings)-mostEndings, 0):]
}

// cause is the gist of a reason: its first line, with the next if that one only
// introduces it, and with N for each number or hash.
func cause(reason string) string {
	const longest = 160
	first, rest, _ := strings.Cut(strings.TrimSpace(reason), "\n")
	first = strings.TrimSpace(first)
	if strings.HasSuffix(first, ":") {
		second, _, _ := strings.Cut(strings.TrimSpace(rest), "\n")
		first += " " + second
	}
	words := strings.Fields(first)
	for i, word := range words {
		if hash := strings.Trim(word, "()[].,:;"); isHash(hash) {
			word = strings.Replace(word, hash, "0", 1)
		}
		words[i] = text.WithoutNumbers(word)
		for _, separated := range []string{"N,N", "N.N"} {
			for strings.Contains(words[i], separated) {
				words[i] = strings.ReplaceAll(words[i], separated, "N")
			}
		}
	}
	return text.Head(strings.Join(words, " "), longest)
}

func isHash(word string) bool {
	const digits, shortest = "0123456789", 7
	isHex := strings.Trim(word, digits+"abcdef") == ""
	return len(word) >= shortest && isHex && strings.ContainsAny(word, digits)
}

func (g *ledger) report(rows []trace.Row) Stops {
	for _, refusal := range g.standing {
		g.overrule(refusal)
	}
	clear(g.standing)
	s := Stops{EndedFailing: g.overruled, Endings: append([]Ending{}, g.endings...)}
	var byGate table[revision, Refusal]
	for _, row := range rows {
		if row.Event != event.Stop && row.Event != event.SubagentStop {
			continue
		}
		if row.Rule == "" {
			s.Stops += row.N
		}
		if row.Failing {
			s.EndedFailing += row.N
		}
		if objected, letGo := objects(row.Outcome, row.Action, row.At); objected {
			gate := byGate.at(revision{row.Rule, row.Rev})
			gate.Rule = row.Rule
			gate.Rev = row.Rev
			gate.add(row.N, letGo)
		}
	}
	for key, refusal := range g.causes.index {
		refusal.Rule = key[0]
		refusal.Cause = key[1]
	}
	for id, session := range g.sessions.index {
		session.Session = id
	}
	s.Gates = byGate.values()
	s.Causes = g.causes.values()
	s.Sessions = slices.DeleteFunc(g.sessions.values(), func(s *Session) bool {
		return s.Refused+s.EndedFailing == 0
	})
	mostFirst := func(a, b *Refusal) int { return cmp.Compare(b.Refused+b.LetGo, a.Refused+a.LetGo) }
	slices.SortStableFunc(s.Gates, mostFirst)
	slices.SortStableFunc(s.Causes, mostFirst)
	slices.SortStableFunc(s.Sessions, func(a, b *Session) int {
		return cmp.Compare(b.Refused, a.Refused)
	})
	return s
}
