package selection

import (
	"math"
	"unicode/utf8"

	"seedpath"
	"seedpath/internal/refusal"
)

func checkSeedAndName(seed seedpath.GlobalSeed, name string) error {
	if seed == (seedpath.GlobalSeed{}) {
		return refusal.New(seedpath.InvalidGlobalSeed, "the seed was never set; make one with IntSeed or ParseSeed")
	}
	return checkText("name", name)
}

func checkKeyed(seed seedpath.GlobalSeed, name, key string) error {
	if err := checkSeedAndName(seed, name); err != nil {
		return err
	}
	return checkText("key", key)
}

func checkText(role, text string) error {
	if utf8.ValidString(text) {
		return nil
	}
	return refusal.New(seedpath.InvalidText, "the %s %.80q is not UTF-8; decode it from its encoding first", role, text)
}

func checkWeight(owner string, weight float64) error {
	if weight >= 0 && weight <= math.MaxFloat64 {
		return nil
	}
	return refusal.New(seedpath.InvalidWeight, "the weight of %.80q is %v; use a finite number from 0 up", owner, weight)
}

type keySet map[string]struct{}

func (s keySet) add(key string) error {
	if _, seen := s[key]; seen {
		return refusal.New(seedpath.DuplicateKey, "two items have the key %.80q; give each its own, or drop the repeats", key)
	}
	s[key] = struct{}{}
	return nil
}
