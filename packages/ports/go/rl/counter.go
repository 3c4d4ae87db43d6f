package rl

import (
	"errors"
	"strconv"

	"seedpath"
	"seedpath/internal/derived"
	"seedpath/internal/refusal"
)

// Options says how an environment's name gives its root seed.
type Options struct {
	// Constant gives every repetition of the task the same episodes, as evaluation usually wants.
	Constant bool
}

// Counter counts the episodes of one named environment. It is not safe for concurrent use: give each goroutine a
// member of [NewVector].
type Counter struct {
	rootSeed int64
	seeded   bool
	disabled bool // A Counter that is neither seeded nor disabled is the zero value.
	next     int64
}

// NewCounter derives the one seed of name, which is all that the generator logs however many episodes follow.
// A disabled generator is no error: its episodes are counted, and have no seeds.
func NewCounter(generator seedpath.Generator, name string, options Options) (*Counter, error) {
	rootSeed, err := derived.Seed(generator, name, options.Constant)
	if errors.Is(err, seedpath.ErrDisabled) {
		return &Counter{disabled: true}, nil
	}
	if err != nil {
		return nil, err
	}
	return &Counter{rootSeed: rootSeed, seeded: true}, nil
}

// NewVector gives the counters of a vector environment's members, which are named name/0, name/1 and so on. A member's
// episodes do not depend on how many members there are. A negative number is refused with [seedpath.InvalidOptions].
func NewVector(generator seedpath.Generator, name string, members int, options Options) ([]*Counter, error) {
	if members < 0 {
		return nil, refusal.New(seedpath.InvalidOptions, "a vector cannot have %d members; ask for 0 or more", members)
	}
	counters := make([]*Counter, members)
	for index := range counters {
		counter, err := NewCounter(generator, name+"/"+strconv.Itoa(index), options)
		if err != nil {
			return nil, err
		}
		counters[index] = counter
	}
	return counters, nil
}

// Next starts the next episode, at first episode 0. If your reset then fails, try it again with the same [Episode].
func (c *Counter) Next() (Episode, error) {
	return c.Start(c.next)
}

// Start starts the episode with that index, and [Counter.Next] goes on from there. An index that is not from 0 to
// 2^53 - 1 is refused with [seedpath.InvalidEpisode], and the counter then stays as it was.
func (c *Counter) Start(index int64) (episode Episode, err error) {
	switch {
	case c.seeded:
		episode, err = EpisodeAt(c.rootSeed, index)
	case c.disabled:
		episode, err = Episode{index: index}, checkIndex(index)
	default:
		err = refusal.New(seedpath.InvalidOptions, "the counter has no name or seed; make one with rl.NewCounter")
	}
	if err != nil {
		return Episode{}, err
	}
	c.next = index + 1
	return episode, nil
}

// NextIndex gives the index that [Counter.Next] will start. Keep it in a checkpoint, and resume with [Counter.Start].
func (c *Counter) NextIndex() int64 {
	return c.next
}
