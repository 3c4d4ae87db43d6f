package seedpath

import (
	"bufio"
	"cmp"
	"io"
	"slices"
	"strconv"

	"seedpath/internal/stored"
)

// WriteManifest lists every seed in the generators' logs as JSON Lines, with a line for each task and repetition. The
// bytes are the same in every language, whatever the order of the generators and of their derivations. Generators that
// came from one call of ForTask share a log, so any one of them brings the seeds of all.
//
// The refusal is [InvalidManifest] when a generator has no task, keeps no log or is not of this package, and when two
// of one task differ in scheme or global seed. Nothing is written then. An error of w is returned as it is.
func WriteManifest(w io.Writer, generators ...Generator) error {
	tasks := map[string]*taskSeeds{}
	for _, generator := range generators {
		s, err := listableScope(generator)
		if err != nil {
			return err
		}
		if tasks[s.task] == nil {
			tasks[s.task] = &taskSeeds{first: s, logs: map[*seedLog]bool{}, seeds: map[int64]map[string]int64{}}
		}
		if err := tasks[s.task].add(s); err != nil {
			return err
		}
	}
	buffered := bufio.NewWriter(w)
	for _, task := range sortedKeys(tasks) {
		if err := tasks[task].write(buffered); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

func listableScope(generator Generator) (*scope, error) {
	s, err := ownScope(generator, InvalidManifest)
	switch {
	case err != nil:
		return nil, err
	case !s.hasTask():
		return nil, refuse(InvalidManifest, "a generator has no task, so it has no line; pass what ForTask gave")
	case s.log == nil:
		return nil, refuse(InvalidManifest, "the generator of task %.80q keeps no log; make its root without NoLog", s.task)
	}
	return s, nil
}

// taskSeeds merges the logs of one task.
type taskSeeds struct {
	first *scope
	logs  map[*seedLog]bool          // those that are merged, so that many generators of one log cost one reading
	seeds map[int64]map[string]int64 // by repetition and path, with the constant seeds under NoRepetition
}

func (t *taskSeeds) add(s *scope) error {
	if s.scheme != t.first.scheme || s.global != t.first.global {
		return refuse(InvalidManifest,
			"two generators of task %.80q differ in scheme or global seed; write a manifest for each run", s.task)
	}
	// A generator's own repetition has a line even if it derived nothing.
	t.seedsOf(s.repetition)
	if !t.logs[s.log] {
		t.logs[s.log] = true
		for key, seed := range s.log.allRecords() {
			t.seedsOf(key.repetition)[key.path] = seed
		}
	}
	return nil
}

func (t *taskSeeds) seedsOf(repetition int64) map[string]int64 {
	if t.seeds[repetition] == nil {
		t.seeds[repetition] = map[string]int64{}
	}
	return t.seeds[repetition]
}

func (t *taskSeeds) write(w io.Writer) error {
	end := append(appendSeeds([]byte(`,"constant_seeds":`), t.seeds[NoRepetition]), "}\n"...)
	delete(t.seeds, NoRepetition)
	if len(t.seeds) == 0 {
		// A task without a repetition still has one line, with no per-repetition seeds.
		t.seedsOf(NoRepetition)
	}
	var line []byte
	for _, repetition := range sortedKeys(t.seeds) {
		line = append(t.first.appendStoredHead(line[:0], repetition), `,"seeds":`...)
		line = append(appendSeeds(line, t.seeds[repetition]), end...)
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}

func appendSeeds(data []byte, seeds map[string]int64) []byte {
	data = append(data, '{')
	for index, path := range sortedKeys(seeds) {
		if index > 0 {
			data = append(data, ',')
		}
		data = strconv.AppendInt(append(stored.AppendText(data, path), ':'), seeds[path], 10)
	}
	return append(data, '}')
}

// sortedKeys puts strings in the order of their bytes, which for UTF-8 is the order of code points (rule manifest-6).
func sortedKeys[K cmp.Ordered, V any](entries map[K]V) []K {
	keys := make([]K, 0, len(entries))
	for key := range entries {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}
