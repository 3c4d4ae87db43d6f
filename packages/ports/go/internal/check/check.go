// Package check holds what the tests of several packages share.
package check

import (
	"errors"
	"testing"

	"seedpath"
)

// Must gives the value of a call that is not expected to fail.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// ErrorOf gives the error of a call that also has a value.
func ErrorOf[T any](_ T, err error) error { return err }

// Refused fails the test unless err is a refusal with that code.
func Refused(t *testing.T, what string, err error, code seedpath.Code) {
	t.Helper()
	var refusal *seedpath.Error
	if !errors.As(err, &refusal) || refusal.Code != code {
		t.Errorf("%s gave the error %v, want the code %s", what, err, code)
	}
}
