package llm

import (
	"math"
	"math/big"
	"slices"

	"seedpath"
	"seedpath/internal/anyint"
	"seedpath/internal/derived"
	"seedpath/internal/refusal"
)

// Range holds the seeds that an endpoint takes. The zero value is 0 to 2^31 - 1, and [NewRange] gives any other.
type Range struct {
	// The usable values are the count integers from first up that are not reserved.
	first, count int64
	reserved     []int64 // in rising order, without repeats, and only those within the bounds
}

// NewRange gives the integers from low to high, both included, without those that the endpoint reserves, such as a value
// that means "random". The arguments are of any integer type or *big.Int, and only the part of the range from 0 to
// 2^53 - 1 is used. A nil argument, or a range without a usable value, is refused with [seedpath.InvalidOptions].
func NewRange[T anyint.Integer](low, high T, reserved ...T) (Range, error) {
	var values []int64
	for _, argument := range append([]T{low, high}, reserved...) {
		value := anyint.Big(argument)
		if value == nil {
			return Range{}, refusal.New(seedpath.InvalidOptions, "the range was given a nil integer")
		}
		values = append(values, saturate(value))
	}
	first, last := max(values[0], 0), min(values[1], derived.MaxSeed)
	skipped := slices.DeleteFunc(values[2:], func(value int64) bool { return value < first || value > last })
	slices.Sort(skipped)
	skipped = slices.Compact(skipped)
	if last < first || last-first < int64(len(skipped)) {
		return Range{}, refusal.New(seedpath.InvalidOptions,
			"the range from %v to %v has no value from 0 to 2^53 - 1 that is not reserved", low, high)
	}
	return Range{first: first, count: last - first + 1 - int64(len(skipped)), reserved: skipped}, nil
}

// saturate keeps a value that no int64 holds on its own side of all seeds.
func saturate(value *big.Int) int64 {
	if value.IsInt64() {
		return value.Int64()
	}
	return int64(value.Sign()) * math.MaxInt64
}

// Fit leaves a seed of the range alone, and maps any other to the range's value at the index seed mod count. A seed that
// is not from 0 to 2^53 - 1 is refused with [seedpath.InvalidDerivedSeed].
func (r Range) Fit(seed int64) (int64, error) {
	if err := derived.Check(seed); err != nil {
		return 0, err
	}
	if r.count == 0 {
		r.count = 1 << 31
	}
	_, isReserved := slices.BinarySearch(r.reserved, seed)
	if !isReserved && seed >= r.first && seed-r.first < r.count+int64(len(r.reserved)) {
		return seed, nil
	}
	fitted := r.first + seed%r.count
	for _, value := range r.reserved {
		if value > fitted {
			break
		}
		fitted++
	}
	return fitted, nil
}
