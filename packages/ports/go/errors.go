package seedpath

import (
	"errors"
	"fmt"
)

// Code names the cause of a refusal. Codes are the same in every language.
type Code string

// The codes of generators and of the package selection.
const (
	DuplicateKey      Code = "duplicate-key"
	InvalidGlobalSeed Code = "invalid-global-seed"
	InvalidRepetition Code = "invalid-repetition"
	InvalidScheme     Code = "invalid-scheme"
	InvalidTaskID     Code = "invalid-task-id"
	InvalidText       Code = "invalid-text"
	InvalidWeight     Code = "invalid-weight"
	MissingRepetition Code = "missing-repetition"
	MissingTask       Code = "missing-task"
	TooFewItems       Code = "too-few-items"
)

// The codes of manifests and saved contexts, and of the packages llm and rl.
const (
	InvalidContext     Code = "invalid-context"
	InvalidDerivedSeed Code = "invalid-derived-seed"
	InvalidEpisode     Code = "invalid-episode"
	InvalidInput       Code = "invalid-input"
	InvalidManifest    Code = "invalid-manifest"
	InvalidOptions     Code = "invalid-options"
	InvalidPath        Code = "invalid-path"
	UnsupportedFormat  Code = "unsupported-format"
)

// The codes of the package random.
const (
	CannotSpawn        Code = "cannot-spawn"
	InvalidItems       Code = "invalid-items"
	InvalidRange       Code = "invalid-range"
	InvalidSize        Code = "invalid-size"
	InvalidStreamSeed  Code = "invalid-stream-seed"
	InvalidStreamState Code = "invalid-stream-state"
	InvalidWeights     Code = "invalid-weights"
)

// Error is a refusal. Find it with [errors.As] and match on its Code, since the Message may be reworded.
type Error struct {
	Code    Code
	Message string
}

// Error gives the message and the code.
func (e *Error) Error() string {
	return fmt.Sprintf("seedpath: %s (%s)", e.Message, e.Code)
}

// ErrDisabled is what a [Disabled] generator gives in place of a seed. Like [io.EOF] it is no failure and no
// [Error]: carry on unseeded. It travels as an error so that "no seed" cannot be mistaken for the seed 0.
var ErrDisabled = errors.New("seedpath: seeding is disabled")

func refuse(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}
