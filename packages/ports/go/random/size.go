package random

import (
	"math"

	"seedpath"
	"seedpath/internal/refusal"
)

// maxSize limits the lists that this package allocates. Where an int has 32 bits, it is what the address space allows.
const maxSize = min(math.MaxInt32, math.MaxInt/8)

func checkSize(size int) error {
	if size < 0 || size > maxSize {
		return refusal.New(seedpath.InvalidSize, "the count is %d; ask for a number from 0 to %d", size, maxSize)
	}
	return nil
}

// allocate makes the list that a call with a size gives.
func allocate[T any](size int) ([]T, error) {
	if err := checkSize(size); err != nil {
		return nil, err
	}
	return make([]T, size), nil
}
