package process

import (
	"strings"
)

// Doubt is why a script must really be started. It travels as a panic.
type Doubt string

// GiveUp ends the prediction. Its words are joined into the reason.
func GiveUp(words ...string) { panic(Doubt(strings.Join(words, " "))) }

const notModelled = ", which is not modelled"

// Unmodelled gives up on something that the models do not cover.
func Unmodelled(words ...string) {
	GiveUp("uses", strings.Join(words, " ")+notModelled)
}

// Budget counts the work of one prediction, in units of about one byte scanned.
type Budget struct{ spent int }

// LookCost is the work of one system call.
const LookCost = 2048

const (
	maxWork  = 16 << 20
	stepCost = 256
)

// Spend accounts for work, and gives up once there has been too much.
func (b *Budget) Spend(work int) {
	b.spent += work
	if b.spent > maxWork {
		GiveUp("takes too much work to follow")
	}
}

// Step accounts for one statement or expression.
func (b *Budget) Step() { b.Spend(stepCost) }

// Depth bounds the recursion of a parser or an evaluator.
type Depth int

const maxDepth = 200

// Enter goes one level down. It is used as `defer d.Enter().Leave()`.
func (d *Depth) Enter() *Depth {
	*d++
	if *d > maxDepth {
		GiveUp("is nested too deeply")
	}
	return d
}

// Leave undoes Enter.
func (d *Depth) Leave() { *d-- }
