// Package random draws the same numbers as numpy.random.default_rng of NumPy 2.4.6, on every platform. The streams are
// frozen, and are not for secrets.
//
// One kind of value may differ from NumPy's: a standard normal value beyond 3.65, about 1 in 3,900, may be off by one
// unit in the last place, because NumPy takes its logarithm from the host. This package computes its own, so its
// values do not depend on the platform.
//
// Every error is a [*seedpath.Error], and a call that is refused leaves the stream where it was. A size or count
// that is negative or above 2^31 - 1 (2^28 - 1 on a 32-bit platform) is refused with [seedpath.InvalidSize].
package random

// Go may fuse a product into the sum that follows it, as it does on arm64 and s390x, and the result is then rounded
// once instead of twice. A conversion forbids that, so in this package every product that feeds a sum is written
// float64(a * b).

import (
	"math/big"
	"math/rand/v2"

	"seedpath"
	"seedpath/internal/refusal"
)

// Generator equals numpy.random.Generator over a PCG64. It is also a Source of math/rand/v2 and a Source64 of math/rand,
// whose Rand then makes its own values, not NumPy's, out of these bits.
//
// A Generator is not safe for concurrent use: give each goroutine its own, from a derived seed or [Generator.Spawn].
// The zero value is only a place to unmarshal into, and drawing from it panics.
type Generator struct {
	bits     PCG64
	sequence *SeedSequence // nil when the generator was made from a bare position
}

// New gives NumPy's default_rng(seed). A negative or nil seed is refused with [seedpath.InvalidStreamSeed].
func New[T Integer](seed T) (*Generator, error) {
	sequence, err := NewSeedSequence(seed)
	if err != nil {
		return nil, err
	}
	return FromSeedSequence(sequence), nil
}

// NewUnseeded gives NumPy's default_rng(), whose seed is 128 fresh bits. It is for runs in which seeding is disabled.
func NewUnseeded() *Generator {
	entropy := uint128{rand.Uint64(), rand.Uint64()}.big()
	return FromSeedSequence(&SeedSequence{entropy: []*big.Int{entropy}})
}

// FromSeedSequence gives NumPy's default_rng(sequence). As in NumPy, the generator keeps that very sequence, so the two
// count their children together.
func FromSeedSequence(sequence *SeedSequence) *Generator {
	return &Generator{bits: seedPCG64(sequence), sequence: sequence}
}

// FromPosition gives a generator that goes on from a position. It has no seed sequence, so it cannot spawn. A position
// that no PCG64 can have is refused with [seedpath.InvalidStreamState].
func FromPosition(position Position) (*Generator, error) {
	bits, err := placePCG64(position)
	if err != nil {
		return nil, err
	}
	return &Generator{bits: bits}, nil
}

// BitGenerator gives the generator's own PCG64: drawing from it or advancing it moves the generator.
func (g *Generator) BitGenerator() *PCG64 {
	return &g.bits
}

// Clone gives a generator that will draw and spawn what this one will, and shares nothing with it.
func (g *Generator) Clone() *Generator {
	clone := *g
	if g.sequence != nil {
		clone.sequence = g.sequence.Clone()
	}
	return &clone
}

// Spawn gives the generators of the seed sequence's next count children, whatever this one has drawn. It refuses as
// [SeedSequence.Spawn] does, and with [seedpath.CannotSpawn] when the generator came from [FromPosition].
func (g *Generator) Spawn(count int) ([]*Generator, error) {
	if g.sequence == nil {
		return nil, refusal.New(seedpath.CannotSpawn,
			"the generator has a position but no seed sequence; save the whole generator as JSON to keep both")
	}
	sequences, err := g.sequence.Spawn(count)
	if err != nil {
		return nil, err
	}
	children := make([]*Generator, count)
	for index, sequence := range sequences {
		children[index] = FromSeedSequence(sequence)
	}
	return children, nil
}

// Uint64 gives the next raw output.
func (g *Generator) Uint64() uint64 {
	return g.bits.Uint64()
}

// Int63 gives the high 63 bits of the next raw output, for math/rand.
func (g *Generator) Int63() int64 {
	return int64(g.bits.Uint64() >> 1)
}

// Seed starts the generator again as New(seed), for math/rand. That interface has no error to return, and NumPy has
// no stream for a negative seed, so Seed panics on one.
func (g *Generator) Seed(seed int64) {
	fresh, err := New(seed)
	if err != nil {
		panic(err)
	}
	*g = *fresh
}
