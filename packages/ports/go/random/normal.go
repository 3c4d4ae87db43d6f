package random

import (
	"math"

	"seedpath"
	"seedpath/internal/refusal"
)

const (
	tailStart        = 3.654152885361009
	inverseTailStart = 0.2736612373297583
)

// Normal gives NumPy's normal(loc, scale), where loc is the mean and scale the standard deviation. A loc or scale that
// is not finite, or a negative scale, is refused with [seedpath.InvalidRange].
func (g *Generator) Normal(loc, scale float64) (float64, error) {
	if err := checkNormal(loc, scale); err != nil {
		return 0, err
	}
	return loc + float64(scale*g.ziggurat()), nil
}

// NormFloat64 gives NumPy's normal(), whose mean is 0 and whose standard deviation is 1.
func (g *Generator) NormFloat64() float64 {
	// Adding the mean turns -0 into 0.
	return 0 + g.ziggurat()
}

// Normals gives NumPy's normal(loc, scale, size), which equals that many calls of [Generator.Normal].
func (g *Generator) Normals(loc, scale float64, size int) ([]float64, error) {
	if err := checkNormal(loc, scale); err != nil {
		return nil, err
	}
	values, err := allocate[float64](size)
	for index := range values {
		values[index] = loc + float64(scale*g.ziggurat())
	}
	return values, err
}

// FillNormFloat64 fills values as that many calls of [Generator.NormFloat64] would.
func (g *Generator) FillNormFloat64(values []float64) {
	for index := range values {
		values[index] = g.NormFloat64()
	}
}

func checkNormal(loc, scale float64) error {
	if math.Abs(loc) <= math.MaxFloat64 && isFiniteFromZero(scale) {
		return nil
	}
	return refusal.New(seedpath.InvalidRange,
		"there is no normal value with loc %v and scale %v; both must be finite, and scale not negative", loc, scale)
}

// ziggurat draws a standard normal value by rule numpy-11, which is NumPy's form of Marsaglia and Tsang's "The Ziggurat
// Method for Generating Random Variables".
func (g *Generator) ziggurat() float64 {
	for {
		raw := g.bits.Uint64()
		layer, magnitude := uint8(raw), raw>>9&(1<<52-1)
		// Bit 8 becomes the sign without a branch, which a processor would mispredict half the time.
		x := math.Float64frombits(math.Float64bits(float64(int64(magnitude))*zigguratWidths[layer]) | raw>>8<<63)
		if magnitude < zigguratLimits[layer] {
			return x
		}
		if layer == 0 {
			if magnitude>>8&1 == 1 {
				return -g.tail()
			}
			return g.tail()
		}
		top, bottom := zigguratHeights[layer-1], zigguratHeights[layer]
		if float64((top-bottom)*g.Float64())+bottom < exp(float64(-0.5*x*x)) {
			return x
		}
	}
}

// tail draws a value beyond tailStart by rule numpy-12. A draw is a multiple of 2^-53, so 1 minus it is exact, and the
// logarithm of that is the rule's log1p.
func (g *Generator) tail() float64 {
	for {
		a := float64(-inverseTailStart * log(1-g.Float64()))
		b := -log(1 - g.Float64())
		if b+b > a*a {
			return tailStart + a
		}
	}
}
