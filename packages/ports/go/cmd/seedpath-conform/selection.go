package main

import (
	"encoding/json"

	"seedpath"
	"seedpath/internal/cost"
	"seedpath/selection"
)

// selectInput has the fields of all the operations of the select profile.
type selectInput struct {
	Seed                seedpath.GlobalSeed
	Name, Key           text
	Keys, Groups, Texts []text
	Weights             []float
	K                   count
	Rank                int64 `json:",string"`
}

func performSelect(op string, data []byte) (any, error) {
	var input selectInput
	if err := json.Unmarshal(data, &input); err != nil {
		return nil, err
	}
	switch op {
	case "unit":
		unit, err := selection.Unit(input.Seed, string(input.Name), string(input.Key))
		return float(unit), err
	case "order":
		return input.keysAt(selection.Order(input.indexes, input.options()))
	case "sample":
		return input.keysAt(selection.Sample(input.indexes, int(input.K), input.options()))
	case "pick":
		index, err := selection.Pick(input.indexes, input.options())
		if err != nil {
			return nil, err
		}
		return input.Keys[index], nil
	case "assign":
		groups := map[string]float64{}
		for index, group := range input.Groups {
			groups[string(group)] = float64(input.Weights[index])
		}
		return selection.Assign(input.Seed, string(input.Name), string(input.Key), groups)
	case "content_id":
		texts := make([]string, len(input.Texts))
		for index, next := range input.Texts {
			texts[index] = string(next)
		}
		return seedpath.ContentID(texts...)
	case "cost":
		return float(cost.Of(input.Rank)), nil
	}
	return nil, noOperation("select", op)
}

// indexes stands in for the items, because two items with one key may have different weights.
func (input selectInput) indexes(yield func(int) bool) {
	for index := range input.Keys {
		if !yield(index) {
			return
		}
	}
}

func (input selectInput) options() selection.Options[int] {
	options := selection.Options[int]{Seed: input.Seed, Name: string(input.Name)}
	options.Key = func(index int) string { return string(input.Keys[index]) }
	if input.Weights != nil {
		options.Weight = func(index int) float64 { return float64(input.Weights[index]) }
	}
	return options
}

func (input selectInput) keysAt(indexes []int, err error) ([]text, error) {
	keys := make([]text, len(indexes))
	for place, index := range indexes {
		keys[place] = input.Keys[index]
	}
	return keys, err
}
