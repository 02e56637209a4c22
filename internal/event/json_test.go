package event

import "testing"

func TestObject(t *testing.T) {
	var o Object
	o.Text("absent", "")
	o.NonZero("absent", 0)
	o.Flag("absent", false)
	if o.String() != "" || o.Line() != nil {
		t.Fatalf("empty values gave %s", o)
	}
	o.AnyText("a\"", "")
	o.Text("b", "<{")
	o.Nested("c", func() { o.Flag("d", true) })
	o.Objects("e", 2, func(i int) { o.NonZero("f", int64(i)) })
	o.JSON("g", List([]string{"x", "["}, Quote))
	o.Int("h", 0)
	const want = `{"a\"":"","b":"<{","c":{"d":true},"e":[{},{"f":1}],"g":["x","["],"h":0}`
	if got := o.String(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestSetField(t *testing.T) {
	for object, want := range map[string]string{
		`{}`:                    `{"a":2}`,
		`{"a":1,"b":[ ],"a":3}`: `{"b":[ ],"a":2}`,
	} {
		if got := SetField(object, "a", "2"); got != want {
			t.Errorf("%s became %s, want %s", object, got, want)
		}
	}
}
