package random

import (
	"math"
	"testing"
)

// The host's functions may be off by one place themselves, so two places are allowed between them and ours.
func TestLogAndExpAgreeWithTheHost(t *testing.T) {
	rng, err := New(1)
	if err != nil {
		t.Fatal(err)
	}
	compare := func(name string, x, got, want float64) {
		if distance := int64(math.Float64bits(got) - math.Float64bits(want)); distance < -2 || distance > 2 {
			t.Fatalf("%s(%v) is %v, want %v", name, x, got, want)
		}
	}
	for round := range 20_000 {
		x := math.Ldexp(1-rng.Float64(), -(round % 53))
		compare("log", x, log(x), math.Log(x))
		x = -7 * rng.Float64()
		compare("exp", x, exp(x), math.Exp(x))
	}
	compare("log", 1, log(1), 0)
	compare("exp", 0, exp(0), 1)
}
