package random_test

import (
	"encoding/json"
	"strings"
	"testing"

	"seedpath"
	"seedpath/internal/check"
	"seedpath/random"
)

// The numbers are NumPy's bit_generator.state for the seed 42.
const (
	savedPosition = `{"format":1,"kind":"pcg64","state":"274674114334540486603088602300644985544",` +
		`"inc":"332724090758049132448979897138935081983","has_uint32":0,"uinteger":0,"seed_sequence":`
	savedSequence  = `{"format":1,"kind":"seed_sequence","entropy":"42","spawn_key":[],"n_children_spawned":0}`
	savedGenerator = savedPosition + savedSequence + "}"
)

func TestAGeneratorIsSavedInTheSharedFormat(t *testing.T) {
	if got := string(check.Must(json.Marshal(seeded()))); got != savedGenerator {
		t.Errorf("saved %s, want %s", got, savedGenerator)
	}
	if _, err := json.Marshal(random.Generator{}); err == nil {
		t.Error("a generator that was never seeded was saved")
	}
}

func TestWhatIsRestoredIsSavedAgainUnchanged(t *testing.T) {
	for _, change := range [][2]string{
		{savedSequence, "null"},
		{`"42"`, `["42"]`},
		{`"42"`, `[]`},
		{`[]`, `["18446744073709551616","0"]`},
		{`"has_uint32":0,"uinteger":0`, `"has_uint32":1,"uinteger":4294967295`},
		{`"n_children_spawned":0`, `"n_children_spawned":9007199254740991`},
	} {
		text := strings.Replace(savedGenerator, change[0], change[1], 1)
		var rng random.Generator
		if err := json.Unmarshal([]byte(text), &rng); err != nil {
			t.Fatal(err)
		}
		if got := string(check.Must(json.Marshal(rng))); got != text {
			t.Errorf("saved %s, want %s", got, text)
		}
	}
}

func TestADamagedGeneratorIsRefusedAndChangesNothing(t *testing.T) {
	for _, change := range [][2]string{
		{savedGenerator, "null"},
		{savedGenerator, savedSequence},
		{`"format":1,`, ``},
		{`"format":1,"kind":"seed_sequence"`, `"kind":"seed_sequence"`},
		{`"kind":"pcg64"`, `"Kind":"pcg64"`},
		{`"kind":"pcg64"`, `"kind":"pcg64","extra":1`},
		{`"state":"2`, `"state":"02`},
		{`"state":"2`, `"state":"-2`},
		{`"state":"2`, `"state":"4`},
		{`983"`, `982"`},
		{`"has_uint32":0`, `"has_uint32":2`},
		{`"has_uint32":0`, `"has_uint32":false`},
		{`"has_uint32":0,`, ``},
		{`"uinteger":0`, `"uinteger":4294967296`},
		{`"uinteger":0`, `"uinteger":0.5`},
		{`"uinteger":0`, `"uinteger":null`},
		{`,"seed_sequence":` + savedSequence, ``},
		{savedSequence, `7`},
		{`"42"`, `42`},
		{`"42"`, `"42\n"`},
		{`[]`, `[null]`},
		{`[]`, `null`},
		{`"n_children_spawned":0`, `"n_children_spawned":-1`},
		{`"n_children_spawned":0`, `"n_children_spawned":9007199254740992`},
	} {
		text, rng := strings.Replace(savedGenerator, change[0], change[1], 1), check.Must(random.New(7))
		check.Refused(t, text, json.Unmarshal([]byte(text), rng), seedpath.InvalidStreamState)
		if rng.Uint64() != check.Must(random.New(7)).Uint64() {
			t.Errorf("%s changed the generator", text)
		}
	}
}

func TestAnotherFormatIsUnsupportedWhateverElseItHolds(t *testing.T) {
	for _, format := range []string{`2`, `0`, `1.5`, `"1"`, `true`, `null`} {
		other := `{"format":` + format + `,"later":0}`
		for _, text := range []string{other, savedPosition + other + "}"} {
			check.Refused(t, text, json.Unmarshal([]byte(text), new(random.Generator)), seedpath.UnsupportedFormat)
		}
		check.Refused(t, other, json.Unmarshal([]byte(other), new(random.SeedSequence)), seedpath.UnsupportedFormat)
	}
}
