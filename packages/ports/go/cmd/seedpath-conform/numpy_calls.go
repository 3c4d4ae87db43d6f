package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"

	"seedpath/random"
)

const normalTailStart = 3.654152885361009

// streamCall has the fields of all the calls of the numpy profile's run.
type streamCall struct {
	Call                string
	Times, Size, Follow *count
	Count               count
	Digest, Endpoint    bool
	Steps               integer
	Low, High           *string // decimal for integers, and bits in hex for uniform
	Loc, Scale          *string
	Population          oneOrList[string]
	Replace, Shuffle    *bool
	P                   []float
}

// stream holds the generator that a run goes on with.
type stream struct{ *random.Generator }

func (s *stream) play(c streamCall) (any, error) {
	switch c.Call {
	case "raw":
		return decimal(s.Uint64()), nil
	case "state":
		p := s.BitGenerator().Position()
		result := position{State: integer{p.State}, Inc: integer{p.Inc}, Uinteger: p.Uinteger}
		if p.HasUint32 {
			result.HasUint32 = 1
		}
		return result, nil
	case "clone":
		original := s.Generator
		s.Generator = original.Clone()
		return decimal(original.Uint64()), nil
	case "restore":
		saved, err := json.Marshal(s.Generator)
		if err != nil {
			return nil, err
		}
		s.Generator = new(random.Generator)
		return nil, json.Unmarshal(saved, s.Generator)
	case "advance":
		s.BitGenerator().Advance(c.Steps.Int)
		return nil, nil
	case "spawn":
		children, err := s.Spawn(int(c.Count))
		if err == nil && c.Follow != nil {
			s.Generator = children[*c.Follow]
		}
		return mapped(children, func(child *random.Generator) any { return decimal(child.Uint64()) }), err
	case "random":
		return sized(c.Size, func() (float64, error) { return s.Float64(), nil }, s.Float64s, floatText)
	case "fill_random":
		return filled(c.Size, s.FillFloat64, floatText)
	case "fill_normal":
		return filled(c.Size, s.FillNormFloat64, coarsened)
	case "uniform":
		return s.uniform(c)
	case "normal":
		return s.normal(c)
	case "integers":
		return s.integers(c)
	case "shuffle", "permutation":
		return s.shuffle(c)
	case "choice":
		return s.choice(c)
	}
	return nil, fmt.Errorf("there is no call %q", c.Call)
}

// sized gives one draw for a call without a size, and otherwise a list.
func sized[T any](size *count, one func() (T, error), many func(int) ([]T, error), write func(T) any) (any, error) {
	if size == nil {
		value, err := one()
		return write(value), err
	}
	values, err := many(int(*size))
	return mapped(values, write), err
}

// only makes a single draw out of a function that takes a size.
func only[T any](many func(int) ([]T, error)) func() (T, error) {
	return func() (value T, err error) {
		values, err := many(1)
		if err != nil {
			return value, err
		}
		return values[0], nil
	}
}

func filled(size *count, fill func([]float64), write func(float64) any) (any, error) {
	if size == nil || *size < 0 {
		return nil, errors.New("a fill needs the length of a slice as its size")
	}
	values := make([]float64, *size)
	fill(values)
	return mapped(values, write), nil
}

func floatText(value float64) any {
	return float(value)
}

// floatPair reads two arguments whose defaults are 0 and 1.
func floatPair(first, second *string) (float64, float64, error) {
	pair := [2]float{0, 1}
	for index, digits := range []*string{first, second} {
		if digits != nil {
			if err := pair[index].UnmarshalText([]byte(*digits)); err != nil {
				return 0, 0, err
			}
		}
	}
	return float64(pair[0]), float64(pair[1]), nil
}

func (s *stream) uniform(c streamCall) (any, error) {
	low, high, err := floatPair(c.Low, c.High)
	if err != nil {
		return nil, err
	}
	one := func() (float64, error) { return s.Uniform(low, high) }
	return sized(c.Size, one, func(size int) ([]float64, error) { return s.Uniforms(low, high, size) }, floatText)
}

func (s *stream) normal(c streamCall) (any, error) {
	loc, scale, err := floatPair(c.Loc, c.Scale)
	if err != nil {
		return nil, err
	}
	many := func(size int) ([]float64, error) { return s.Normals(loc, scale, size) }
	if c.Loc != nil || c.Scale != nil {
		return sized(c.Size, func() (float64, error) { return s.Normal(loc, scale) }, many, floatText)
	}
	return sized(c.Size, func() (float64, error) { return s.NormFloat64(), nil }, many, coarsened)
}

func coarsened(value float64) any {
	if math.Abs(value) > normalTailStart {
		return float(float32(value))
	}
	return float(value)
}

func (s *stream) integers(c streamCall) (any, error) {
	bounds := []*big.Int{new(big.Int)}
	for _, digits := range []*string{c.Low, c.High} {
		if digits != nil {
			var bound integer
			if err := bound.UnmarshalText([]byte(*digits)); err != nil {
				return nil, err
			}
			bounds = append(bounds, bound.Int)
		}
	}
	low, high := bounds[len(bounds)-2], bounds[len(bounds)-1]
	ofInt64, ofAnySize := s.Int64, random.Integers[*big.Int]
	if c.Endpoint {
		ofInt64, ofAnySize = s.Int64Inclusive, random.IntegersInclusive[*big.Int]
	}
	many := func(size int) ([]int64, error) { return ofAnySize(s.Generator, low, high, size) }
	if !low.IsInt64() || !high.IsInt64() {
		return sized(c.Size, only(many), many, decimal)
	}
	return sized(c.Size, func() (int64, error) { return ofInt64(low.Int64(), high.Int64()) }, many, decimal)
}

func (s *stream) shuffle(c streamCall) (any, error) {
	items := mapped(c.Population.list, asAny)
	if c.Population.one != nil {
		n, err := strconv.Atoi(*c.Population.one)
		if err != nil {
			return nil, err
		}
		for index := range n {
			items = append(items, decimal(index))
		}
	}
	if c.Call == "permutation" {
		return random.Permutation(s.Generator, items), nil
	}
	random.Shuffle(s.Generator, items)
	return items, nil
}

func (s *stream) choice(c streamCall) (any, error) {
	options := random.ChoiceOptions{
		WithoutReplacement: c.Replace != nil && !*c.Replace,
		NoShuffle:          c.Shuffle != nil && !*c.Shuffle,
	}
	if c.P != nil {
		options.P = mapped(c.P, func(p float) float64 { return float64(p) })
	}
	if c.Population.one == nil {
		items := mapped(c.Population.list, asAny)
		if c.Size == nil {
			return random.Choice(s.Generator, items, options)
		}
		return random.Choices(s.Generator, items, int(*c.Size), options)
	}

	n, err := strconv.ParseInt(*c.Population.one, 10, 64)
	if err != nil {
		return nil, err
	}
	many := func(size int) ([]int64, error) { return s.ChoiceIndexes(n, size, options) }
	return sized(c.Size, only(many), many, decimal)
}
