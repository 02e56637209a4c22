package rule

import (
	"reflect"
	"strconv"
	"testing"
)

// fill gives every field below v a value of its own, so that a field which the
// codec forgets makes the round trip fail.
func fill(v reflect.Value, depth int, next *int) {
	*next++
	switch v.Kind() {
	case reflect.String:
		v.SetString("é" + strconv.Itoa(*next))
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int, reflect.Int32, reflect.Int64:
		v.SetInt(int64(*next))
	case reflect.Uint8, reflect.Uint64:
		v.SetUint(uint64(*next%200 + 1))
	case reflect.Pointer:
		if v.Type() != reflect.TypeFor[*Source]() {
			v.Set(reflect.New(v.Type().Elem()))
			fill(v.Elem(), depth, next)
		}
	case reflect.Slice:
		if depth < 4 {
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
			fill(v.Index(0), depth+1, next)
			fill(v.Index(1), depth+1, next)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				fill(v.Field(i), depth, next)
			}
		}
	default:
		panic("the codec has no form for " + v.Type().String())
	}
}

func TestEveryFieldSurvivesTheCodec(t *testing.T) {
	var want Set
	fill(reflect.ValueOf(&want).Elem(), 0, new(int))
	if got := Decode(string(want.Encode()), ^Events(0)); !reflect.DeepEqual(got, &want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestDecodeSkipsRulesOnOtherEvents(t *testing.T) {
	set := Set{Rules: []Rule{
		{Trigger: Trigger{ID: "a", On: 1}},
		{Trigger: Trigger{ID: "b", On: 2}},
		{Trigger: Trigger{ID: "c", On: 3}},
	}}
	got := Decode(string(set.Encode()), 2)
	if want := set.Rules[1:]; !reflect.DeepEqual(got.Rules, want) {
		t.Errorf("got %+v, want %+v", got.Rules, want)
	}
}

func TestOnlyWhatNeedsAProgramIsFolded(t *testing.T) {
	program := func(names ...string) Cond { return Cond{Op: Program, Words: names} }
	join := func(op Op, sub ...Cond) Cond { return Cond{Op: op, Sub: sub} }
	flag := Cond{Op: Flags, Words: []string{"-f"}}
	when := join(Shell,
		join(Any, join(All, flag, program("b", "a")), program("a", "c*")),
		join(Any, program("a"), flag),
		join(All, join(Not, program("a")), flag),
	)
	set := Set{Rules: []Rule{{Trigger: Trigger{On: 1, When: &when}}}}
	got := Decode(string(set.Encode()), 1).Rules[0].When
	if first := got.Sub[0]; first.Op != Folded || !reflect.DeepEqual(first.Words[1:], []string{"a b c*"}) {
		t.Errorf("got %+v", first)
	}
	if !reflect.DeepEqual(got.Sub[1:], when.Sub[1:]) {
		t.Errorf("got %+v, want %+v", got.Sub[1:], when.Sub[1:])
	}
	if got.Find(func(*Cond) bool { return false }); !reflect.DeepEqual(got, &when) {
		t.Errorf("after a search got %+v, want %+v", got, when)
	}
}
