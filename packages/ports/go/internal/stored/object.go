// Package stored reads and writes the JSON of seedpath's stored formats. A struct would not do: encoding/json matches its
// keys in any case, takes a missing or null member for a zero, and replaces malformed text.
package stored

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// Format is the version of every stored format that this release reads and writes.
const Format = 1

// MaxInteger is the largest integer that a stored format writes as a number, since every JSON reader keeps it exact.
const MaxInteger int64 = 1<<53 - 1

// Cause is the kind of a [Fault], which decides the error code in some formats.
type Cause int

// The causes of faults.
const (
	NotAnObject Cause = iota
	MissingKey
	WrongValue
	MalformedText
)

// Fault is what is wrong with an object.
type Fault struct {
	Cause Cause
	// Key is the member at fault, and Must says what it has to be.
	Key, Must string
}

func (f *Fault) String() string {
	if f.Cause == NotAnObject {
		return "it is not a JSON object"
	}
	return fmt.Sprintf("%.80q must be %s", f.Key, f.Must)
}

// Object gives the members of a JSON object one by one. It keeps the first fault that it meets and gives a zero value
// for a faulty member, so a reader takes all that it needs and then asks [Object.Fault].
type Object struct {
	unread       map[string]json.RawMessage
	malformedKey bool
	fault        *Fault
}

// Open starts to read a stored object. It checks the format before anything else, because another may have other keys.
func Open(data []byte) *Object {
	const must = "1 for this release to read it"
	o := parse(data)
	o.Expect(o.Decimal("format", must) == strconv.Itoa(Format), "format", must)
	return o
}

// parse keeps the last member of a repeated key.
func parse(data []byte) *Object {
	o := new(Object)
	if err := json.Unmarshal(data, &o.unread); err != nil || o.unread == nil {
		o.fault = &Fault{Cause: NotAnObject}
		return o
	}
	o.malformedKey = !isWellFormed(data) && hasMalformedKey(data)
	return o
}

// hasMalformedKey looks at the keys of a valid object as they are spelled, and passes over the values.
func hasMalformedKey(object []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(object))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		start := decoder.InputOffset()
		if _, err := decoder.Token(); err != nil || !isWellFormed(object[start:decoder.InputOffset()]) {
			return true
		}
		err = decoder.Decode(new(json.RawMessage))
	}
	return err != nil
}

// Fault gives the first fault, or nil.
func (o *Object) Fault() *Fault {
	return o.fault
}

func (o *Object) expect(ok bool, cause Cause, key, must string) {
	if !ok && o.fault == nil {
		o.fault = &Fault{cause, key, must}
	}
}

// Expect records a fault unless ok, which says whether the member is what it must be.
func (o *Object) Expect(ok bool, key, must string) {
	o.expect(ok, WrongValue, key, must)
}

// Raw takes a member as JSON text.
func (o *Object) Raw(key string) json.RawMessage {
	value, found := o.unread[key]
	o.expect(found, MissingKey, key, "present")
	delete(o.unread, key)
	return value
}

// Has says whether a member is there to be taken.
func (o *Object) Has(key string) bool {
	return o.unread[key] != nil
}

// TakeNull takes a member if it is null, and says whether it was.
func (o *Object) TakeNull(key string) bool {
	return o.StartsWith(key, 'n') && o.Raw(key) != nil
}

// StartsWith says whether a member's JSON text starts with that byte, which tells its type.
func (o *Object) StartsWith(key string, first byte) bool {
	value := o.unread[key]
	return len(value) > 0 && value[0] == first
}

// Unread gives the keys that were not taken yet, in order.
func (o *Object) Unread() []string {
	keys := make([]string, 0, len(o.unread))
	for key := range o.unread {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}

// Take takes a member of the type T, which must describes.
func Take[T any](o *Object, key, must string) T {
	var value *T
	if err := json.Unmarshal(o.Raw(key), &value); err != nil || value == nil {
		o.Expect(false, key, must)
		value = new(T)
	}
	return *value
}

// Text takes a string, which must be well-formed Unicode.
func (o *Object) Text(key string) string {
	raw := o.unread[key]
	text := Take[string](o, key, "a string")
	o.expect(isWellFormed(raw), MalformedText, key, "well-formed Unicode")
	return text
}

var wholeNumber = regexp.MustCompile(`^(?:-?(0)|(-?[0-9]+))(?:\.0+)?$`)

// Decimal takes a whole number of any size, and gives its plain decimal text. The number never passes through a float,
// so it is never rounded. As in JSON Schema, 1.0 is whole. No writer uses an exponent, and one is a fault.
func (o *Object) Decimal(key, must string) string {
	parts := wholeNumber.FindSubmatch(o.Raw(key))
	if parts == nil {
		o.Expect(false, key, must)
		return ""
	}
	return string(parts[1]) + string(parts[2])
}

// Count takes a whole number from 0 to most.
func (o *Object) Count(key string, most int64) int64 {
	must := "an integer from 0 to " + strconv.FormatInt(most, 10)
	count, err := strconv.ParseInt(o.Decimal(key, must), 10, 64)
	if err != nil || count < 0 || count > most {
		o.Expect(false, key, must)
		return 0
	}
	return count
}

// Counts takes an object whose keys are well-formed Unicode and whose values are whole numbers from 0 to [MaxInteger].
func (o *Object) Counts(key string) map[string]int64 {
	inner := parse(o.Raw(key))
	o.Expect(inner.fault == nil, key, "an object")
	counts := make(map[string]int64, len(inner.unread))
	for _, name := range inner.Unread() {
		counts[name] = inner.Count(name, MaxInteger)
	}
	if inner.fault != nil {
		o.Expect(false, key, "an object in which "+inner.fault.String())
	}
	o.expect(!inner.malformedKey, MalformedText, key, "an object whose keys are well-formed Unicode")
	return counts
}
