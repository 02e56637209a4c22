package config

import (
	"testing"

	"hookmux/internal/event"
)

func TestEachBuiltinIsOneEntryNamedLikeItsFile(t *testing.T) {
	for _, id := range BuiltinIDs() {
		file, _ := Builtin(id)
		set, err := Compile(file)
		if err != nil {
			t.Error(err)
			continue
		}
		var ids []string
		for _, r := range set.Rules {
			ids = append(ids, r.ID)
			if guards := r.CanRefuse() && r.On.Any(event.BeforeCall); guards != r.SecondHand {
				t.Errorf("%s: second_hand is %t", file.Name, r.SecondHand)
			}
		}
		for _, d := range set.Drains {
			ids = append(ids, d.ID)
		}
		if len(ids) != 1 || ids[0] != id {
			t.Errorf("%s holds %v", file.Name, ids)
		}
	}
}
