package main

import (
	"encoding/json"
	"strings"

	"seedpath"
)

// manifestInput has the fields of all the operations of the manifest profile.
type manifestInput struct {
	Roots []struct {
		rootInput
		As     string
		Record bool
	}
	Calls           []call
	Generators      []string
	Generator, Text string
}

func performManifest(op string, data []byte) (any, error) {
	var input manifestInput
	if err := json.Unmarshal(data, &input); err != nil {
		return nil, err
	}
	switch op {
	case "build_manifest":
		return input.buildManifest()
	case "read_manifest":
		rows, err := seedpath.ReadManifest(strings.NewReader(input.Text))
		return mapped(rows, rowValue), err
	case "save_context":
		generators, err := input.playOnRoots()
		if err != nil {
			return nil, err
		}
		saved, err := seedpath.SaveContext(generators[input.Generator])
		return string(saved), err
	case "restore_context":
		return input.restoreContext()
	}
	return nil, noOperation("manifest", op)
}

func (input manifestInput) playOnRoots() (generators named, err error) {
	generators = named{}
	for _, root := range input.Roots {
		if generators[root.As], err = root.generator(root.Record); err != nil {
			return nil, err
		}
	}
	_, err = playAll(input.Calls, generators.play)
	return generators, err
}

func (input manifestInput) buildManifest() (any, error) {
	generators, err := input.playOnRoots()
	if err != nil {
		return nil, err
	}
	var manifest strings.Builder
	listed := mapped(input.Generators, func(name string) seedpath.Generator { return generators[name] })
	err = seedpath.WriteManifest(&manifest, listed...)
	return manifest.String(), err
}

func (input manifestInput) restoreContext() (any, error) {
	root, err := seedpath.RestoreContext([]byte(input.Text))
	if err != nil {
		return nil, err
	}
	saved, err := seedpath.SaveContext(root)
	if err != nil {
		return nil, err
	}
	results, err := playAll(input.Calls, named{"root": root}.play)
	return object{"saved": string(saved), "results": results}, err
}

func rowValue(row seedpath.ManifestRow) object {
	value := object{
		"scheme": row.Scheme, "global_seed": nil, "task": row.Task, "repetition": nil,
		"seeds": decimals(row.Seeds), "constant_seeds": decimals(row.ConstantSeeds),
	}
	if row.GlobalSeed != (seedpath.GlobalSeed{}) {
		value["global_seed"] = row.GlobalSeed
	}
	if row.Repetition != seedpath.NoRepetition {
		value["repetition"] = decimal(row.Repetition)
	}
	return value
}
