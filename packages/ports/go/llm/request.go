// Package llm gives each request to a language model a seed from its name. It sends nothing: put the seed in the
// request of whichever client you use. The rules are requests-1 to requests-3.
package llm

import (
	"strconv"

	"seedpath"
	"seedpath/internal/derived"
	"seedpath/internal/refusal"
)

const maxNumber int64 = 1<<53 - 1

// Request names one request to a model. A transport retry is the same request, and keeps its seed.
type Request struct {
	// Name is the component that asks, such as "agents/solver".
	Name string
	// Turn counts the model's earlier replies in the conversation. Sample tells apart several replies to one prompt.
	// Attempt counts the times that a reply was rejected and asked for again. Each is from 0 to 2^53 - 1.
	Turn, Sample, Attempt int64
	// Constant asks for a seed that all repetitions of the task share.
	Constant bool
	// Range holds the seeds that the endpoint takes. The zero value is 0 to 2^31 - 1.
	Range Range
}

// Path gives the name that the request's seed is derived from, such as "agents/solver/turn/2/attempt/1". A number that
// is out of range is refused with [seedpath.InvalidOptions].
func (r Request) Path() (string, error) {
	path := r.Name
	for _, part := range []struct {
		label  string
		number int64
	}{{"turn", r.Turn}, {"sample", r.Sample}, {"attempt", r.Attempt}} {
		if part.number < 0 || part.number > maxNumber {
			return "", refusal.New(seedpath.InvalidOptions, "the %s is %d; count from 0 up to 2^53 - 1", part.label, part.number)
		}
		if part.number > 0 {
			path += "/" + part.label + "/" + strconv.FormatInt(part.number, 10)
		}
	}
	return path, nil
}

// Seed derives the seed of the request's path and fits it to the request's range. The generator logs the seed as it
// was derived, before fitting.
//
// The error is a [*seedpath.Error], or [seedpath.ErrDisabled], in which case send the request without a seed.
func (r Request) Seed(generator seedpath.Generator) (int64, error) {
	path, err := r.Path()
	if err != nil {
		return 0, err
	}
	seed, err := derived.Seed(generator, path, r.Constant)
	if err != nil {
		return 0, err
	}
	return r.Range.Fit(seed)
}
