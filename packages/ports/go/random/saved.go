package random

import (
	"encoding/json"
	"math"
	"math/big"
	"regexp"
	"strconv"

	"seedpath"
	"seedpath/internal/refusal"
	"seedpath/internal/stored"
)

// The format is that of spec/schemas/stream-state.schema.json.
const (
	generatorKind = "pcg64"
	sequenceKind  = "seed_sequence"
)

var plainDecimal = regexp.MustCompile(`^(0|[1-9][0-9]*)$`)

// MarshalJSON saves the position and the seed sequence, in the format that seedpath has in every language.
func (g Generator) MarshalJSON() ([]byte, error) {
	if g.bits == (PCG64{}) {
		return nil, errUnseeded
	}
	position, hasUint32 := g.bits.Position(), 0
	if position.HasUint32 {
		hasUint32 = 1
	}
	return json.Marshal(struct {
		Format    int           `json:"format"`
		Kind      string        `json:"kind"`
		State     string        `json:"state"`
		Inc       string        `json:"inc"`
		HasUint32 int           `json:"has_uint32"`
		Uinteger  uint32        `json:"uinteger"`
		Sequence  *SeedSequence `json:"seed_sequence"`
	}{stored.Format, generatorKind, position.State.String(), position.Inc.String(), hasUint32, position.Uinteger, g.sequence})
}

// UnmarshalJSON restores a saved generator. Null, or a missing, unknown or out-of-range field, is refused with
// [seedpath.InvalidStreamState], and a format other than 1 with [seedpath.UnsupportedFormat]. The generator then stays
// as it was.
func (g *Generator) UnmarshalJSON(data []byte) error {
	saved := openSaved(data, generatorKind)
	position := Position{
		State:     takeDecimal(saved, "state"),
		Inc:       takeDecimal(saved, "inc"),
		HasUint32: saved.Count("has_uint32", 1) == 1,
		Uinteger:  uint32(saved.Count("uinteger", math.MaxUint32)),
	}
	savedSequence := saved.Raw("seed_sequence")
	if err := closeSaved(saved, "generator"); err != nil {
		return err
	}
	restored, err := FromPosition(position)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(savedSequence, &restored.sequence); err != nil {
		return err
	}
	*g = *restored
	return nil
}

// MarshalJSON saves the entropy, the spawn key and the count of children.
func (s SeedSequence) MarshalJSON() ([]byte, error) {
	if s.entropy == nil {
		return nil, errUnseeded
	}
	var entropy any
	if s.isList {
		entropy = decimalsOf(s.entropy)
	} else {
		entropy = s.entropy[0].String()
	}
	return json.Marshal(struct {
		Format   int      `json:"format"`
		Kind     string   `json:"kind"`
		Entropy  any      `json:"entropy"`
		SpawnKey []string `json:"spawn_key"`
		Children int64    `json:"n_children_spawned"`
	}{stored.Format, sequenceKind, entropy, decimalsOf(s.spawnKey), s.children})
}

// UnmarshalJSON restores a saved sequence, and refuses as [Generator.UnmarshalJSON] does.
func (s *SeedSequence) UnmarshalJSON(data []byte) error {
	saved := openSaved(data, sequenceKind)
	restored := SeedSequence{
		isList:   saved.StartsWith("entropy", '['),
		spawnKey: takeDecimals(saved, "spawn_key"),
		children: saved.Count("n_children_spawned", stored.MaxInteger),
	}
	if restored.isList {
		restored.entropy = takeDecimals(saved, "entropy")
	} else {
		restored.entropy = []*big.Int{takeDecimal(saved, "entropy")}
	}
	if err := closeSaved(saved, "seed sequence"); err != nil {
		return err
	}
	*s = restored
	return nil
}

func openSaved(data []byte, kind string) *stored.Object {
	saved := stored.Open(data)
	saved.Expect(stored.Take[string](saved, "kind", "a string") == kind, "kind", strconv.Quote(kind))
	return saved
}

func closeSaved(saved *stored.Object, what string) error {
	for _, key := range saved.Unread() {
		saved.Expect(false, key, "absent, as the format has no such field")
	}
	fault := saved.Fault()
	if fault == nil {
		return nil
	}
	code := seedpath.InvalidStreamState
	if fault.Key == "format" && fault.Cause != stored.MissingKey {
		code = seedpath.UnsupportedFormat
	}
	return refusal.New(code, "the saved %s cannot be restored: %v", what, fault)
}

func decimalsOf(integers []*big.Int) []string {
	texts := make([]string, len(integers))
	for index, integer := range integers {
		texts[index] = integer.String()
	}
	return texts
}

func takeDecimal(saved *stored.Object, key string) *big.Int {
	return parseDecimal(saved, key, stored.Take[string](saved, key, "a decimal string"))
}

func takeDecimals(saved *stored.Object, key string) []*big.Int {
	texts := stored.Take[[]string](saved, key, "a list of decimal strings")
	integers := make([]*big.Int, len(texts))
	for index, text := range texts {
		integers[index] = parseDecimal(saved, key, text)
	}
	return integers
}

func parseDecimal(saved *stored.Object, key, text string) *big.Int {
	saved.Expect(plainDecimal.MatchString(text), key, "written in decimal digits, without a sign or a leading zero")
	integer, _ := new(big.Int).SetString(text, 10)
	return integer
}
