package llm_test

import (
	"fmt"
	"log"
	"math"

	"seedpath"
	"seedpath/llm"
)

func ExampleRequest() {
	root, err := seedpath.New(seedpath.IntSeed(42), seedpath.Classic)
	if err != nil {
		log.Fatal(err)
	}
	run := root.ForTask("t").ForRepetition(0)
	request := llm.Request{Name: "agent", Turn: 2, Attempt: 1}
	fmt.Println(request.Path())
	fmt.Println(request.Seed(run))
	// Output:
	// agent/turn/2/attempt/1 <nil>
	// 1951847562 <nil>
}

func ExampleNewRange() {
	// This endpoint takes 32 bits, and treats the largest value as "random".
	seeds, err := llm.NewRange[int64](0, math.MaxUint32, math.MaxUint32)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(seeds.Fit(7))
	fmt.Println(seeds.Fit(math.MaxUint32))
	// Output:
	// 7 <nil>
	// 0 <nil>
}
