// Package rl gives each episode of an environment a seed that depends only on the environment's name and the episode's
// index. So episode 7 can be replayed alone, and evaluating more often does not change the episodes of training.
// The rules are episodes-6 to episodes-9, episodes-11 and episodes-12.
//
// The package has no environment type. Start an episode of a [Counter] wherever your own loop resets its environment.
package rl

import (
	"seedpath"
	"seedpath/internal/derived"
	"seedpath/internal/refusal"
	"seedpath/random"
)

const maxIndex int64 = 1<<53 - 1

// Episode is the index and the seeds of one episode. It has no seeds when seeding is disabled.
type Episode struct {
	index            int64
	seeded           bool
	seed, actionSeed int64
}

// EpisodeAt gives an episode of the environment whose name has that root seed, such as one read from a manifest.
// An index that is not from 0 to 2^53 - 1 is refused with [seedpath.InvalidEpisode], and such a root seed with
// [seedpath.InvalidDerivedSeed].
func EpisodeAt(rootSeed, index int64) (Episode, error) {
	if err := derived.Check(rootSeed); err != nil {
		return Episode{}, err
	}
	if err := checkIndex(index); err != nil {
		return Episode{}, err
	}
	sequence, err := random.NewSeedSequence(rootSeed, index)
	if err != nil {
		return Episode{}, err
	}
	words, err := sequence.Uint64s(2)
	if err != nil {
		return Episode{}, err
	}
	return Episode{index: index, seeded: true, seed: int64(words[0] >> 11), actionSeed: int64(words[1] >> 11)}, nil
}

func checkIndex(index int64) error {
	if index < 0 || index > maxIndex {
		return refusal.New(seedpath.InvalidEpisode, "there is no episode %d; count from 0 up to 2^53 - 1", index)
	}
	return nil
}

// Index gives the episode's place, counted from 0.
func (e Episode) Index() int64 {
	return e.index
}

// Seed gives the seed to reset the environment with, or false when seeding is disabled.
func (e Episode) Seed() (int64, bool) {
	return e.seed, e.seeded
}

// ActionSeed gives the seed of the episode's actions, or false when seeding is disabled.
func (e Episode) ActionSeed() (int64, bool) {
	return e.actionSeed, e.seeded
}

// NewActionStream gives a generator to sample the episode's actions from. Each call starts at the beginning, so make
// one stream for the whole episode. When seeding is disabled, the stream takes fresh entropy.
func (e Episode) NewActionStream() *random.Generator {
	if !e.seeded {
		return random.NewUnseeded()
	}
	// New refuses only a negative seed.
	stream, _ := random.New(e.actionSeed)
	return stream
}

// Info gives what the info of a reset and of each step holds in every language: "episode_index", and "episode_seed"
// unless seeding is disabled.
func (e Episode) Info() map[string]int64 {
	info := map[string]int64{"episode_index": e.index}
	if e.seeded {
		info["episode_seed"] = e.seed
	}
	return info
}
