package seedpath

// This file holds what saved contexts and the lines of a manifest share. The rules are in spec/rules/manifest.md.

import (
	"strconv"

	"seedpath/internal/stored"
)

// ownScope gives the scope behind a generator that is to be stored. code is the refusal of any other generator.
func ownScope(generator Generator, code Code) (*scope, error) {
	if _, forgets := generator.(disabled); forgets {
		return nil, refuse(code, "Disabled() keeps no task, so it cannot be stored; use NewWithOptions with Disabled")
	}
	s, ok := generator.(*scope)
	if !ok {
		return nil, refuse(code, "a generator of type %T cannot be stored, since only its own code knows its seeds", generator)
	}
	return s, s.refusal
}

// appendStoredHead opens an object and writes the five members that both formats start with.
func (s *scope) appendStoredHead(data []byte, repetition int64) []byte {
	data = stored.AppendText(append(data, `{"format":1,"scheme":`...), string(s.scheme))

	data = append(data, `,"global_seed":`...)
	if small, err := strconv.ParseInt(s.global.decimal, 10, 64); s.isDisabled() {
		data = append(data, "null"...)
	} else if err == nil && -stored.MaxInteger <= small && small <= stored.MaxInteger {
		data = append(data, s.global.decimal...)
	} else {
		data = stored.AppendText(data, s.global.decimal)
	}

	data = append(data, `,"task_id":`...)
	if s.hasTask() {
		data = stored.AppendText(data, s.task)
	} else {
		data = append(data, "null"...)
	}

	data = append(data, `,"rep_index":`...)
	if repetition == NoRepetition {
		return append(data, "null"...)
	}
	return strconv.AppendInt(data, repetition, 10)
}

// storedCode gives the code of the faults that have the same one in both formats, and otherwise the given code.
func storedCode(fault *stored.Fault, otherwise Code) Code {
	switch {
	case fault.Key == "format":
		return UnsupportedFormat
	case fault.Cause == stored.MalformedText:
		return InvalidText
	}
	return otherwise
}

func takeScheme(object *stored.Object) Scheme {
	const must = `"classic", "wide" or "custom"`
	scheme := stored.Take[Scheme](object, "scheme", must)
	object.Expect(scheme == Classic || scheme == Wide || scheme == Custom, "scheme", must)
	return scheme
}

func takeGlobalSeed(object *stored.Object) GlobalSeed {
	const must = "null, or a plain decimal integer of up to 4300 digits"
	var text string
	if object.StartsWith("global_seed", '"') {
		text = stored.Take[string](object, "global_seed", must)
	} else {
		text = object.Decimal("global_seed", must)
	}
	global, err := ParseSeed(text)
	object.Expect(err == nil, "global_seed", must)
	return global
}

func takeRepetition(object *stored.Object) int64 {
	if object.TakeNull("rep_index") {
		return NoRepetition
	}
	return object.Count("rep_index", maxRepetition)
}
