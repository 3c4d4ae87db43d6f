package selection

import "container/heap"

// leader keeps the first of the entries that it is offered.
type leader[T any] struct {
	entry[T]
	found bool
}

func (l *leader[T]) offer(next entry[T]) {
	if !l.found || next.compare(l.entry) < 0 {
		l.entry, l.found = next, true
	}
}

// shortlist keeps the first k + 1 of the entries that it is offered, as a heap with the last of them on top. It grows
// as entries come, because k may be far above their number.
type shortlist[T any] []entry[T]

func (s *shortlist[T]) offer(next entry[T], k int) {
	if len(*s) <= k {
		heap.Push(s, next)
	} else if next.compare((*s)[0]) < 0 {
		(*s)[0] = next
		heap.Fix(s, 0)
	}
}

func (s shortlist[T]) Len() int           { return len(s) }
func (s shortlist[T]) Less(i, j int) bool { return s[i].compare(s[j]) > 0 }
func (s shortlist[T]) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }
func (s *shortlist[T]) Push(next any)     { *s = append(*s, next.(entry[T])) }

func (s *shortlist[T]) Pop() any {
	last := (*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return last
}
