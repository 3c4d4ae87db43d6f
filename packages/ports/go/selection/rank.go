package selection

import (
	"cmp"
	"reflect"
	"strconv"

	"seedpath"
	"seedpath/internal/cost"
	"seedpath/internal/refusal"
	"seedpath/internal/wide"
)

// rank gives the constant wide seed with key as the task. It uses no generator, which would log every seed.
func rank(seed seedpath.GlobalSeed, key string, path ...string) int64 {
	// A usual message fits this buffer and stays on the stack. A longer one moves to the heap.
	message := wide.AppendNetstring(make([]byte, 0, 192), seed.String())
	message = wide.AppendNetstring(message, key)
	message = wide.AppendNetstring(message, "")
	return wide.Seed(wide.AppendNetstring(message, path...))
}

// entry is an item and what decides its place in the order.
type entry[T any] struct {
	item     T
	key      string
	rank     int64
	quotient float64 // the cost over the weight, or 0 without weights
}

func (e entry[T]) weighted(weight float64) entry[T] {
	e.quotient = cost.Of(e.rank) / weight
	return e
}

func (e entry[T]) compare(other entry[T]) int {
	if e.quotient != other.quotient {
		return cmp.Compare(e.quotient, other.quotient)
	}
	if e.rank != other.rank {
		return cmp.Compare(e.rank, other.rank)
	}
	return cmp.Compare(e.key, other.key)
}

func itemsOf[T any](entries []entry[T]) []T {
	items := make([]T, len(entries))
	for index := range entries {
		items[index] = entries[index].item
	}
	return items
}

// rankEach checks every item and offers those that have a place in the order. It refuses a repeated key unless seen is
// nil, and stops reading at the first refusal.
func (o Options[T]) rankEach(items func(yield func(T) bool), seen keySet, offer func(entry[T])) error {
	err := checkSeedAndName(o.Seed, o.Name)
	if err != nil {
		return err
	}
	items(func(item T) bool {
		// A sequence that goes on after it was told to stop must not wipe out the refusal.
		if err == nil {
			err = o.rankOne(item, seen, offer)
		}
		return err == nil
	})
	return err
}

func (o Options[T]) rankOne(item T, seen keySet, offer func(entry[T])) error {
	key, err := o.keyOf(item)
	if err != nil {
		return err
	}
	if err := checkText("key", key); err != nil {
		return err
	}
	if seen != nil {
		if err := seen.add(key); err != nil {
			return err
		}
	}
	next := entry[T]{item: item, key: key, rank: rank(o.Seed, key, o.Name)}
	if o.Weight == nil {
		offer(next)
		return nil
	}
	weight := o.Weight(item)
	if err := checkWeight(key, weight); err != nil {
		return err
	}
	if weight > 0 {
		offer(next.weighted(weight))
	}
	return nil
}

func (o Options[T]) keyOf(item T) (string, error) {
	if o.Key != nil {
		return o.Key(item), nil
	}
	// Going by the kind lets in named types, and keeps their String methods from changing a key.
	switch value := reflect.ValueOf(item); {
	case value.Kind() == reflect.String:
		return value.String(), nil
	case value.CanInt():
		return strconv.FormatInt(value.Int(), 10), nil
	case value.CanUint():
		return strconv.FormatUint(value.Uint(), 10), nil
	}
	return "", refusal.New(seedpath.InvalidTaskID, "an item of type %T is neither a string nor an integer; set Options.Key", item)
}
