package selection_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"seedpath"
	"seedpath/selection"
)

var seed = seedpath.IntSeed(42)

func subset[T any]() selection.Options[T] {
	return selection.Options[T]{Seed: seed, Name: "subset"}
}

func keys(list ...string) func(func(string) bool) {
	return selection.Slice(list)
}

func weighing(weight float64) selection.Options[string] {
	return selection.Options[string]{Seed: seed, Weight: func(string) float64 { return weight }}
}

func order[T any](t *testing.T, items []T, options selection.Options[T]) []T {
	t.Helper()
	ordered, err := selection.Order(selection.Slice(items), options)
	if err != nil {
		t.Fatal(err)
	}
	return ordered
}

func errorOf[T any](_ T, err error) error { return err }

func TestAddingAnItemMovesNoOther(t *testing.T) {
	weighted := subset[int]()
	weighted.Weight = func(n int) float64 { return float64(n%3 + 1) }
	for _, options := range []selection.Options[int]{subset[int](), weighted} {
		var items, before []int
		for added := range 50 {
			items = append(items, added)
			after := order(t, items, options)
			others := slices.DeleteFunc(slices.Clone(after), func(n int) bool { return n == added })
			if !slices.Equal(others, before) {
				t.Fatalf("adding %d turned %v into %v", added, before, after)
			}
			sample, err := selection.Sample(selection.Slice(items), added/2, options)
			if err != nil || !slices.Equal(sample, after[:added/2]) {
				t.Fatalf("the sample %v, %v is not the start of %v", sample, err, after)
			}
			before = after
		}
		if !slices.IsSorted(items) {
			t.Errorf("the input changed to %v", items)
		}
	}
}

func TestAnIntegerStandsForItsDecimalText(t *testing.T) {
	// A Month prints as its name, which must not become its key.
	got := order(t, []any{time.July, -3, uint8(10), "x"}, subset[any]())
	texts := map[any]string{time.July: "7", -3: "-3", uint8(10): "10", "x": "x"}
	for index, want := range order(t, []string{"7", "-3", "10", "x"}, subset[string]()) {
		if texts[got[index]] != want {
			t.Errorf("item %d is %v, want %s", index, got[index], want)
		}
	}
}

func TestARefusalStopsTheReading(t *testing.T) {
	read := 0
	repeats := func(yield func(string) bool) {
		for read = 1; read < 100 && yield("a"); read++ {
		}
	}
	if _, err := selection.Order(repeats, subset[string]()); err == nil || read != 2 {
		t.Errorf("read %d items and got %v", read, err)
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	plain := subset[string]()
	for _, c := range []struct {
		err     error
		code    seedpath.Code
		mention string
	}{
		{errorOf(selection.Order(keys("a", "a"), weighing(0))), seedpath.DuplicateKey, `"a"`},
		{errorOf(selection.Pick(keys("a", "e", "a"), plain)), seedpath.DuplicateKey, `"a"`},
		{errorOf(selection.Sample(keys("e", "a", "e"), 1, plain)), seedpath.DuplicateKey, `"e"`},
		{errorOf(selection.Sample(keys("a"), math.MaxInt, plain)), seedpath.TooFewItems, "number 1"},
		{errorOf(selection.Sample(keys("a"), -1, plain)), seedpath.TooFewItems, "-1"},
		{errorOf(selection.Sample(keys("a"), 0, weighing(math.NaN()))), seedpath.InvalidWeight, "NaN"},
		{errorOf(selection.Pick(keys("a"), weighing(0))), seedpath.TooFewItems, "nothing to pick"},
		{errorOf(selection.Order(keys("\xff"), plain)), seedpath.InvalidText, "key"},
		{errorOf(selection.Order(keys(), selection.Options[string]{})), seedpath.InvalidGlobalSeed, "never set"},
		{errorOf(selection.Order(selection.Slice([]float64{1}), subset[float64]())), seedpath.InvalidTaskID, "float64"},
		{errorOf(selection.Order(selection.Slice([]any{nil}), subset[any]())), seedpath.InvalidTaskID, "nil"},
		{errorOf(selection.Unit(seed, "\xff", "a")), seedpath.InvalidText, "name"},
		{errorOf(selection.Assign(seed, "", "a", nil)), seedpath.TooFewItems, "no group"},
		{errorOf(selection.Assign(seed, "", "a", map[string]float64{"x": -1, "y": -1})), seedpath.InvalidWeight, `"x"`},
		{errorOf(seedpath.ContentID()), seedpath.InvalidText, "no text"},
	} {
		var refusal *seedpath.Error
		if !errors.As(c.err, &refusal) || refusal.Code != c.code || !strings.Contains(refusal.Message, c.mention) {
			t.Errorf("got %v, want %s with a mention of %s", c.err, c.code, c.mention)
		}
	}
}
