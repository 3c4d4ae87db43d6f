package random

import (
	"math"
	"math/big"
	"math/bits"

	"seedpath"
	"seedpath/internal/anyint"
	"seedpath/internal/refusal"
)

// Int64 gives NumPy's integers(low, high): an integer from low up to but not including high. An empty range is refused
// with [seedpath.InvalidRange].
func (g *Generator) Int64(low, high int64) (int64, error) {
	if high <= low {
		return 0, emptyRange(low, high)
	}
	return g.Int64Inclusive(low, high-1)
}

// Int64Inclusive gives NumPy's integers(low, high, endpoint=True): an integer from low to high. An empty range is
// refused with [seedpath.InvalidRange].
func (g *Generator) Int64Inclusive(low, high int64) (int64, error) {
	if high < low {
		return 0, emptyRange(low, high)
	}
	// The difference and the sum may both wrap around, and are right modulo 2^64.
	return low + int64(g.upTo(uint64(high-low))), nil
}

// Integers gives NumPy's integers(low, high, size), which equals that many calls of [Generator.Int64]. The bounds may
// be of any type, so high can be 2^63. Unless size is 0, a range that is empty or leaves int64 is refused with
// [seedpath.InvalidRange].
func Integers[T Integer](g *Generator, low, high T, size int) ([]int64, error) {
	return g.integers(anyint.Big(low), anyint.Big(high), false, size)
}

// IntegersInclusive is [Integers] with endpoint=True, so high can be drawn too.
func IntegersInclusive[T Integer](g *Generator, low, high T, size int) ([]int64, error) {
	return g.integers(anyint.Big(low), anyint.Big(high), true, size)
}

func (g *Generator) integers(low, high *big.Int, endpoint bool, size int) ([]int64, error) {
	if low == nil || high == nil {
		return nil, refusal.New(seedpath.InvalidRange, "a bound is nil; pass an integer for both low and high")
	}
	last := high
	if !endpoint {
		last = new(big.Int).Sub(high, big.NewInt(1))
	}
	switch {
	case size == 0:
		return []int64{}, nil
	case !low.IsInt64() || !last.IsInt64():
		return nil, refusal.New(seedpath.InvalidRange,
			"the range with low %.40s and high %.40s leaves int64; keep it from -2^63 to 2^63 - 1", low.String(), high.String())
	case last.Cmp(low) < 0:
		return nil, emptyRange(low, high)
	}
	values, err := allocate[int64](size)
	first, span := low.Int64(), uint64(last.Int64()-low.Int64())
	for index := range values {
		values[index] = first + int64(g.upTo(span))
	}
	return values, err
}

func emptyRange[T Integer](low, high T) error {
	return refusal.New(seedpath.InvalidRange, "the range with low %v and high %v holds no integer; raise high", low, high)
}

// upTo draws from 0 to last by rule numpy-10, which is Daniel Lemire's "Fast Random Integer Generation in an Interval".
// The threshold 2^w mod n is below n, so most draws are accepted before the division that finds it.
func (g *Generator) upTo(last uint64) uint64 {
	n := last + 1
	switch {
	case last == 0:
		return 0
	case last <= math.MaxUint32:
		for {
			product := uint64(g.bits.Uint32()) * n
			if low := product & math.MaxUint32; low >= n || low >= (1<<32)%n {
				return product >> 32
			}
		}
	case last == math.MaxUint64:
		return g.bits.Uint64()
	}
	for {
		if high, low := bits.Mul64(g.bits.Uint64(), n); low >= n || low >= -n%n {
			return high
		}
	}
}
