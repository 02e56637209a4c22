package claude

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hookmux/internal/event"
	"hookmux/internal/host/wire"
)

// A shape says what the host accepts as a value: one of the names below, or the
// words that a string may be, separated by bars.
type shape string

const (
	anyValue   shape = "any value"
	aString    shape = "a string"
	aBoolean   shape = "true or false"
	anObject   shape = "an object"
	strs       shape = "a list of strings"
	aVerdict   shape = "a permission decision"
	updates    shape = "a list of permission updates"
	ruleValues shape = "a list of permission rules"
)

// slot is a member that the host knows. It ignores those that it does not know.
type slot struct {
	owners string // the objects that have it, separated by spaces
	name   string
	shape  shape
	use    use
}

type use uint8

const (
	typed    use = iota // optional; it has a field of its own in Answer, or no effect
	required            // as typed, but it must be there
	carried             // optional; it travels as a Member
)

const (
	topLevel    = "answer"
	ruleUpdates = "addRules replaceRules removeRules"
	dirUpdates  = "addDirectories removeDirectories"
	allUpdates  = ruleUpdates + " setMode " + dirUpdates
	beforeCall  = "PreToolUse PreSkillShellCommand"
	withContext = "PreToolUse PostToolUse PostToolUseFailure UserPromptSubmit UserPromptExpansion " +
		"Stop SubagentStart SubagentStop SessionStart Notification PostToolBatch PostModelSwitch"
	// withSpecific lists the events whose hookSpecificOutput is read or written here.
	withSpecific = withContext + " PermissionRequest PreSkillShellCommand"
)

// slots is the host's schema for the answers to Scripted events. An object goes
// by its event, its behavior or its type.
var slots = [...]slot{
	{topLevel, "continue", aBoolean, typed},
	{topLevel, "stopReason", aString, typed},
	{topLevel, "suppressOutput", aBoolean, typed},
	{topLevel, "decision", "approve|block", typed},
	{topLevel, "reason", aString, typed},
	{topLevel, "systemMessage", aString, typed},
	{topLevel, "terminalSequence", aString, carried},
	{topLevel, "hookSpecificOutput", anObject, typed},

	{withContext, "additionalContext", aString, typed},
	{beforeCall, "permissionDecision", "allow|ask|defer|deny", typed},
	{beforeCall, "permissionDecisionReason", aString, typed},
	{beforeCall + " allow", "updatedInput", anObject, typed},
	{event.PostToolUse, "classifierContext", aString, carried},
	{event.PostToolUse, "updatedToolOutput", anyValue, carried},
	{event.PostToolUse, "updatedMCPToolOutput", anyValue, carried},
	{"UserPromptSubmit UserPromptExpansion", "suppressOriginalPrompt", aBoolean, carried},
	{"UserPromptSubmit SessionStart", "sessionTitle", aString, carried},
	{event.SessionStart, "initialUserMessage", aString, carried},
	{event.SessionStart, "watchPaths", strs, carried},
	{event.SessionStart, "reloadSkills", aBoolean, carried},
	{event.PermissionRequest, "decision", aVerdict, required},

	{"allow", "updatedPermissions", updates, carried},
	{"deny", "message", aString, typed},
	{"deny", "interrupt", aBoolean, carried},

	{allUpdates, "destination", "userSettings|projectSettings|localSettings|session|cliArg", required},
	{ruleUpdates, "rules", ruleValues, required},
	{ruleUpdates, "behavior", "allow|ask|deny", required},
	{"setMode", "mode", "default|acceptEdits|bypassPermissions|plan|dontAsk|auto", required},
	{dirUpdates, "directories", strs, required},
	{"rule", "toolName", aString, required},
	{"rule", "ruleContent", aString, typed},
}

func listed(words, word string) bool { return slices.Contains(strings.Fields(words), word) }

// checkAnswer says why the host would discard a whole answer, if it would.
func checkAnswer(k *event.Kind, answer gjson.Result) error {
	if err := checkObject(topLevel, answer); err != nil {
		return err
	}
	specific := wire.Member(answer, "hookSpecificOutput")
	switch {
	case !specific.Exists():
		return nil
	case !listed(withSpecific, k.Name):
		return fmt.Errorf("%s takes no hookSpecificOutput", k.Name)
	case wire.Member(specific, "hookEventName").Str != k.Name:
		return fmt.Errorf("hookEventName must be %q", k.Name)
	}
	return checkObject(k.Name, specific)
}

func checkObject(owner string, object gjson.Result) error {
	for i := range slots {
		s := &slots[i]
		if !listed(s.owners, owner) {
			continue
		}
		if value := wire.Member(object, s.name); (value.Exists() || s.use == required) && !s.shape.fits(value) {
			return fmt.Errorf("%s must be %s", s.name, s.shape)
		}
	}
	return nil
}

func (s shape) fits(v gjson.Result) bool {
	switch s {
	case anyValue:
		return true
	case aString:
		return v.Type == gjson.String
	case aBoolean:
		return v.IsBool()
	case anObject:
		return v.IsObject()
	case strs:
		return every(v, aString.fits)
	case aVerdict:
		return tagged(v, "behavior", "allow deny")
	case updates:
		return every(v, func(update gjson.Result) bool { return tagged(update, "type", allUpdates) })
	case ruleValues:
		return every(v, func(rule gjson.Result) bool { return checkObject("rule", rule) == nil })
	}
	return slices.Contains(strings.Split(string(s), "|"), v.Str)
}

func every(list gjson.Result, fits func(gjson.Result) bool) bool {
	return list.IsArray() && !slices.ContainsFunc(list.Array(), func(v gjson.Result) bool {
		return !fits(v)
	})
}

// tagged reports whether v is a valid object of one of the kinds that its tag can name.
func tagged(v gjson.Result, tag, kinds string) bool {
	kind := wire.Member(v, tag).Str
	return listed(kinds, kind) && checkObject(kind, v) == nil
}

// carry returns the members of a checked object that Answer has no field for. A
// switch that is off says nothing, and must not undo another script's.
func carry(owner string, object gjson.Result) (members []event.Member) {
	for i := range slots {
		s := &slots[i]
		if s.use != carried || !listed(s.owners, owner) {
			continue
		}
		if value := wire.Member(object, s.name); value.Exists() && (s.shape != aBoolean || value.Bool()) {
			members = append(members, event.Member{Name: s.name, Value: wire.Compact(value)})
		}
	}
	return members
}
