package config

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
	"hookmux/internal/rules/template"
	"hookmux/internal/state/refusal"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/scope"
)

// A plugin is started in every project, also where the client would run none of the
// project's own hooks. So through it rule files only refuse and speak, until the user
// has approved their text.

const (
	// approvalFormat begins the stored approval, and the Digest follows it.
	approvalFormat  = "v1 sha256:"
	maxApprovalSize = 1 << 10
)

// Digest names the text of rule files. Unlike a set's Hash, it withstands a forger.
type Digest string

func digestOf(files []File) Digest {
	sum := sha256.New()
	for _, file := range files {
		fmt.Fprintf(sum, "%q %d\n%s", file.Name, len(file.Text), file.Text)
	}
	return Digest(hex.EncodeToString(sum.Sum(nil)))
}

// Review compiles a scope's rule files, and names the very text that it compiled.
func Review(sc scope.Scope) (*rule.Set, Digest, error) {
	files, err := readWhole(sc)
	if err != nil {
		return nil, "", err
	}
	set, err := compileFiles(files)
	return set, digestOf(files), err
}

// approvalPath has the folder's name by which the agent is kept from what the user grants.
func approvalPath(sc scope.Scope) string { return sc.State + "/" + refusal.Folder + "/approved" }

func (d Digest) approval() string { return approvalFormat + string(d) + "\n" }

// Approved reports whether this is the text that the user last approved for a project.
func (d Digest) Approved(sc scope.Scope) bool {
	stored, _ := disk.Read(approvalPath(sc), maxApprovalSize)
	return stored == d.approval()
}

// Approve records the user's approval, in the place of any earlier one.
func (d Digest) Approve(sc scope.Scope) error {
	return disk.Replace(approvalPath(sc), []byte(d.approval()), disk.PrivateFile)
}

// Revoke takes a project's approval back, if it has one.
func Revoke(sc scope.Scope) error {
	if err := os.Remove(approvalPath(sc)); !disk.Missing(err) {
		return err
	}
	return nil
}

// Power is something that an entry of a rule file does only with the user's approval.
type Power struct {
	ID   string `json:"id"`
	Does string `json:"does"`
}

// Restrain takes every Power from a set, and lists them. What is left refuses, speaks its
// own words, and logs to the state directory.
func Restrain(set *rule.Set) (taken []Power) {
	for i := range set.Rules {
		if r := &set.Rules[i]; r.Mode != rule.Off {
			taken = append(taken, restrainRule(r)...)
		}
	}
	for _, s := range set.Scripts {
		if s.Mode != rule.Off {
			taken = append(taken, Power{s.ID, "runs " + strings.Join(s.Words(), " ")})
		}
	}
	for _, d := range set.Drains {
		if d.Mode != rule.Off {
			taken = append(taken, Power{d.ID, "runs " + d.Run})
		}
	}
	set.Scripts = nil
	set.Drains = nil
	return taken
}

func restrainRule(r *rule.Rule) (taken []Power) {
	var kept []rule.Action
	for _, a := range r.Actions {
		does := powerOf(a)
		if does == "" {
			kept = append(kept, a)
			continue
		}
		taken = append(taken, Power{r.ID, does})
		switch a.Verb {
		case rule.Deny, rule.Ask: // it holds without its words
			kept = append(kept, rule.Action{Verb: a.Verb})
		case rule.Check: // the user judges in its place
			const question = "Its check cannot run until the user has approved the project's rule file."
			kept = append(kept, rule.Action{Verb: rule.Ask, Text: question})
			r.On = beforeCalls(r.On)
		case rule.Allow, rule.Rewrite:
			r.Mode = rule.Off
		}
	}
	if kept == nil {
		r.Mode = rule.Off
	} else {
		r.Actions = kept
	}
	return taken
}

func beforeCalls(events rule.Events) (before rule.Events) {
	for _, kind := range events.Kinds() {
		if kind.Is(event.BeforeCall) {
			before |= rule.Only(kind)
		}
	}
	return before
}

// powerOf says what an action needs approval for, or returns "". A verb that is not
// known to be harmless needs it.
func powerOf(a rule.Action) string {
	speaks := []rule.Verb{rule.Deny, rule.Ask, rule.Context, rule.Message}
	switch {
	case a.Exec != nil:
		return "runs " + strings.Join(a.Exec.Commands, "; ")
	case a.FromFile:
		return "reads out " + a.Text
	case slices.Contains(speaks, a.Verb), a.Verb == rule.Log && staysInLogs(a.Text):
		return ""
	case a.Verb == rule.Log:
		return "writes to " + a.Text
	}
	return string(a.Verb) + "s calls"
}

// staysInLogs reports whether a log lies in the state directory's folder for logs. Of
// the placeholders in its path, only {root} gives more than a plain name.
func staysInLogs(path string) bool {
	path = template.Text(path, func(name string) (template.Value, bool) {
		if name == "root" {
			return template.Value{Words: []string{"/"}}, true
		}
		return template.Value{Words: []string{"name"}}, true
	})
	return filepath.IsLocal(path) && !strings.HasPrefix(path, "~/")
}
