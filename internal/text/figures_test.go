package text

import (
	"testing"
	"time"
)

func TestFigures(t *testing.T) {
	for _, c := range [][2]string{
		{Count(999), "999"}, {Count(116022), "116,022"}, {Count(-123456), "-123,456"}, {Count(1000000), "1,000,000"},
		{Percent(0), "0%"}, {Percent(1), "100%"}, {Percent(0.9998), "99.98%"}, {Percent(0.125), "12.5%"}, {Percent(95.0 / 116022), "0.082%"},
		{Duration(310 * time.Microsecond), "310µs"}, {Duration(12400 * time.Microsecond), "12.4ms"}, {Duration(125 * time.Second), "2m5s"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
