/** The `count` lowest values in ascending order. It keeps no more than that many, in a heap with the highest on top. */
export function lowest<Value>(
  values: Iterable<Value>,
  count: number,
  compare: (a: Value, b: Value) => number,
): Value[] {
  const heap: Value[] = [];
  const isAbove = (first: number, second: number): boolean =>
    first < count && compare(heap[first] as Value, heap[second] as Value) > 0;
  for (const value of values) {
    if (heap.length < count) {
      // A list in descending order is a heap.
      if (heap.push(value) === count) heap.sort((a, b) => compare(b, a));
      continue;
    }
    if (compare(value, heap[0] as Value) >= 0) continue;
    heap[0] = value;
    for (let parent = 0; ; ) {
      const child = 2 * parent + (isAbove(2 * parent + 2, 2 * parent + 1) ? 2 : 1);
      if (!isAbove(child, parent)) break;
      heap[parent] = heap[child] as Value;
      heap[child] = value;
      parent = child;
    }
  }
  return heap.sort(compare);
}
