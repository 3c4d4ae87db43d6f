package seedpath

import (
	"errors"
	"fmt"
)

// Code names the cause of a refusal. Codes are the same in every language.
type Code string

// The codes of this module's refusals.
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
