package random

import (
	"math/big"
	"slices"

	"seedpath"
	"seedpath/internal/anyint"
	"seedpath/internal/refusal"
	"seedpath/internal/stored"
)

// Integer is any of Go's integer types, or a *big.Int. Seeds and bounds may be of any size, as in Python.
type Integer = anyint.Integer

// SeedSequence equals numpy.random.SeedSequence, which follows Melissa O'Neill's seed_seq_fe. It mixes a seed into
// well-spread words, and spawns children whose streams are independent. The rules are numpy-1 to numpy-4.
//
// The zero value is only a place to unmarshal into. A SeedSequence is not safe for concurrent use.
type SeedSequence struct {
	// The integers never change, so copies and children share them.
	entropy  []*big.Int
	isList   bool // A saved sequence tells the entropy 7 from the entropy [7], though they give the same words.
	spawnKey []*big.Int
	children int64
}

// NewSeedSequence gives NumPy's SeedSequence(entropy, spawn_key=spawnKey). A negative or nil integer is refused with
// [seedpath.InvalidStreamSeed].
func NewSeedSequence[T Integer](entropy T, spawnKey ...T) (*SeedSequence, error) {
	sequence, err := NewSeedSequenceFromList([]T{entropy}, spawnKey...)
	if err == nil {
		sequence.isList = false
	}
	return sequence, err
}

// NewSeedSequenceFromList is [NewSeedSequence] for entropy that is a list of integers.
func NewSeedSequenceFromList[T Integer](entropy []T, spawnKey ...T) (*SeedSequence, error) {
	integers, err := copyIntegers("seed", entropy)
	if err != nil {
		return nil, err
	}
	key, err := copyIntegers("spawn key", spawnKey)
	if err != nil {
		return nil, err
	}
	return &SeedSequence{entropy: integers, isList: true, spawnKey: key}, nil
}

func copyIntegers[T Integer](role string, integers []T) ([]*big.Int, error) {
	copies := make([]*big.Int, len(integers))
	for index, integer := range integers {
		copied := anyint.Big(integer)
		if copied == nil {
			return nil, refusal.New(seedpath.InvalidStreamSeed, "the %s has a nil integer; use integers from 0 up", role)
		}
		if copied.Sign() < 0 {
			return nil, refusal.New(seedpath.InvalidStreamSeed, "the %s has %.40s; use integers from 0 up", role, copied.String())
		}
		copies[index] = copied
	}
	return copies, nil
}

// Uint32s gives NumPy's generate_state(count). Every call starts from the first word.
func (s *SeedSequence) Uint32s(count int) ([]uint32, error) {
	words, err := allocate[uint32](count)
	source := s.words()
	for index := range words {
		words[index] = source.next32()
	}
	return words, err
}

// Uint64s gives NumPy's generate_state(count, numpy.uint64). Every call starts from the first word.
func (s *SeedSequence) Uint64s(count int) ([]uint64, error) {
	words, err := allocate[uint64](count)
	source := s.words()
	for index := range words {
		words[index] = source.next64()
	}
	return words, err
}

// Spawn gives the next count children. The sequence counts them across calls, so it never gives one child twice.
func (s *SeedSequence) Spawn(count int) ([]*SeedSequence, error) {
	s.mustBeSeeded()
	if err := checkSize(count); err != nil {
		return nil, err
	}
	if int64(count) > stored.MaxInteger-s.children {
		return nil, refusal.New(seedpath.InvalidSize,
			"the sequence has spawned %d children, and %d more would pass 2^53 - 1; spawn from a child", s.children, count)
	}
	children := make([]*SeedSequence, count)
	for index := range children {
		key := append(slices.Clip(s.spawnKey), big.NewInt(s.children))
		children[index] = &SeedSequence{entropy: s.entropy, isList: s.isList, spawnKey: key}
		s.children++
	}
	return children, nil
}

// Clone gives a sequence that counts its children apart from this one, starting from the same count.
func (s *SeedSequence) Clone() *SeedSequence {
	clone := *s
	return &clone
}

func (s *SeedSequence) mustBeSeeded() {
	if s.entropy == nil {
		panic(errUnseeded)
	}
}

func (s *SeedSequence) words() wordSource {
	s.mustBeSeeded()
	return wordSource{pool: mixPool(s.entropy, s.spawnKey), hash: hasher{state: 0x8b51f9dd, multiplier: 0x58f38ded}}
}
