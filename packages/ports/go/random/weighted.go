package random

import (
	"math"
	"slices"
	"sort"

	"seedpath"
	"seedpath/internal/refusal"
)

// weighted picks with replacement by rule numpy-14.
func (g *Generator) weighted(p []float64, size int) []int64 {
	totals, total := make([]float64, len(p)), 0.0
	for index, probability := range p {
		total += probability
		totals[index] = total
	}
	for index := range totals {
		totals[index] /= total
	}
	picks := make([]int64, size)
	for place := range picks {
		draw := g.Float64()
		picks[place] = int64(sort.Search(len(totals), func(index int) bool { return totals[index] > draw }))
	}
	return picks
}

// weightedDistinct picks without replacement by rule numpy-16.
func (g *Generator) weightedDistinct(p []float64, size int) []int64 {
	remaining, picks := slices.Clone(p), make([]int64, 0, size)
	for len(picks) < size {
		for _, pick := range g.weighted(remaining, size-len(picks)) {
			if remaining[pick] > 0 {
				remaining[pick] = 0
				picks = append(picks, pick)
			}
		}
	}
	return picks
}

// checkProbabilities refuses what rule numpy-17 does, for n items of which distinct must be possible.
func checkProbabilities(p []float64, n int64, distinct int) error {
	if int64(len(p)) != n {
		return refusal.New(seedpath.InvalidWeights, "P has %d entries for %d items; give one for each", len(p), n)
	}
	possible := 0
	for index, probability := range p {
		if probability < 0 || math.IsNaN(probability) || math.IsInf(probability, 0) {
			return refusal.New(seedpath.InvalidWeights, "P[%d] is %v; use a number from 0 to 1", index, probability)
		}
		if probability > 0 {
			possible++
		}
	}
	// The comparison is negated so that it refuses NaN, which a sum that overflows becomes.
	if sum := kahanSum(p); !(math.Abs(sum-1) <= 0x1p-26) {
		return refusal.New(seedpath.InvalidWeights, "P adds up to %v, not 1; divide each entry by the total", sum)
	}
	if possible < distinct {
		return refusal.New(seedpath.InvalidWeights,
			"%d picks without replacement were asked for, but only %d entries of P are above 0", distinct, possible)
	}
	return nil
}

// kahanSum adds from the left, and carries the rounding error of each step into the next.
func kahanSum(terms []float64) float64 {
	sum, excess := 0.0, 0.0
	for _, term := range terms {
		corrected := term - excess
		next := sum + corrected
		sum, excess = next, (next-sum)-corrected
	}
	return sum
}
