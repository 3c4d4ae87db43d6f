/// Gives -log2(1 - rank / 2^53) for a rank from 0 to 2^53 - 1, by the steps of the rule select-4. Hosts' logarithms
/// differ in the last place, so `f64::log2` could order two items differently from another language.
pub(crate) fn cost(rank: u64) -> f64 {
    const RANKS: u64 = 1 << 53;
    let mut m = (RANKS - rank) as f64 / RANKS as f64;
    let (mut cost, mut step) = (0.0, 0.5);
    while m < 1.0 {
        m *= 2.0;
        cost += 1.0;
    }
    for _ in 0..47 {
        m *= m;
        if m >= 2.0 {
            m /= 2.0;
            cost -= step;
        }
        step /= 2.0;
    }
    cost
}
