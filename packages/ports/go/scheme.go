package seedpath

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"

	"seedpath/internal/wide"
)

// Scheme is a frozen way to turn a global seed, a task, a repetition and a path into a seed.
type Scheme string

const (
	// Classic gives 31-bit seeds, equal to those of MASEval 0.5.1. A million of them hold about 233 colliding pairs.
	Classic Scheme = "classic"
	// Wide gives 53-bit seeds, and never hashes the same message for different inputs.
	Wide Scheme = "wide"
	// Custom marks the rows of a manifest whose generator computed its own seeds. No generator can be made with it.
	Custom Scheme = "custom"
)

// field writes one of the inputs that come before the path.
func (s Scheme) field(text string) string {
	if s == Classic {
		return text + ":"
	}
	return strconv.Itoa(len(text)) + ":" + text + ","
}

// absentRepetition is what a constant seed's message has in place of the repetition's field.
func (s Scheme) absentRepetition() string {
	if s == Classic {
		return ""
	}
	return s.field("")
}

// seed hashes a message: head holds the fields before the path, and the path is directory + name.
func (s Scheme) seed(head, directory, name string) int64 {
	// A usual message fits this buffer and stays on the stack. A longer one moves to the heap.
	message := append(make([]byte, 0, 192), head...)
	if s == Classic {
		digest := sha256.Sum256(append(append(message, directory...), name...))
		return int64(binary.BigEndian.Uint32(digest[:]) & 0x7fffffff)
	}
	return wide.Seed(wide.AppendNetstring(message, directory, name))
}
