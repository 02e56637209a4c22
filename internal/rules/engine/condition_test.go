package engine

import (
	"strings"
	"testing"
)

func TestEveryConditionIsWhole(t *testing.T) {
	for _, c := range conditions() {
		group, _, nested := strings.Cut(string(c.op), ".")
		isGroup := len(grammar{}.group(string(c.op)).Keys) > 0
		switch {
		case conditionFor(c.op) != c:
			t.Errorf("two conditions are called %s", c.op)
		case c.doc == "" || c.shape == nil:
			t.Errorf("%s needs a doc and a shape", c.op)
		case nested != (c.levels == 0), nested && conditionFor(c.op[:len(group)]) == nil:
			t.Errorf("%s needs either levels, or a key above it", c.op)
		case isGroup != (c.compile == nil):
			t.Errorf("%s needs either a compile, or conditions below it", c.op)
		case !isGroup && !c.op.Combines() && (c.judge == nil || c.cost == 0):
			t.Errorf("%s needs a judge and a cost", c.op)
		}
	}
}
