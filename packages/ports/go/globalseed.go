package seedpath

import (
	"fmt"
	"regexp"
	"strings"
)

const maxSeedDigits = 4300

var decimalInteger = regexp.MustCompile(`^(0|-?[1-9][0-9]*)$`)

// GlobalSeed is the one number that reproduces an experiment: an integer of up to 4300 digits, possibly negative.
// Make one with [IntSeed] or [ParseSeed], and compare two with ==.
//
// The zero value is not the seed 0. [New] refuses it, so that a field nobody set cannot seed a run.
type GlobalSeed struct {
	decimal string
}

// IntSeed gives the global seed of an ordinary integer. For a big.Int, pass its String to [ParseSeed].
func IntSeed[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64](n T) GlobalSeed {
	return GlobalSeed{fmt.Sprintf("%d", n)}
}

// ParseSeed reads a global seed from a flag or an environment variable. It accepts only the integer's one plain
// decimal spelling, and refuses "", " 1", "+1", "-0", "007" and "1e3" with [InvalidGlobalSeed].
func ParseSeed(text string) (GlobalSeed, error) {
	if len(strings.TrimPrefix(text, "-")) > maxSeedDigits || !decimalInteger.MatchString(text) {
		return GlobalSeed{}, refuse(InvalidGlobalSeed,
			"the global seed %.40q is not a plain decimal integer of up to %d digits; write it like 42 or -7",
			text, maxSeedDigits)
	}
	return GlobalSeed{text}, nil
}

// String gives the seed in decimal, or "" for the zero value.
func (s GlobalSeed) String() string {
	return s.decimal
}

// MarshalText writes the seed in decimal. In JSON that is a string, which no reader rounds.
func (s GlobalSeed) MarshalText() ([]byte, error) {
	return []byte(s.decimal), nil
}

// UnmarshalText reads the seed as [ParseSeed] does, for flag.TextVar and encoding/json.
func (s *GlobalSeed) UnmarshalText(text []byte) error {
	parsed, err := ParseSeed(string(text))
	if err == nil {
		*s = parsed
	}
	return err
}
