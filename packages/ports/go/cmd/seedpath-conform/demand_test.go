package main

import (
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// demand holds the fields of a case that say which answers pass.
type demand struct {
	Expected, Also any
	Tolerance      []tolerance
}

type tolerance struct {
	Result             int
	Relative, Absolute float64
}

func (d demand) isMetBy(got any) bool {
	if reflect.DeepEqual(got, d.Expected) || d.Also != nil && reflect.DeepEqual(got, d.Also) {
		return true
	}
	wanted, given := resultsOf(d.Expected), slices.Clone(resultsOf(got))
	if len(d.Tolerance) == 0 || len(given) != len(wanted) {
		return false
	}
	for _, each := range d.Tolerance {
		if each.admits(wanted[each.Result], given[each.Result]) {
			given[each.Result] = wanted[each.Result]
		}
	}
	return reflect.DeepEqual(given, wanted)
}

func resultsOf(answer any) []any {
	results, _ := answer.(map[string]any)["value"].([]any)
	return results
}

// admits compares one result, in which each float at any depth may be near the wanted one.
func (t tolerance) admits(wanted, given any) bool {
	switch wanted := wanted.(type) {
	case []any:
		given, ok := given.([]any)
		return ok && slices.EqualFunc(wanted, given, t.admits)
	case map[string]any:
		given, ok := given.(map[string]any)
		return ok && maps.EqualFunc(wanted, given, t.admits)
	}
	want, got := floatOrNaN(wanted), floatOrNaN(given)
	// No rounding explains the sign of a zero, and an infinite allowance would admit anything.
	mustBeExact := want == 0 && got == 0 || math.IsInf(want, 0)
	return wanted == given || !mustBeExact && math.Abs(got-want) <= t.Absolute+t.Relative*math.Abs(want)
}

func floatOrNaN(value any) float64 {
	var parsed float
	if digits, _ := value.(string); len(digits) != 16 || parsed.UnmarshalText([]byte(digits)) != nil {
		return math.NaN()
	}
	return float64(parsed)
}

func TestADemandAdmitsOnlyWhatItsCaseAllows(t *testing.T) {
	const exact = `{"value":[["3ff0000000000000","0000000000000000","7ff0000000000000"],"4000000000000000"]}`
	var d demand
	fields := `{"expected":` + exact + `,"also":{"error":"a"},"tolerance":[{"result":0,"relative":3e-16}]}`
	must(t, json.Unmarshal([]byte(fields), &d))
	for _, change := range []struct {
		from, to string
		passes   bool
	}{
		{"3ff0000000000000", "3ff0000000000001", true},
		{"3ff0000000000000", "3ff0000000000002", false},
		{"0000000000000000", "8000000000000000", false},
		{"7ff0000000000000", "7fefffffffffffff", false},
		{"4000000000000000", "4000000000000001", false},
		{`,"7ff0000000000000"`, "", false},
		{exact, `{"error":"a"}`, true},
		{exact, `{"error":"b"}`, false},
	} {
		var got any
		must(t, json.Unmarshal([]byte(strings.Replace(exact, change.from, change.to, 1)), &got))
		if d.isMetBy(got) != change.passes {
			t.Errorf("%v passes: %t, want %t", got, !change.passes, change.passes)
		}
	}
}
