package random_test

import (
	"math"
	"math/big"
	randv1 "math/rand"
	"math/rand/v2"
	"slices"
	"testing"

	"seedpath"
	"seedpath/internal/check"
	"seedpath/random"
)

var (
	_ rand.Source     = (*random.Generator)(nil)
	_ rand.Source     = (*random.PCG64)(nil)
	_ randv1.Source64 = (*random.Generator)(nil)
)

func seeded() *random.Generator { return check.Must(random.New(42)) }

func TestASeedOfAnyTypeGivesOneStream(t *testing.T) {
	type named uint8
	seed := big.NewInt(42)
	fromBig := check.Must(random.New(seed))
	// The generator must have its own copy, or its children would follow this change.
	seed.SetInt64(7)
	want := check.Must(seeded().Spawn(1))[0].Uint64()
	for _, rng := range []*random.Generator{fromBig, check.Must(random.New(named(42))), check.Must(random.New(int64(42)))} {
		if got := check.Must(rng.Spawn(1))[0].Uint64(); got != want {
			t.Errorf("the first child drew %d, want %d", got, want)
		}
	}
	largest := new(big.Int).SetUint64(math.MaxUint64)
	if check.Must(random.New(uint64(math.MaxUint64))).Uint64() != check.Must(random.New(largest)).Uint64() {
		t.Error("2^64 - 1 gave one stream as a uint64 and another as a big.Int")
	}
}

func TestAFillOfAnyLengthEqualsSingleDraws(t *testing.T) {
	for length := range 9 {
		filled, single := seeded(), seeded()
		// A half output is waiting, and must still wait after the fill.
		filled.BitGenerator().Uint32()
		single.BitGenerator().Uint32()
		got, want := make([]float64, length), make([]float64, length)
		filled.FillFloat64(got)
		for index := range want {
			want[index] = single.Float64()
		}
		if !slices.Equal(got, want) || *filled.BitGenerator() != *single.BitGenerator() {
			t.Errorf("a fill of %d gave %v, want %v and the same position", length, got, want)
		}
	}
}

func TestAnUnseededGeneratorIsFreshAndCanBeSaved(t *testing.T) {
	rng, restored := random.NewUnseeded(), new(random.Generator)
	if err := restored.UnmarshalJSON(check.Must(rng.MarshalJSON())); err != nil {
		t.Fatal(err)
	}
	if first := rng.Uint64(); first != restored.Uint64() || first == random.NewUnseeded().Uint64() {
		t.Error("the draw must equal that of the saved copy, and differ from that of another generator")
	}
}

func TestMathRandReseedsAndDraws(t *testing.T) {
	rng := randv1.New(check.Must(random.New(7)))
	rng.Seed(42)
	if got, want := rng.Int63(), int64(seeded().Uint64()>>1); got != want {
		t.Errorf("drew %d, want %d", got, want)
	}
}

func TestTheStandardNormalIsNeverNegativeZero(t *testing.T) {
	// A state whose high half is 0 gives its low half as the output. This one has only the sign bit set.
	rng := check.Must(random.FromPosition(random.Position{State: big.NewInt(1 << 8), Inc: big.NewInt(1)}))
	rng.BitGenerator().Advance(big.NewInt(-1))
	filled := []float64{1}
	rng.Clone().FillNormFloat64(filled)
	for _, value := range []float64{rng.Clone().NormFloat64(), filled[0], check.Must(rng.Normal(0, 1))} {
		if math.Float64bits(value) != 0 {
			t.Errorf("drew %v, want 0", value)
		}
	}
}

func TestARefusedCallLeavesTheStreamAlone(t *testing.T) {
	rng, none := seeded(), (*big.Int)(nil)
	bare := check.Must(random.FromPosition(rng.BitGenerator().Position()))
	halves := random.ChoiceOptions{P: []float64{0.5, 0.5}}
	for _, c := range []struct {
		what string
		err  error
		code seedpath.Code
	}{
		{"a nil seed", check.ErrorOf(random.New(none)), seedpath.InvalidStreamSeed},
		{"a negative spawn key", check.ErrorOf(random.NewSeedSequence(1, -1)), seedpath.InvalidStreamSeed},
		{"an empty position", check.ErrorOf(random.FromPosition(random.Position{})), seedpath.InvalidStreamState},
		{"a spawn without a sequence", check.ErrorOf(bare.Spawn(1)), seedpath.CannotSpawn},
		{"a negative spawn", check.ErrorOf(rng.Spawn(-1)), seedpath.InvalidSize},
		{"a nil bound", check.ErrorOf(random.Integers(rng, none, big.NewInt(1), 1)), seedpath.InvalidRange},
		{"a bound past int64", check.ErrorOf(random.IntegersInclusive[uint64](rng, 0, 1<<63, 1)), seedpath.InvalidRange},
		{"an empty range at the lowest int64", check.ErrorOf(rng.Int64(math.MinInt64, math.MinInt64)), seedpath.InvalidRange},
		{"a negative size of integers", check.ErrorOf(random.Integers(rng, 0, 2, -1)), seedpath.InvalidSize},
		{"a negative size of uniforms", check.ErrorOf(rng.Uniforms(0, 1, -1)), seedpath.InvalidSize},
		{"a negative size of normals", check.ErrorOf(rng.Normals(0, 1, -1)), seedpath.InvalidSize},
		{"a size that no memory holds", check.ErrorOf(rng.Float64s(math.MaxInt)), seedpath.InvalidSize},
		{"a bound that is NaN", check.ErrorOf(rng.Uniform(0, math.NaN())), seedpath.InvalidRange},
		{"an infinite mean", check.ErrorOf(rng.Normal(math.Inf(1), 1)), seedpath.InvalidRange},
		{"a P of another length", check.ErrorOf(random.Choice(rng, []int{1, 2, 3}, halves)), seedpath.InvalidWeights},
	} {
		check.Refused(t, c.what, c.err, c.code)
	}
	if *rng.BitGenerator() != *seeded().BitGenerator() {
		t.Error("a refused call moved the stream")
	}
}

func TestAZeroValueDoesNotPassForAStream(t *testing.T) {
	for what, use := range map[string]func(){
		"a draw":          func() { new(random.Generator).Float64() },
		"a fill":          func() { new(random.Generator).FillFloat64(make([]float64, 4)) },
		"a sequence":      func() { random.FromSeedSequence(new(random.SeedSequence)) },
		"a negative Seed": func() { seeded().Seed(-1) },
	} {
		func() {
			defer func() {
				if _, ok := recover().(*seedpath.Error); !ok {
					t.Errorf("%s did not panic with a refusal", what)
				}
			}()
			use()
		}()
	}
}

func TestArgumentsAreLeftAlone(t *testing.T) {
	items, p := []int{1, 2, 3, 4}, []float64{0.25, 0.25, 0.25, 0.25}
	random.Permutation(seeded(), items)
	check.Must(random.Choices(seeded(), items, 4, random.ChoiceOptions{WithoutReplacement: true, P: p}))
	if !slices.IsSorted(items) || slices.Contains(p, 0) {
		t.Errorf("the items became %v and P became %v", items, p)
	}
}
