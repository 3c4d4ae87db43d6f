package random

import (
	"math"
	"math/bits"
	"slices"
)

// Shuffle puts items in the order that NumPy's shuffle gives a list (rule numpy-13).
func Shuffle[T any](g *Generator, items []T) {
	for last := len(items) - 1; last > 0; last-- {
		other := g.maskedUpTo(uint64(last))
		items[last], items[other] = items[other], items[last]
	}
}

// Permutation gives a shuffled copy of items, as NumPy's permutation does.
func Permutation[T any](g *Generator, items []T) []T {
	shuffled := slices.Clone(items)
	Shuffle(g, shuffled)
	return shuffled
}

// maskedUpTo draws from 0 to last, which is at least 1. NumPy shuffles with this method and chooses with upTo.
func (g *Generator) maskedUpTo(last uint64) uint64 {
	mask := uint64(math.MaxUint64) >> bits.LeadingZeros64(last)
	for {
		var draw uint64
		if last <= math.MaxUint32 {
			draw = uint64(g.bits.Uint32())
		} else {
			draw = g.bits.Uint64()
		}
		if draw&mask <= last {
			return draw & mask
		}
	}
}
