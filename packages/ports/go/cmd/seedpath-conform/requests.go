package main

import (
	"encoding/json"
	"errors"

	"seedpath"
	"seedpath/llm"
)

// requestInput has the fields of both operations of the request-seeds profile.
type requestInput struct {
	scopeInput
	Name                        text
	Seed, Turn, Sample, Attempt int64 `json:",string"`
	Range                       *struct {
		Min, Max integer
		Reserved []integer
	}
}

func performRequestSeeds(op string, data []byte) (_ any, err error) {
	var input requestInput
	if err := json.Unmarshal(data, &input); err != nil {
		return nil, err
	}
	var seedRange llm.Range
	if r := input.Range; r != nil {
		if seedRange, err = llm.NewRange(r.Min.Int, r.Max.Int, bigs(r.Reserved)...); err != nil {
			return nil, err
		}
	}
	switch op {
	case "fit_seed":
		seed, err := seedRange.Fit(input.Seed)
		return decimal(seed), err
	case "request_seed":
		return input.requestSeed(seedRange)
	}
	return nil, noOperation("request-seeds", op)
}

func (input requestInput) requestSeed(seedRange llm.Range) (any, error) {
	generator, err := input.scoped()
	if err != nil {
		return nil, err
	}
	request := llm.Request{
		Name: string(input.Name), Turn: input.Turn, Sample: input.Sample, Attempt: input.Attempt,
		Constant: input.Repetition == nil, Range: seedRange,
	}
	seed, err := request.Seed(generator)
	if errors.Is(err, seedpath.ErrDisabled) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	path, err := request.Path()
	return object{"path": path, "seed": decimal(seed)}, err
}
