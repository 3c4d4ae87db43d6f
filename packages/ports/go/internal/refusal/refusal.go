// Package refusal makes the errors of the packages that build on seedpath.
package refusal

import (
	"fmt"

	"seedpath"
)

// New gives a [*seedpath.Error] with a formatted message.
func New(code seedpath.Code, format string, args ...any) error {
	return &seedpath.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}
