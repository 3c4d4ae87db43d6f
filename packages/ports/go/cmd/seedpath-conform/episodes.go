package main

import (
	"encoding/json"

	"seedpath"
	"seedpath/random"
	"seedpath/rl"
)

// episodeInput has the fields of all the operations of the episode-seeds profile.
type episodeInput struct {
	scopeInput
	Name           text
	RootSeed       int64 `json:"root_seed,string"`
	Index, Choices int64 `json:",string"`
	Draws, Steps   int   `json:",string"`
	Resets         []*json.Number
	Lengths        []json.Number
}

func performEpisodeSeeds(op string, data []byte) (any, error) {
	var input episodeInput
	if err := json.Unmarshal(data, &input); err != nil {
		return nil, err
	}
	switch op {
	case "episode_seeds":
		episode, err := rl.EpisodeAt(input.RootSeed, input.Index)
		seed, _ := episode.Seed()
		actionSeed, _ := episode.ActionSeed()
		return object{"episode_seed": decimal(seed), "action_seed": decimal(actionSeed)}, err
	case "actions":
		episode, err := rl.EpisodeAt(input.RootSeed, input.Index)
		if err != nil {
			return nil, err
		}
		actions, err := random.Integers(episode.NewActionStream(), 0, input.Choices, input.Draws)
		return mapped(actions, decimal), err
	case "episodes":
		return input.withLog(input.episodes)
	case "vector":
		return input.withLog(input.vector)
	}
	return nil, noOperation("episode-seeds", op)
}

func (input episodeInput) withLog(loop func(seedpath.Generator, rl.Options) ([]any, error)) (any, error) {
	generator, err := input.scoped()
	if err != nil {
		return nil, err
	}
	infos, err := loop(generator, rl.Options{Constant: input.Repetition == nil})
	return object{"infos": infos, "log": decimals(generator.SeedLog())}, err
}

func (input episodeInput) episodes(generator seedpath.Generator, options rl.Options) ([]any, error) {
	counter, err := rl.NewCounter(generator, string(input.Name), options)
	if err != nil {
		return nil, err
	}
	infos := make([]any, len(input.Resets))
	for place, index := range input.Resets {
		episode, err := reset(counter, index)
		if err != nil {
			return nil, err
		}
		infos[place] = decimals(episode.Info())
	}
	return infos, nil
}

func reset(counter *rl.Counter, digits *json.Number) (rl.Episode, error) {
	if digits == nil {
		return counter.Next()
	}
	index, err := digits.Int64()
	if err != nil {
		return rl.Episode{}, err
	}
	return counter.Start(index)
}

// vector is the loop that a user would write around environments whose episodes have fixed lengths.
func (input episodeInput) vector(generator seedpath.Generator, options rl.Options) ([]any, error) {
	counters, err := rl.NewVector(generator, string(input.Name), len(input.Lengths), options)
	if err != nil {
		return nil, err
	}
	episodes, stepsLeft := make([]rl.Episode, len(counters)), make([]int64, len(counters))
	infos := make([]any, 1+input.Steps)
	for step := range infos {
		for member, counter := range counters {
			if stepsLeft[member] > 0 {
				stepsLeft[member]--
				continue
			}
			if episodes[member], err = counter.Next(); err != nil {
				return nil, err
			}
			if stepsLeft[member], err = input.Lengths[member].Int64(); err != nil {
				return nil, err
			}
		}
		infos[step] = mapped(episodes, func(episode rl.Episode) object { return decimals(episode.Info()) })
	}
	return infos, nil
}
