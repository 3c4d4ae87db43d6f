//! The `p` of a choice, by the rules numpy-14 and numpy-17.

use crate::Error;

/// How far from 1 the sum may be.
const TOLERANCE: f64 = 1.0 / (1 << 26) as f64;

/// Refuses probabilities that do not suit `count` items, of which `distinct` different ones are to be picked.
pub(super) fn check(p: &[f64], count: u64, distinct: usize) -> Result<(), Error> {
    let refuse = |reason| Err(Error::InvalidProbabilities(reason));
    if p.len() as u64 != count {
        return refuse(format!("p has {} entries for {count} items; give each item one", p.len()));
    }
    if let Some(index) = p.iter().position(|entry| !entry.is_finite() || *entry < 0.0) {
        return refuse(format!("p[{index}] is {:?}; use a number from 0 to 1", p[index]));
    }
    let sum = kahan_sum(p);
    if sum.is_nan() || (sum - 1.0).abs() > TOLERANCE {
        return refuse(format!("the sum of p is {sum:?}, not 1; divide each entry by the sum"));
    }
    let possible = p.iter().filter(|entry| **entry > 0.0).count();
    if possible < distinct {
        return refuse(format!("{distinct} different items were asked for, but only {possible} have a p above 0"));
    }
    Ok(())
}

fn kahan_sum(entries: &[f64]) -> f64 {
    let (mut sum, mut excess) = (0.0, 0.0);
    for entry in entries {
        let corrected = entry - excess;
        let next = sum + corrected;
        excess = (next - sum) - corrected;
        sum = next;
    }
    sum
}

/// The running totals of checked probabilities, each divided by the last.
pub(super) struct Totals(Vec<f64>);

impl Totals {
    pub(super) fn new(p: &[f64]) -> Self {
        let mut totals = p.to_vec();
        let mut sum = 0.0;
        for total in &mut totals {
            sum += *total;
            *total = sum;
        }
        totals.iter_mut().for_each(|total| *total /= sum);
        Self(totals)
    }

    /// The first position whose total is above `unit`. There is one, because the last total is 1.
    pub(super) fn pick(&self, unit: f64) -> usize {
        self.0.partition_point(|&total| total <= unit)
    }
}
