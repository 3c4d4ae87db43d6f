package random

import (
	"encoding/binary"
	"math/big"
)

const poolSize = 4

// wordSource gives the generated words of a seed sequence in turn, by rule numpy-3.
type wordSource struct {
	pool  [poolSize]uint32
	hash  hasher
	place int
}

func (w *wordSource) next32() uint32 {
	word := w.hash.next(w.pool[w.place])
	w.place = (w.place + 1) % poolSize
	return word
}

func (w *wordSource) next64() uint64 {
	low := w.next32()
	return uint64(w.next32())<<32 | uint64(low)
}

// mixPool spreads the words of a seed over the pool, by rules numpy-1 and numpy-2.
func mixPool(entropy, spawnKey []*big.Int) (pool [poolSize]uint32) {
	// The pool takes a missing word as 0, so padding does no harm when there is no spawn key.
	words := appendWords(nil, entropy)
	for len(words) < poolSize {
		words = append(words, 0)
	}
	words = appendWords(words, spawnKey)

	hash := hasher{state: 0x43b0d7e5, multiplier: 0x931e8875}
	for index := range pool {
		pool[index] = hash.next(words[index])
	}
	for source := range pool {
		for target := range pool {
			if source != target {
				pool[target] = mix(pool[target], hash.next(pool[source]))
			}
		}
	}
	for _, word := range words[poolSize:] {
		for target := range pool {
			pool[target] = mix(pool[target], hash.next(word))
		}
	}
	return pool
}

// appendWords adds the digits of each integer in base 2^32, least significant first. It goes through bytes because
// the width of a big.Word depends on the platform.
func appendWords(words []uint32, integers []*big.Int) []uint32 {
	for _, integer := range integers {
		count := max(1, (integer.BitLen()+31)/32)
		bytes := integer.FillBytes(make([]byte, 4*count))
		for index := count - 1; index >= 0; index-- {
			words = append(words, binary.BigEndian.Uint32(bytes[4*index:]))
		}
	}
	return words
}

type hasher struct{ state, multiplier uint32 }

func (h *hasher) next(word uint32) uint32 {
	word ^= h.state
	h.state *= h.multiplier
	return fold(word * h.state)
}

func mix(x, y uint32) uint32 { return fold(0xca01f9dd*x - 0x4973f715*y) }

func fold(x uint32) uint32 { return x ^ x>>16 }
