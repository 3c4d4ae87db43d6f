package seedpath

import (
	"encoding/binary"
	"maps"
	"sync"
)

const (
	growthFactor = 4
	// Past this size the journal is folded, so that memory follows the distinct records and not the derivations.
	maxJournalBytes = 64 << 10
	// An entry starts with its seed in 8 bytes, and then its repetition and the length of its path as varints.
	maxHeaderBytes = 8 + 2*binary.MaxVarintLen64
)

// recordKey names a derived seed within its task. The repetition of a constant seed is NoRepetition.
type recordKey struct {
	path       string
	repetition int64
}

// seedLog holds every seed of a task, and the latest of each path. Writing to a map costs as much as the hash, and most
// logs are read once or never, so a derivation only appends to a journal. Plain bytes give the garbage collector
// nothing to scan.
type seedLog struct {
	mutex   sync.Mutex
	journal []byte
	latest  map[string]int64
	records map[recordKey]int64
}

func (l *seedLog) add(directory, name string, repetition, seed int64) {
	l.mutex.Lock()
	if size := len(l.journal) + maxHeaderBytes + len(directory) + len(name); size > cap(l.journal) {
		// Left to append, a task's journal would grow in many small steps, copying itself at each.
		l.journal = append(make([]byte, 0, growthFactor*size), l.journal...)
	}
	entry := binary.LittleEndian.AppendUint64(l.journal, uint64(seed))
	entry = binary.AppendVarint(entry, repetition)
	entry = binary.AppendUvarint(entry, uint64(len(directory)+len(name)))
	l.journal = append(append(entry, directory...), name...)
	if len(l.journal) > maxJournalBytes {
		l.fold()
	}
	l.mutex.Unlock()
}

func (l *seedLog) latestSeeds() map[string]int64 {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.fold()
	return maps.Clone(l.latest)
}

func (l *seedLog) allRecords() map[recordKey]int64 {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.fold()
	return maps.Clone(l.records)
}

// fold empties the journal into the maps, oldest entry first. The caller holds the mutex.
func (l *seedLog) fold() {
	if l.latest == nil {
		l.latest, l.records = map[string]int64{}, map[recordKey]int64{}
	}
	for rest := l.journal; len(rest) > 0; {
		seed := int64(binary.LittleEndian.Uint64(rest))
		repetition, size := binary.Varint(rest[8:])
		rest = rest[8+size:]
		length, size := binary.Uvarint(rest)
		rest = rest[size:]
		path := string(rest[:length])
		l.latest[path], l.records[recordKey{path, repetition}] = seed, seed
		rest = rest[length:]
	}
	l.journal = l.journal[:0]
}
