package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const vectorsFolder = "../../../../../conformance-vectors/v1"

type vector struct {
	ID, Op, Needs, Hunts string
	Input                json.RawMessage
	demand
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readVectorFile(t *testing.T, name string, into any) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(vectorsFolder, name))
	must(t, err)
	must(t, json.Unmarshal(data, into))
}

func readProfile(t *testing.T, profile string) (vectors []vector) {
	var manifest struct {
		Files map[string]struct{ Cases int }
	}
	readVectorFile(t, "manifest.json", &manifest)
	for name, listed := range manifest.Files {
		if !strings.HasPrefix(name, profile+"/") {
			continue
		}
		var file struct{ Cases []vector }
		readVectorFile(t, name, &file)
		if len(file.Cases) != listed.Cases {
			t.Fatalf("%s has %d cases, but the manifest lists %d", name, len(file.Cases), listed.Cases)
		}
		vectors = append(vectors, file.Cases...)
	}
	return vectors
}

func TestVectors(t *testing.T) {
	for _, profile := range profiles {
		vectors := slices.DeleteFunc(readProfile(t, profile), func(v vector) bool {
			return slices.Contains(cannotRepresent, v.Needs)
		})
		if len(vectors) == 0 {
			t.Errorf("profile %s has no cases", profile)
		}
		for _, v := range vectors {
			t.Run(v.ID, func(t *testing.T) {
				reply, err := json.Marshal(answer(request{Profile: profile, Op: v.Op, Input: v.Input}))
				must(t, err)
				var got any
				must(t, json.Unmarshal(reply, &got))
				if !v.isMetBy(got) {
					t.Errorf("got %v, want %v; the case hunts %s", got, v.Expected, v.Hunts)
				}
			})
		}
	}
}
