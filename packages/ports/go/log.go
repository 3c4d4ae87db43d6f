package seedpath

import (
	"encoding/binary"
	"maps"
	"sync"
)

const (
	growthFactor = 4
	// Past this size the journal is folded, so that memory follows the distinct paths and not the derivations.
	maxJournalBytes = 64 << 10
	// An entry starts with its seed and the length of its path, 8 bytes each.
	entryHeaderBytes = 16
)

// seedLog holds the latest seed of each path. Writing to a map costs as much as the hash, and most logs are read once
// or never, so a derivation only appends to a journal. Plain bytes give the garbage collector nothing to scan.
type seedLog struct {
	mutex   sync.Mutex
	journal []byte
	latest  map[string]int64
}

func (l *seedLog) add(directory, name string, seed int64) {
	l.mutex.Lock()
	if size := len(l.journal) + entryHeaderBytes + len(directory) + len(name); size > cap(l.journal) {
		// Left to append, a task's journal would grow in many small steps, copying itself at each.
		l.journal = append(make([]byte, 0, growthFactor*size), l.journal...)
	}
	entry := binary.LittleEndian.AppendUint64(l.journal, uint64(seed))
	entry = binary.LittleEndian.AppendUint64(entry, uint64(len(directory)+len(name)))
	l.journal = append(append(entry, directory...), name...)
	if len(l.journal) > maxJournalBytes {
		l.fold()
	}
	l.mutex.Unlock()
}

func (l *seedLog) snapshot() map[string]int64 {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.fold()
	return maps.Clone(l.latest)
}

// fold empties the journal into the map, oldest entry first. The caller holds the mutex.
func (l *seedLog) fold() {
	if l.latest == nil {
		l.latest = map[string]int64{}
	}
	for rest := l.journal; len(rest) > 0; {
		seed, end := binary.LittleEndian.Uint64(rest), entryHeaderBytes+binary.LittleEndian.Uint64(rest[8:])
		l.latest[string(rest[entryHeaderBytes:end])] = int64(seed)
		rest = rest[end:]
	}
	l.journal = l.journal[:0]
}
