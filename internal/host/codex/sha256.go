package codex

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

// sha256Hex is SHA-256, as FIPS 180-4 defines it. Linking crypto/sha256 would have
// fourteen packages initialise themselves on every call of the hook, for a check that only verbs make.
func sha256Hex(text string) string {
	state, constants := sha256Constants()
	data := append([]byte(text), 0x80)
	for len(data)%64 != 56 {
		data = append(data, 0)
	}
	data = binary.BigEndian.AppendUint64(data, uint64(len(text))*8)
	right := func(x uint32, n int) uint32 { return bits.RotateLeft32(x, -n) }
	for ; len(data) > 0; data = data[64:] {
		var w [64]uint32
		v := state
		for i := range w {
			if i < 16 {
				w[i] = binary.BigEndian.Uint32(data[4*i:])
			} else {
				x, y := w[i-15], w[i-2]
				w[i] = w[i-16] + (right(x, 7) ^ right(x, 18) ^ x>>3) + w[i-7] + (right(y, 17) ^ right(y, 19) ^ y>>10)
			}
			a, b, c, d, e, f, g, h := v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7]
			t1 := h + (right(e, 6) ^ right(e, 11) ^ right(e, 25)) + (e&f ^ ^e&g) + constants[i] + w[i]
			t2 := (right(a, 2) ^ right(a, 13) ^ right(a, 22)) + (a&b ^ a&c ^ b&c)
			v = [8]uint32{t1 + t2, a, b, c, d + t1, e, f, g}
		}
		for i := range state {
			state[i] += v[i]
		}
	}
	sum := ""
	for _, word := range state {
		sum += fmt.Sprintf("%08x", word)
	}
	return sum
}

// sha256Constants returns the leading bits of the fractions of the first primes' square and cube roots.
func sha256Constants() (squares [8]uint32, cubes [64]uint32) {
	fraction := func(x float64) uint32 { return uint32((x - math.Floor(x)) * (1 << 32)) }
	for n, found := 2, 0; found < len(cubes); n++ {
		divisor := 2
		for n%divisor != 0 {
			divisor++
		}
		if divisor < n {
			continue
		}
		if found < len(squares) {
			squares[found] = fraction(math.Sqrt(float64(n)))
		}
		cubes[found] = fraction(math.Cbrt(float64(n)))
		found++
	}
	return squares, cubes
}
