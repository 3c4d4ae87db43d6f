// Package anyint lets a function take an integer of any type and size.
package anyint

import (
	"math/big"
	"reflect"
)

// Integer is any integer type.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | *big.Int
}

// Big gives a copy that the caller may keep or change, or nil for a nil *big.Int.
func Big[T Integer](integer T) *big.Int {
	switch value := reflect.ValueOf(integer); {
	case value.CanInt():
		return big.NewInt(value.Int())
	case value.CanUint():
		return new(big.Int).SetUint64(value.Uint())
	case value.IsNil():
		return nil
	}
	return new(big.Int).Set(any(integer).(*big.Int))
}
