package random

import (
	"math"

	"seedpath"
	"seedpath/internal/refusal"
)

// Float64 gives NumPy's random(): a number from 0 up to but not including 1 (rule numpy-9).
func (g *Generator) Float64() float64 {
	return unitFloat(g.bits.Uint64())
}

// Float64s gives NumPy's random(size).
func (g *Generator) Float64s(size int) ([]float64, error) {
	values, err := allocate[float64](size)
	g.FillFloat64(values)
	return values, err
}

// FillFloat64 fills values as random(len(values)) does. It equals that many calls of [Generator.Float64], and is faster.
func (g *Generator) FillFloat64(values []float64) {
	paired := len(values) &^ 1
	if paired > 0 {
		g.fillPairs(values[:paired])
	}
	if paired < len(values) {
		values[paired] = g.Float64()
	}
}

// fillPairs fills a positive, even number of values. Each step has to wait for the products of the step before it, so
// two states take turns and each leaps two steps at a time, which lets the processor work on both at once.
func (g *Generator) fillPairs(values []float64) {
	values[0] = g.Float64()
	first := g.bits.state
	values[1] = g.Float64()
	second := g.bits.state
	factor, addend := doubleLeap(uint128{multiplierHigh, multiplierLow}, g.bits.inc)
	for index := 3; index < len(values); index += 2 {
		first = first.times(factor).plus(addend)
		values[index-1] = unitFloat(output(first))
		second = second.times(factor).plus(addend)
		values[index] = unitFloat(output(second))
	}
	g.bits.state = second
}

func unitFloat(raw uint64) float64 {
	// Processors convert a signed integer faster than an unsigned one.
	return float64(float64(int64(raw>>11)) * 0x1p-53)
}

// Uniform gives NumPy's uniform(low, high). When high - low is negative or not finite, the call is refused with
// [seedpath.InvalidRange].
func (g *Generator) Uniform(low, high float64) (float64, error) {
	if err := checkSpan(low, high); err != nil {
		return 0, err
	}
	return low + float64((high-low)*g.Float64()), nil
}

// Uniforms gives NumPy's uniform(low, high, size), which equals that many calls of [Generator.Uniform].
func (g *Generator) Uniforms(low, high float64, size int) ([]float64, error) {
	if err := checkSpan(low, high); err != nil {
		return nil, err
	}
	values, err := g.Float64s(size)
	for index, unit := range values {
		values[index] = low + float64((high-low)*unit)
	}
	return values, err
}

func checkSpan(low, high float64) error {
	if isFiniteFromZero(high - low) {
		return nil
	}
	return refusal.New(seedpath.InvalidRange,
		"there is no uniform value from %v to %v; high - low must be finite and not negative", low, high)
}

func isFiniteFromZero(x float64) bool {
	return x >= 0 && x <= math.MaxFloat64
}
