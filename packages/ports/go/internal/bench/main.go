// Command bench prints the nanoseconds per operation of the workload named as its argument.
//
// classic and wide derive seeds as tools/bench/peers/maseval_derive.py does: 2,000 tasks, each with 100 logged paths.
// fill-random and fill-normal fill a million values as tools/bench/peers/numpy_streams.py does.
package main

import (
	"fmt"
	"log"
	"math"
	"os"
	"time"

	"seedpath"
	"seedpath/random"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: bench classic|wide|fill-random|fill-normal")
	}
	switch workload := os.Args[1]; workload {
	case "fill-random":
		fmt.Println(timeFill((*random.Generator).FillFloat64))
	case "fill-normal":
		fmt.Println(timeFill((*random.Generator).FillNormFloat64))
	default:
		fmt.Println(timeDerivation(seedpath.Scheme(workload)))
	}
}

// timeFill reports the best of five passes, as NumPy's script does, because the first passes of a process are cold.
func timeFill(fill func(*random.Generator, []float64)) float64 {
	rng, err := random.New(42)
	if err != nil {
		log.Fatal(err)
	}
	values, best := make([]float64, 1_000_000), math.Inf(1)
	for range 5 {
		start := time.Now()
		fill(rng, values)
		best = min(best, nanosecondsEach(start, len(values)))
	}
	return best
}

func timeDerivation(scheme seedpath.Scheme) float64 {
	root, err := seedpath.New(seedpath.IntSeed(42), scheme)
	if err != nil {
		log.Fatal(err)
	}
	tasks, paths := numbered("task_", 2000), numbered("agents/agent_", 100)
	start := time.Now()
	for _, task := range tasks {
		run := root.ForTask(task).ForRepetition(0)
		for _, path := range paths {
			if _, err := run.DeriveSeed(path); err != nil {
				log.Fatal(err)
			}
		}
	}
	return nanosecondsEach(start, len(tasks)*len(paths))
}

func numbered(prefix string, count int) []string {
	names := make([]string, count)
	for index := range names {
		names[index] = fmt.Sprint(prefix, index)
	}
	return names
}

func nanosecondsEach(start time.Time, operations int) float64 {
	return float64(time.Since(start).Nanoseconds()) / float64(operations)
}
