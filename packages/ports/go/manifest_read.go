package seedpath

import (
	"bufio"
	"bytes"
	"io"
	"math"

	"seedpath/internal/stored"
)

// NoRepetition is the [ManifestRow.Repetition] of a task that had none. ForRepetition refuses it.
const NoRepetition int64 = -1

// ManifestRow is one line of a manifest: the seeds of one task in one repetition.
type ManifestRow struct {
	// Scheme is [Custom] when the generator computed its own seeds.
	Scheme Scheme
	// GlobalSeed is the zero value when seeding was disabled.
	GlobalSeed GlobalSeed
	Task       string
	// Repetition is from 0 to 2^53 - 1, or [NoRepetition].
	Repetition int64
	// Seeds holds the seeds of this repetition by full path, and ConstantSeeds those that all the task's repetitions share.
	Seeds, ConstantSeeds map[string]int64
}

// ReadManifest gives a row for each line of a manifest, in the order of the lines. It does not derive the seeds again,
// which the command "seedpath verify" does.
//
// A damaged line is never skipped. It is refused with [InvalidInput], with [UnsupportedFormat] when it has another
// format, or with [InvalidText] when its task or a path is not Unicode. An error of r is returned as it is.
func ReadManifest(r io.Reader) ([]ManifestRow, error) {
	var rows []ManifestRow
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, math.MaxInt)
	for number := 1; lines.Scan(); number++ {
		line := lines.Bytes()
		if number == 1 {
			line = bytes.TrimPrefix(line, []byte("\ufeff"))
		}
		if len(bytes.Trim(line, " \t")) == 0 {
			continue
		}
		row, fault := readRow(line)
		// A scanner whose reader fails still gives the part of a line that it has, which is not the file's fault.
		if fault != nil && lines.Err() == nil {
			return nil, refuse(storedCode(fault, InvalidInput), "line %d of the manifest cannot be read: %v", number, fault)
		}
		rows = append(rows, row)
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	return rows, nil
}

func readRow(line []byte) (ManifestRow, *stored.Fault) {
	object := stored.Open(line)
	row := ManifestRow{Scheme: takeScheme(object)}
	if !object.TakeNull("global_seed") {
		quoted := object.StartsWith("global_seed", '"')
		row.GlobalSeed = takeGlobalSeed(object)
		// The schema of a manifest is stricter here than the rule for a saved context.
		object.Expect(!quoted || row.GlobalSeed != IntSeed(0), "global_seed", "a number when it is 0")
	}
	row.Task, row.Repetition = object.Text("task_id"), takeRepetition(object)
	row.Seeds, row.ConstantSeeds = object.Counts("seeds"), object.Counts("constant_seeds")
	return row, object.Fault()
}
