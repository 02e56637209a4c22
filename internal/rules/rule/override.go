package rule

// Override is what a later rule file did to an entry of an earlier one.
type Override struct {
	ID     string `json:"id"`
	Change Change `json:"change"`
	By     string `json:"by"`   // the later file
	From   string `json:"from"` // the earlier one
	On     Events `json:"-"`    // what the entry was for
}

// Change is a kind of Override.
type Change string

// The changes.
const (
	Replaced    Change = "replaced"
	Adjusted    Change = "adjusted" // it was given an exception, or another setting
	SwitchedOff Change = "switched off"
	Shadowed    Change = "put in shadow"
	Enforced    Change = "enforced"
)

func (o Override) String() string {
	return o.ID + " of " + o.From + " is " + string(o.Change) + " by " + o.By
}
