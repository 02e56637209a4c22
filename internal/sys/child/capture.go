package child

import "strings"

// Capture collects a child's output in bounded memory: the first and the last
// Keep bytes of it.
type Capture struct {
	Keep       int
	head, tail []byte
	total      int
}

func (c *Capture) Write(p []byte) (int, error) {
	c.total += len(p)
	room := min(c.Keep-len(c.head), len(p))
	c.head = append(c.head, p[:room]...)
	c.tail = append(c.tail, p[room:]...)
	if len(c.tail) > 2*c.Keep {
		c.tail = append(c.tail[:0], c.tail[len(c.tail)-c.Keep:]...)
	}
	return len(p), nil
}

// Cut reports whether some of the output was dropped.
func (c *Capture) Cut() bool { return c.total > 2*c.Keep }

// String returns the output, with a mark where its middle was dropped.
func (c *Capture) String() string {
	if !c.Cut() {
		return string(c.head) + string(c.tail)
	}
	return strings.ToValidUTF8(string(c.head)+"\n[...]\n"+string(c.tail[len(c.tail)-c.Keep:]), "")
}
