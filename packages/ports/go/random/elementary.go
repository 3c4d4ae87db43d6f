package random

import "math"

// The Exp, Log and Log1p of the package math are assembly on some platforms and have their products fused on others, so
// their last place varies. The two functions here use only operations that IEEE 754 rounds exactly. Their reductions
// and constants are those of Sun's fdlibm.

// The sum of these is ln 2. The first has so few bits that its product with a small integer is exact.
const ln2High, ln2Low = 6.93147180369123816490e-01, 1.90821492927058770002e-10

// log gives the natural logarithm of a positive, finite x, within one unit in the last place.
func log(x float64) float64 {
	// Write x as 2^k * (1 + f), with 1 + f between the square roots of 1/2 and 2.
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = float64(2*fraction), exponent-1
	}
	k, f := float64(exponent), fraction-1

	// log(1 + f) is 2s + s*series. The terms are grouped as in the GNU C library, where NumPy's values come from.
	s := f / (2 + f)
	s2 := s * s
	s4 := s2 * s2
	s8 := s4 * s4
	series := float64(s2*6.666666666666735130e-01) +
		float64(s4*(3.999999999940941908e-01+float64(s2*2.857142874366239149e-01))) +
		float64(s8*(2.222219843214978396e-01+float64(s2*1.818357216161805012e-01))) +
		float64(s8*s4*(1.531383769920937332e-01+float64(s2*1.479819860511658591e-01)))
	halfSquare := float64(0.5 * f * f)
	return float64(k*ln2High) - (halfSquare - (float64(s*(halfSquare+series)) + float64(k*ln2Low)) - f)
}

// exp gives e^x for an x from -700 to 0, within one unit in the last place.
func exp(x float64) float64 {
	// Write x as k * ln 2 + r, with r at most half of ln 2 in either direction.
	k := math.Round(float64(x * math.Log2E))
	high, low := x-float64(k*ln2High), float64(k*ln2Low)
	r := high - low

	series := 0.0
	for _, coefficient := range [...]float64{
		4.13813679705723846039e-08, -1.65339022054652515390e-06, 6.61375632143793436117e-05,
		-2.77777777770155933842e-03, 1.66666666666666019037e-01,
	} {
		series = float64(r * r * (series + coefficient))
	}
	c := r - series
	return math.Ldexp(1-(low-r*c/(2-c)-high), int(k))
}
