package random

import (
	"math/big"
	"math/bits"

	"seedpath"
	"seedpath/internal/refusal"
)

const multiplierHigh, multiplierLow = 0x2360ed051fc65da4, 0x4385df649fccf645

// errUnseeded is the panic of a zero value, which would otherwise give zeros for ever and pass for a stream.
var errUnseeded = refusal.New(seedpath.InvalidStreamState, "the stream was never seeded; make one with random.New")

// PCG64 equals numpy.random.PCG64, which is PCG XSL RR 128/64 from Melissa O'Neill's "PCG: A Family of Simple Fast
// Space-Efficient Statistically Good Algorithms for Random Number Generation". The rules are numpy-5 to numpy-8.
// The PCG of math/rand/v2 is another variant, with other values.
//
// Get one from [Generator.BitGenerator]. Drawing from the zero value panics.
type PCG64 struct {
	state, inc uint128
	hasUint32  bool
	uinteger   uint32
}

// Position is the place of a [PCG64] in its stream, with the fields of NumPy's bit_generator.state.
type Position struct {
	// State and Inc are from 0 to 2^128 - 1, and Inc is odd.
	State, Inc *big.Int
	// HasUint32 says that Uinteger, the high half of an earlier output, is the next 32-bit draw.
	HasUint32 bool
	Uinteger  uint32
}

func seedPCG64(sequence *SeedSequence) PCG64 {
	words := sequence.words()
	start := uint128{words.next64(), words.next64()}
	stream := uint128{words.next64(), words.next64()}
	inc := stream.plus(stream).plus(uint128{low: 1})
	p := PCG64{state: inc.plus(start), inc: inc}
	p.Uint64()
	return p
}

func placePCG64(position Position) (PCG64, error) {
	if !fits128(position.State) || !fits128(position.Inc) {
		return PCG64{}, refusal.New(seedpath.InvalidStreamState, "a position's state and inc must be from 0 to 2^128 - 1")
	}
	if position.Inc.Bit(0) == 0 {
		return PCG64{}, refusal.New(seedpath.InvalidStreamState, "a position's inc must be odd, but it is %d", position.Inc)
	}
	return PCG64{wrap128(position.State), wrap128(position.Inc), position.HasUint32, position.Uinteger}, nil
}

// Uint64 gives the next raw output, as random_raw() does.
func (p *PCG64) Uint64() uint64 {
	p.mustBeSeeded()
	p.state = p.state.times(uint128{multiplierHigh, multiplierLow}).plus(p.inc)
	return output(p.state)
}

func output(state uint128) uint64 {
	return bits.RotateLeft64(state.high^state.low, -int(state.high>>58))
}

// Uint32 gives the low half of a raw output, and at the next call its high half.
func (p *PCG64) Uint32() uint32 {
	if p.hasUint32 {
		p.hasUint32 = false
		return p.uinteger
	}
	raw := p.Uint64()
	p.hasUint32, p.uinteger = true, uint32(raw>>32)
	return uint32(raw)
}

// Advance skips that many raw outputs, or goes back when steps is negative. It drops a half output that was waiting.
// The time does not depend on the distance (Forrest Brown, "Random Number Generation with Arbitrary Strides").
func (p *PCG64) Advance(steps *big.Int) {
	p.mustBeSeeded()
	// A leap of 2^bit steps takes a state to state*factor + addend.
	factor, addend := uint128{multiplierHigh, multiplierLow}, p.inc
	for bit := range 128 {
		if steps.Bit(bit) == 1 {
			p.state = p.state.times(factor).plus(addend)
		}
		factor, addend = doubleLeap(factor, addend)
	}
	p.hasUint32, p.uinteger = false, 0
}

// doubleLeap gives the factor and the addend of a leap that is twice as long.
func doubleLeap(factor, addend uint128) (uint128, uint128) {
	return factor.times(factor), addend.times(factor).plus(addend)
}

// Position gives the present position, for [FromPosition] or for NumPy.
func (p *PCG64) Position() Position {
	return Position{p.state.big(), p.inc.big(), p.hasUint32, p.uinteger}
}

func (p *PCG64) mustBeSeeded() {
	if p.inc.low == 0 {
		panic(errUnseeded)
	}
}
