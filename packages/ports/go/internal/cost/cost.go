// Package cost holds the logarithm of weighted selection, where the conformance program can reach it too.
package cost

// Of gives -log2(1 - rank / 2^53) for a rank from 0 to 2^53 - 1, by the steps of the rule select-4. Hosts' logarithms
// differ in the last place, so math.Log2 could order two items differently from another language.
func Of(rank int64) float64 {
	// Go may fuse a product into the sum that follows it, unless a conversion rounds the product first.
	m := float64(float64(1<<53-rank) / (1 << 53))
	cost, step := 0.0, 0.5
	for m < 1 {
		m = float64(2 * m)
		cost++
	}
	for range 47 {
		m = float64(m * m)
		if m >= 2 {
			m = float64(m / 2)
			cost -= step
		}
		step = float64(step / 2)
	}
	return cost
}
