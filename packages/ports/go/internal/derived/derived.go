// Package derived takes seeds from a generator that may be a user's own.
package derived

import (
	"seedpath"
	"seedpath/internal/refusal"
)

// MaxSeed is the largest seed that a generator may give.
const MaxSeed int64 = 1<<53 - 1

// Seed derives the per-repetition or the constant seed of name, and checks it.
func Seed(generator seedpath.Generator, name string, constant bool) (int64, error) {
	derive := generator.DeriveSeed
	if constant {
		derive = generator.DeriveConstantSeed
	}
	seed, err := derive(name)
	if err == nil {
		err = Check(seed)
	}
	if err != nil {
		return 0, err
	}
	return seed, nil
}

// Check refuses a number that no generator may give.
func Check(seed int64) error {
	if seed < 0 || seed > MaxSeed {
		return refusal.New(seedpath.InvalidDerivedSeed, "%d is not a derived seed, which is from 0 to 2^53 - 1", seed)
	}
	return nil
}
