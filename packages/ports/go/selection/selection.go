// Package selection takes subsets, orders, picks and splits by key. Each item gets a rank from its own key, so the
// order of the input plays no part, and adding or removing one item never moves another.
//
// Items come as a function of the shape of iter.Seq, which is read once. Pass an iter.Seq as it is, and a slice through
// [Slice]. Every error is a [*seedpath.Error].
package selection

import (
	"slices"

	"seedpath"
	"seedpath/internal/refusal"
)

// Options says how items are ranked.
type Options[T any] struct {
	// Seed is required.
	Seed seedpath.GlobalSeed
	// Name tells apart the selections of one seed: those with different names are independent.
	Name string
	// Key gives the text that identifies an item. It may be nil when the items are strings, or integers, which stand
	// for their decimal text. Other items are then refused with [seedpath.InvalidTaskID].
	Key func(T) string
	// Weight, unless it is nil, makes an item come first with a probability in proportion to its weight. An item of
	// weight 0 is left out. A negative, infinite or NaN weight is refused with [seedpath.InvalidWeight].
	Weight func(T) float64
}

// Slice gives the items of a slice in turn, as slices.Values does from Go 1.23.
func Slice[T any](items []T) func(yield func(T) bool) {
	return func(yield func(T) bool) {
		for _, item := range items {
			if !yield(item) {
				return
			}
		}
	}
}

// Order gives the items shuffled, in a new slice. Two items with one key are refused with [seedpath.DuplicateKey],
// whatever their weights.
func Order[T any](items func(yield func(T) bool), options Options[T]) ([]T, error) {
	var entries []entry[T]
	err := options.rankEach(items, keySet{}, func(next entry[T]) { entries = append(entries, next) })
	if err != nil {
		return nil, err
	}
	slices.SortFunc(entries, entry[T].compare)
	return itemsOf(entries), nil
}

// Sample gives the first k items of the [Order], so a larger sample starts with a smaller one. A k that is negative or
// above the number of items is refused with [seedpath.TooFewItems].
//
// It holds only the first k + 1 items, so the input may be larger than memory. For that reason it refuses two items
// with one key, with [seedpath.DuplicateKey], only when both are among those k + 1.
func Sample[T any](items func(yield func(T) bool), k int, options Options[T]) ([]T, error) {
	if k < 0 {
		return nil, refusal.New(seedpath.TooFewItems, "there is no sample of %d items; ask for 0 or more", k)
	}
	var first shortlist[T]
	if err := options.rankEach(items, nil, func(next entry[T]) { first.offer(next, k) }); err != nil {
		return nil, err
	}
	slices.SortFunc(first, entry[T].compare)
	seen := make(keySet, len(first))
	for _, kept := range first {
		if err := seen.add(kept.key); err != nil {
			return nil, err
		}
	}
	if len(first) < k {
		return nil, refusal.New(seedpath.TooFewItems,
			"a sample of %d was asked for, but the items with a weight above 0 number %d; ask for fewer", k, len(first))
	}
	return itemsOf(first[:k]), nil
}

// Pick gives the first item of the [Order], or refuses with [seedpath.TooFewItems] when there is none. Like Order it
// refuses any two items with one key, and so it holds every key.
func Pick[T any](items func(yield func(T) bool), options Options[T]) (T, error) {
	var first leader[T]
	var none T
	if err := options.rankEach(items, keySet{}, first.offer); err != nil {
		return none, err
	}
	if !first.found {
		return none, refusal.New(seedpath.TooFewItems, "there is nothing to pick; pass an item with a weight above 0")
	}
	return first.item, nil
}

// Unit gives a key's rank as a number from 0 up to but not including 1. Keep the keys below 0.1 to take about a tenth
// of them, without seeing the others. Write an integer key in decimal, as strconv.Itoa does.
func Unit(seed seedpath.GlobalSeed, name, key string) (float64, error) {
	if err := checkKeyed(seed, name, key); err != nil {
		return 0, err
	}
	return float64(rank(seed, key, name)) / (1 << 53), nil
}

// Assign gives the name of a key's group, with a probability in proportion to the group's weight. Adding a group moves
// keys only into that group. Weights are checked as [Options] says, and at least one must be above 0, or the call is
// refused with [seedpath.TooFewItems].
func Assign(seed seedpath.GlobalSeed, name, key string, groups map[string]float64) (string, error) {
	if err := checkKeyed(seed, name, key); err != nil {
		return "", err
	}
	// The names are sorted so that the same bad group is reported in every run.
	names := make([]string, 0, len(groups))
	for group := range groups {
		names = append(names, group)
	}
	slices.Sort(names)

	var first leader[string]
	for _, group := range names {
		weight := groups[group]
		if err := checkText("group", group); err != nil {
			return "", err
		}
		if err := checkWeight(group, weight); err != nil {
			return "", err
		}
		if weight > 0 {
			first.offer(entry[string]{item: group, key: group, rank: rank(seed, key, name, "/", group)}.weighted(weight))
		}
	}
	if !first.found {
		return "", refusal.New(seedpath.TooFewItems, "there is no group to assign to; pass one with a weight above 0")
	}
	return first.item, nil
}
