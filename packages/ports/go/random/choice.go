package random

import (
	"slices"

	"seedpath"
	"seedpath/internal/refusal"
)

// ChoiceOptions holds the other arguments of NumPy's choice. The zero value is NumPy's defaults.
type ChoiceOptions struct {
	// WithoutReplacement is replace=False: no position is picked twice.
	WithoutReplacement bool
	// P, unless it is nil, gives each item's probability. None is negative, and their sum is within 2^-26 of 1.
	P []float64
	// NoShuffle is shuffle=False, which saves time and leaves the picks in an order that is not random. It counts only
	// without replacement and without P.
	NoShuffle bool
}

// Choice gives NumPy's choice(items), which is one item. It refuses as [Generator.ChoiceIndexes] does.
func Choice[T any](g *Generator, items []T, options ChoiceOptions) (T, error) {
	picks, err := Choices(g, items, 1, options)
	if err != nil {
		var none T
		return none, err
	}
	return picks[0], nil
}

// Choices gives NumPy's choice(items, size). It refuses as [Generator.ChoiceIndexes] does.
func Choices[T any](g *Generator, items []T, size int, options ChoiceOptions) ([]T, error) {
	indexes, err := g.ChoiceIndexes(int64(len(items)), size, options)
	if err != nil {
		return nil, err
	}
	picks := make([]T, size)
	for place, index := range indexes {
		picks[place] = items[index]
	}
	return picks, nil
}

// ChoiceIndexes gives NumPy's choice(n, size): size integers from 0 to n - 1. The rules are numpy-14 to numpy-17.
//
// A pick from no items is refused with [seedpath.InvalidItems]. A size above n without replacement is refused with
// [seedpath.InvalidSize]. A P that is not n probabilities, or that has too few above 0 for the picks without
// replacement, is refused with [seedpath.InvalidWeights].
func (g *Generator) ChoiceIndexes(n int64, size int, options ChoiceOptions) ([]int64, error) {
	if err := options.check(n, size); err != nil {
		return nil, err
	}
	switch {
	case options.P != nil && options.WithoutReplacement:
		return g.weightedDistinct(options.P, size), nil
	case options.P != nil:
		return g.weighted(options.P, size), nil
	case options.WithoutReplacement:
		return g.distinct(n, size, !options.NoShuffle), nil
	}
	return Integers(g, 0, n, size)
}

func (o ChoiceOptions) check(n int64, size int) error {
	if err := checkSize(size); err != nil {
		return err
	}
	if n <= 0 && size > 0 {
		return refusal.New(seedpath.InvalidItems, "there is nothing to choose among %d items; pass at least one", n)
	}
	distinct := 0
	if o.WithoutReplacement {
		distinct = size
	}
	if int64(distinct) > max(n, 0) {
		return refusal.New(seedpath.InvalidSize,
			"%d picks without replacement were asked of %d items; ask for fewer, or allow replacement", size, n)
	}
	if o.P == nil {
		return nil
	}
	return checkProbabilities(o.P, n, distinct)
}

// distinct picks without replacement by rule numpy-15. NumPy changes its method when the picks are a large share of
// many items, and the two methods give different picks.
func (g *Generator) distinct(n int64, size int, shuffle bool) []int64 {
	first, divisor := n-int64(size), int64(20)
	if shuffle {
		divisor = 50
	}
	if n > 10000 && int64(size) > n/divisor {
		positions := make([]int64, n)
		for index := range positions {
			positions[index] = int64(index)
		}
		g.shuffleFrom(positions, first)
		// The copy lets go of the other positions, which may be 49 times as many.
		return slices.Clone(positions[first:])
	}

	// This is Floyd's method, from Bentley and Floyd's "A Sample of Brilliance".
	picks, taken := make([]int64, size), make(map[int64]bool, size)
	for place := range picks {
		last := first + int64(place)
		pick := int64(g.upTo(uint64(last)))
		if taken[pick] {
			pick = last
		}
		picks[place], taken[pick] = pick, true
	}
	if shuffle {
		g.shuffleFrom(picks, 0)
	}
	return picks
}

// shuffleFrom takes the steps of a Fisher-Yates shuffle that settle the entries from first to the end.
func (g *Generator) shuffleFrom(entries []int64, first int64) {
	for last := int64(len(entries)) - 1; last >= max(first, 1); last-- {
		other := g.upTo(uint64(last))
		entries[last], entries[other] = entries[other], entries[last]
	}
}
