package main

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"seedpath"
)

// text is a JSON string, or {"bytes": hex} for one that is not UTF-8.
type text string

func (t *text) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(t))
	}
	var tagged struct{ Bytes *string }
	if err := json.Unmarshal(data, &tagged); err != nil || tagged.Bytes == nil {
		return fmt.Errorf("%s is not a text", data)
	}
	bytes, err := hex.DecodeString(*tagged.Bytes)
	*t = text(bytes)
	return err
}

func newRoot(globalSeed *string, scheme seedpath.Scheme) (seedpath.Generator, error) {
	if globalSeed == nil {
		return seedpath.Disabled(), nil
	}
	global, err := seedpath.ParseSeed(*globalSeed)
	if err != nil {
		return nil, err
	}
	return seedpath.New(global, scheme)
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
		GlobalSeed string `json:"global_seed"`
		Task, Path text
		Repetition *int64 `json:",string"`
	}
	if err := json.Unmarshal(data, &input); err != nil {
		return nil, err
	}
	generator, err := newRoot(&input.GlobalSeed, scheme)
	if err != nil {
		return nil, err
	}
	generator = generator.ForTask(string(input.Task))
	if input.Repetition != nil {
		generator = generator.ForRepetition(*input.Repetition)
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
		Scheme     seedpath.Scheme
		GlobalSeed *string `json:"global_seed"`
		Calls      []call
	}
	if err := json.Unmarshal(data, &input); err != nil {
		return nil, err
	}
	root, err := newRoot(input.GlobalSeed, input.Scheme)
	if err != nil {
		return nil, err
	}
	generators := map[string]seedpath.Generator{"root": root}
	results := make([]any, len(input.Calls))
	for index, next := range input.Calls {
		results[index], err = play(generators, next)
		if refusal, ok := asRefusal(err); ok {
			results[index] = refusal
		} else if err != nil {
			return nil, err
		}
	}
	return results, nil
}

func play(generators map[string]seedpath.Generator, c call) (any, error) {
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
		seeds := object{}
		for path, seed := range generator.SeedLog() {
			seeds[path] = strconv.FormatInt(seed, 10)
		}
		return seeds, nil
	default:
		return nil, fmt.Errorf("there is no call %q", c.Call)
	}
	return nil, nil
}
