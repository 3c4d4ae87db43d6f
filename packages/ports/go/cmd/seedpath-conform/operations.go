package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"seedpath"
)

// rootInput has the fields that describe a root generator.
type rootInput struct {
	Scheme     seedpath.Scheme
	GlobalSeed *string `json:"global_seed"`
}

func (input rootInput) generator(record bool) (_ seedpath.Generator, err error) {
	options := seedpath.Options{Scheme: input.Scheme, Disabled: input.GlobalSeed == nil, NoLog: !record}
	if input.GlobalSeed != nil {
		if options.GlobalSeed, err = seedpath.ParseSeed(*input.GlobalSeed); err != nil {
			return nil, err
		}
	}
	return seedpath.NewWithOptions(options)
}

// scopeInput has the fields that describe a generator within a task.
type scopeInput struct {
	rootInput
	Task       text
	Repetition *int64 `json:",string"`
}

func (input scopeInput) scoped() (seedpath.Generator, error) {
	generator, err := input.generator(true)
	if err != nil {
		return nil, err
	}
	generator = generator.ForTask(string(input.Task))
	if input.Repetition != nil {
		generator = generator.ForRepetition(*input.Repetition)
	}
	return generator, nil
}

// deriveSeed gives a decimal string, or nil when seeding is disabled.
func deriveSeed(generator seedpath.Generator, name string, perRepetition bool) (any, error) {
	method := generator.DeriveConstantSeed
	if perRepetition {
		method = generator.DeriveSeed
	}
	seed, err := method(name)
	if errors.Is(err, seedpath.ErrDisabled) {
		return nil, nil
	}
	return strconv.FormatInt(seed, 10), err
}

func derive(scheme seedpath.Scheme, data []byte) (any, error) {
	var input struct {
		scopeInput
		Path text
	}
	if err := json.Unmarshal(data, &input); err != nil {
		return nil, err
	}
	input.Scheme = scheme
	generator, err := input.scoped()
	if err != nil {
		return nil, err
	}
	return deriveSeed(generator, string(input.Path), input.Repetition != nil)
}

func parseSeed(data []byte) (any, error) {
	var input struct{ Text string }
	if err := json.Unmarshal(data, &input); err != nil {
		return nil, err
	}
	return seedpath.ParseSeed(input.Text)
}

type call struct {
	On, Call, As, Task, Name string
	Repetition               int64 `json:",string"`
	PerRepetition            bool  `json:"per_repetition"`
}

func run(data []byte) (any, error) {
	var input struct {
		rootInput
		Calls []call
	}
	if err := json.Unmarshal(data, &input); err != nil {
		return nil, err
	}
	root, err := input.generator(true)
	if err != nil {
		return nil, err
	}
	return playAll(input.Calls, named{"root": root}.play)
}

// named holds the generators of a run by the names that its calls give them.
type named map[string]seedpath.Generator

func (generators named) play(c call) (any, error) {
	generator, ok := generators[c.On]
	if !ok {
		return nil, fmt.Errorf("no generator is named %q", c.On)
	}
	switch c.Call {
	case "for_task":
		generators[c.As] = generator.ForTask(c.Task)
	case "for_repetition":
		generators[c.As] = generator.ForRepetition(c.Repetition)
	case "child":
		generators[c.As] = generator.Child(c.Name)
	case "derive_seed":
		return deriveSeed(generator, c.Name, c.PerRepetition)
	case "seed_log":
		return decimals(generator.SeedLog()), nil
	default:
		return nil, fmt.Errorf("there is no call %q", c.Call)
	}
	return nil, nil
}
