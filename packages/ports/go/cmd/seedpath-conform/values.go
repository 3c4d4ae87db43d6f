package main

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
)

// text is a JSON string, or {"bytes": hex} for one that is not UTF-8.
type text string

func (t *text) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(t))
	}
	var tagged struct{ Bytes *string }
	if err := json.Unmarshal(data, &tagged); err != nil || tagged.Bytes == nil {
		return fmt.Errorf("%s is not a text", data)
	}
	bytes, err := hex.DecodeString(*tagged.Bytes)
	*t = text(bytes)
	return err
}

// float is written as its binary64 bits in hex.
type float float64

func (f float) String() string {
	return fmt.Sprintf("%016x", math.Float64bits(float64(f)))
}

func (f float) MarshalText() ([]byte, error) {
	return []byte(f.String()), nil
}

func (f *float) UnmarshalText(digits []byte) error {
	bits, err := strconv.ParseUint(string(digits), 16, 64)
	*f = float(math.Float64frombits(bits))
	return err
}

// integer is a decimal string of any size. A big.Int alone would be a JSON number.
type integer struct{ Int *big.Int }

func (n integer) MarshalText() ([]byte, error) {
	return n.Int.MarshalText()
}

func (n *integer) UnmarshalText(digits []byte) error {
	n.Int = new(big.Int)
	return n.Int.UnmarshalText(digits)
}

// count is a decimal string for an argument of the type int. Where an int has 32 bits, a number beyond them becomes the
// nearest int, which is as much too large or too small for any list.
type count int

func (c *count) UnmarshalText(digits []byte) error {
	n, err := strconv.ParseInt(string(digits), 10, 0)
	*c = count(n)
	if errors.Is(err, strconv.ErrRange) {
		return nil
	}
	return err
}

// oneOrList is a field that holds either a value or a list of them.
type oneOrList[T any] struct {
	one  *T
	list []T
}

func (o *oneOrList[T]) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, &o.list)
	}
	return json.Unmarshal(data, &o.one)
}

func decimal[T int | int64 | uint32 | uint64](n T) any {
	return fmt.Sprint(n)
}

func decimals(integers map[string]int64) object {
	texts := object{}
	for key, n := range integers {
		texts[key] = decimal(n)
	}
	return texts
}

func asAny[T any](value T) any {
	return value
}

// mapped never gives nil, which JSON would write as null.
func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for index, item := range items {
		converted[index] = convert(item)
	}
	return converted
}
