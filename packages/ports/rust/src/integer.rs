use std::fmt::Display;

/// 2^53 - 1, the largest integer that every language holds exactly. Seeds and indices stay within it.
pub(crate) const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// Any primitive integer type. A count, an index or a bound is taken as any of them and refused when it is out of range,
/// so that the caller needs no cast, which could wrap.
pub trait Integer:
    Copy + Default + Display + TryInto<i128> + TryInto<u64> + TryInto<usize> + TryFrom<i64> + Sealed
{
}

/// No other crate can name this trait, so none can implement [`Integer`].
pub trait Sealed {}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Sealed for $integer {}
        impl Integer for $integer {}
    )*};
}

integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

/// Only a `u128` can be too large, and the largest `i128` is outside every valid range too.
#[inline]
pub(crate) fn widen(integer: impl Integer) -> i128 {
    integer.try_into().unwrap_or(i128::MAX)
}

/// The integer, if it is from 0 to 2^53 - 1.
pub(crate) fn safe(integer: impl Integer) -> Option<u64> {
    integer.try_into().ok().filter(|&value| value <= MAX_SAFE_INTEGER)
}
