// Command bench prints the nanoseconds per seed of the scheme named as its argument, on the workload of
// tools/bench/peers/maseval_derive.py: 2,000 tasks, each with 100 logged paths.
package main

import (
	"fmt"
	"log"
	"os"
	"time"

	"seedpath"
)

func numbered(prefix string, count int) []string {
	names := make([]string, count)
	for index := range names {
		names[index] = fmt.Sprint(prefix, index)
	}
	return names
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: bench classic|wide")
	}
	root, err := seedpath.New(seedpath.IntSeed(42), seedpath.Scheme(os.Args[1]))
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
	fmt.Println(float64(time.Since(start).Nanoseconds()) / float64(len(tasks)*len(paths)))
}
