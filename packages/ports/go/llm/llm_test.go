package llm_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"seedpath"
	"seedpath/internal/check"
	"seedpath/llm"
)

// Every set of reserved values from -1 to 5 is tried, each listed twice and in falling order.
func TestFittingEqualsListingTheUsableValues(t *testing.T) {
	for mask := range 1 << 7 {
		var reserved, usable []int64
		for value := int64(5); value >= -1; value-- {
			if mask>>(value+1)&1 == 1 {
				reserved = append(reserved, value, value)
			} else if value >= 1 && value <= 4 {
				usable = slices.Insert(usable, 0, value)
			}
		}
		seeds, err := llm.NewRange(1, 4, reserved...)
		if len(usable) == 0 {
			check.Refused(t, "a range that is all reserved", err, seedpath.InvalidOptions)
			continue
		}
		for seed := range int64(12) {
			want := seed
			if !slices.Contains(usable, seed) {
				want = usable[seed%int64(len(usable))]
			}
			if got := check.Must(seeds.Fit(seed)); got != want {
				t.Fatalf("without %v, %d was fitted to %d, want %d", reserved, seed, got, want)
			}
		}
	}
}

func TestARangeWithoutSeedsIsRefused(t *testing.T) {
	for what, err := range map[string]error{
		"a reversed range":    check.ErrorOf(llm.NewRange(2, 1)),
		"a negative range":    check.ErrorOf(llm.NewRange[int64](math.MinInt64, -1)),
		"a range beyond 2^53": check.ErrorOf(llm.NewRange[uint64](1<<53, math.MaxUint64)),
		"a nil bound":         check.ErrorOf(llm.NewRange(big.NewInt(0), nil)),
	} {
		check.Refused(t, what, err, seedpath.InvalidOptions)
	}
}

type fixed struct {
	seedpath.Generator
	seed int64
}

func (f fixed) DeriveSeed(string) (int64, error) { return f.seed, nil }

func TestASeedThatNoGeneratorMayGiveIsRefused(t *testing.T) {
	for _, seed := range []int64{-1, 1 << 53} {
		check.Refused(t, "a request", check.ErrorOf(llm.Request{}.Seed(fixed{seed: seed})), seedpath.InvalidDerivedSeed)
		check.Refused(t, "fitting", check.ErrorOf(llm.Range{}.Fit(seed)), seedpath.InvalidDerivedSeed)
	}
}
