package selection_test

import (
	"fmt"

	"seedpath"
	"seedpath/selection"
)

func ExampleOrder() {
	keys := []string{"a", "b", "c", "d", "e"}
	fmt.Println(selection.Order(selection.Slice(keys), selection.Options[string]{Seed: seedpath.IntSeed(42), Name: "subset"}))
	// Output: [e c b a d] <nil>
}

func ExampleSample() {
	keys := []string{"a", "b", "c", "d", "e"}
	options := selection.Options[string]{Seed: seedpath.IntSeed(42), Name: "subset"}
	fmt.Println(selection.Sample(selection.Slice(keys), 2, options))
	// Output: [e c] <nil>
}

func ExamplePick() {
	type model struct {
		name  string
		share float64
	}
	models := []model{{"small", 3}, {"large", 1}, {"retired", 0}}
	picked, err := selection.Pick(selection.Slice(models), selection.Options[model]{
		Seed:   seedpath.IntSeed(42),
		Name:   "judge",
		Key:    func(m model) string { return m.name },
		Weight: func(m model) float64 { return m.share },
	})
	fmt.Println(picked.name, err)
	// Output: large <nil>
}

func ExampleUnit() {
	fmt.Println(selection.Unit(seedpath.IntSeed(42), "subset", "a"))
	// Output: 0.7114547330917468 <nil>
}

func ExampleAssign() {
	fmt.Println(selection.Assign(seedpath.IntSeed(42), "split", "a", map[string]float64{"train": 8, "test": 2}))
	// Output: test <nil>
}
