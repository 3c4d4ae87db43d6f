use std::cmp::Ordering;

use super::cost::cost;
use crate::Error;

/// An item and what decides its place in the order.
pub(super) struct Entry<T> {
    pub(super) item: T,
    pub(super) key: String,
    rank: u64,
    /// The cost over the weight, or 0 without weights. It is never NaN or -0, so `total_cmp` is the usual order.
    quotient: f64,
}

impl<T> Entry<T> {
    /// Gives `None` for a weight of 0, which has no place in the order.
    pub(super) fn new(item: T, key: String, rank: u64, weight: Option<f64>) -> Result<Option<Self>, Error> {
        let quotient = match weight {
            None => 0.0,
            Some(0.0) => return Ok(None),
            Some(weight) if weight > 0.0 && weight.is_finite() => cost(rank) / weight,
            Some(weight) => return Err(Error::InvalidWeight { key, weight: format!("{weight:?}") }),
        };
        Ok(Some(Self { item, key, rank, quotient }))
    }
}

impl<T> Ord for Entry<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.quotient.total_cmp(&other.quotient).then_with(|| (self.rank, &self.key).cmp(&(other.rank, &other.key)))
    }
}

impl<T> PartialOrd for Entry<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Entry<T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T> Eq for Entry<T> {}
