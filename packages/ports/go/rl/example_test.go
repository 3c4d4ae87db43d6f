package rl_test

import (
	"fmt"
	"log"

	"seedpath"
	"seedpath/random"
	"seedpath/rl"
)

func ExampleCounter() {
	root, err := seedpath.New(seedpath.IntSeed(42), seedpath.Classic)
	if err != nil {
		log.Fatal(err)
	}
	train, err := rl.NewCounter(root.ForTask("t").ForRepetition(0), "train", rl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for range 2 {
		episode, err := train.Next()
		if err != nil {
			log.Fatal(err)
		}
		// Reset the environment with this seed, and sample the episode's actions from its own stream.
		seed, _ := episode.Seed()
		actions, _ := random.Integers(episode.NewActionStream(), 0, 4, 3)
		fmt.Println(episode.Index(), seed, actions)
	}
	// Output:
	// 0 8422497141226343 [0 2 3]
	// 1 73800219457660 [2 3 0]
}

func ExampleEpisodeAt() {
	episode, err := rl.EpisodeAt(1037862017, 7)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(episode.Info())
	// Output: map[episode_index:7 episode_seed:2260787032748632]
}
