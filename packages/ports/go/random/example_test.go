package random_test

import (
	"encoding/json"
	"fmt"
	"log"
	"math/big"
	"math/rand/v2"

	"seedpath"
	"seedpath/random"
)

// The printed values are NumPy's for the same calls.

func Example() {
	root, err := seedpath.New(seedpath.IntSeed(42), seedpath.Classic)
	if err != nil {
		log.Fatal(err)
	}
	seed, err := root.ForTask("t").ForRepetition(0).DeriveSeed("agent")
	if err != nil {
		log.Fatal(err)
	}
	rng, err := random.New(seed)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rng.Float64())
	// Output: 0.199629485948972
}

func ExampleIntegers() {
	rng, _ := random.New(42)
	fmt.Println(random.Integers(rng, 0, 10, 3))
	// Output: [0 7 6] <nil>
}

func ExampleGenerator_Normal() {
	rng, _ := random.New(42)
	fmt.Println(rng.Normal(10, 2))
	// Output: 10.609434159508863 <nil>
}

func ExampleShuffle() {
	rng, _ := random.New(42)
	items := []string{"a", "b", "c", "d", "e"}
	random.Shuffle(rng, items)
	fmt.Println(items)
	// Output: [e c d b a]
}

func ExampleChoice() {
	rng, _ := random.New(42)
	fmt.Println(random.Choice(rng, []string{"a", "b", "c"}, random.ChoiceOptions{P: []float64{0.1, 0.2, 0.7}}))
	// Output: c <nil>
}

func ExampleChoices() {
	rng, _ := random.New(42)
	fmt.Println(random.Choices(rng, []string{"a", "b", "c", "d", "e"}, 2, random.ChoiceOptions{WithoutReplacement: true}))
	// Output: [a d] <nil>
}

func ExampleGenerator_Spawn() {
	rng, _ := random.New(42)
	workers, err := rng.Spawn(2)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(workers[0].Float64(), workers[1].Float64())
	// Output: 0.9167441575549085 0.4674907799518424
}

func ExampleGenerator_MarshalJSON() {
	rng, _ := random.New(42)
	saved, err := json.Marshal(rng)
	if err != nil {
		log.Fatal(err)
	}
	var restored random.Generator
	if err := json.Unmarshal(saved, &restored); err != nil {
		log.Fatal(err)
	}
	fmt.Println(rng.Float64(), restored.Float64())
	// Output: 0.7739560485559633 0.7739560485559633
}

// A Generator can stand wherever the standard library takes a source of bits.
func ExampleGenerator_source() {
	rng, _ := random.New(42)
	fmt.Println(rand.New(rng).Uint64())
	// Output: 14276969152011380360
}

func ExamplePCG64_Advance() {
	rng, _ := random.New(42)
	first := rng.Float64()
	rng.BitGenerator().Advance(big.NewInt(-1))
	fmt.Println(rng.Float64() == first)
	// Output: true
}

func ExampleSeedSequence_Uint32s() {
	sequence, _ := random.NewSeedSequence(42, 7)
	fmt.Println(sequence.Uint32s(2))
	// Output: [3479688010 3766494414] <nil>
}
