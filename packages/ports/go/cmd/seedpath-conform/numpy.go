package main

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/big"
	"strings"

	"seedpath/random"
)

type position struct {
	State     integer `json:"state"`
	Inc       integer `json:"inc"`
	HasUint32 uint32  `json:"has_uint32,string"`
	Uinteger  uint32  `json:"uinteger,string"`
}

// numpyInput has the fields of both operations of the numpy profile.
type numpyInput struct {
	Seed     oneOrList[integer]
	SpawnKey []integer `json:"spawn_key"`
	State    *position
	Count    count
	Type     string
	Calls    []streamCall
}

func performNumpy(op string, data []byte) (any, error) {
	var input numpyInput
	if err := json.Unmarshal(data, &input); err != nil {
		return nil, err
	}
	switch op {
	case "generate_state":
		return input.generateState()
	case "run":
		return input.run()
	}
	return nil, noOperation("numpy", op)
}

func (input numpyInput) sequence() (*random.SeedSequence, error) {
	if input.Seed.one != nil {
		return random.NewSeedSequence(input.Seed.one.Int, bigs(input.SpawnKey)...)
	}
	return random.NewSeedSequenceFromList(bigs(input.Seed.list), bigs(input.SpawnKey)...)
}

func bigs(integers []integer) []*big.Int {
	return mapped(integers, func(n integer) *big.Int { return n.Int })
}

func (input numpyInput) generateState() (any, error) {
	sequence, err := input.sequence()
	if err != nil {
		return nil, err
	}
	if input.Type == "uint64" {
		words, err := sequence.Uint64s(int(input.Count))
		return mapped(words, decimal), err
	}
	words, err := sequence.Uint32s(int(input.Count))
	return mapped(words, decimal), err
}

func (input numpyInput) generator() (*random.Generator, error) {
	if p := input.State; p != nil {
		return random.FromPosition(
			random.Position{State: p.State.Int, Inc: p.Inc.Int, HasUint32: p.HasUint32 == 1, Uinteger: p.Uinteger})
	}
	sequence, err := input.sequence()
	if err != nil {
		return nil, err
	}
	return random.FromSeedSequence(sequence), nil
}

func (input numpyInput) run() (any, error) {
	generator, err := input.generator()
	if err != nil {
		return nil, err
	}
	s := stream{generator}
	return playAll(input.Calls, func(c streamCall) (any, error) {
		result, err := s.repeat(c)
		if err != nil || !c.Digest {
			return result, err
		}
		digest := sha256.Sum256([]byte(strings.Join(flatten(nil, result), ",")))
		return hex.EncodeToString(digest[:]), nil
	})
}

func (s *stream) repeat(c streamCall) (result any, err error) {
	if c.Times == nil {
		return s.play(c)
	}
	results := make([]any, *c.Times)
	for index := range results {
		if results[index], err = s.play(c); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func flatten(texts []string, result any) []string {
	list, isList := result.([]any)
	if !isList {
		return append(texts, fmt.Sprint(result))
	}
	for _, item := range list {
		texts = flatten(texts, item)
	}
	return texts
}
