package trace

// Background is the At of a script that was started and not waited for.
const Background = "background"

// Late marks a line that is no call of the hook: it reports, after the call's own line,
// that a script in the background has failed.
const Late Exit = "late"
