package event

// Launched reports whether a finished tool call has only started a command,
// which runs on in the background.
func (e *Event) Launched() bool { return e.response.Get("backgroundTaskId").Str != "" }
