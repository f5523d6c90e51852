//! Float helpers that become single instructions or comparisons in WebAssembly.

use glam::DVec3;

#[cfg(not(feature = "std"))]
pub(crate) use libm::{floor, sqrt};

#[cfg(feature = "std")]
#[inline]
pub(crate) fn sqrt(x: f64) -> f64 {
    x.sqrt()
}

#[cfg(feature = "std")]
#[inline]
pub(crate) fn floor(x: f64) -> f64 {
    x.floor()
}

/// `f64::min` is a library call in WebAssembly, because of how it treats NaN.
#[inline]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The greater of the two, or `b` when `a` is NaN.
#[inline]
pub(crate) fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// Whether distances from this position can be worked out.
#[inline]
pub(crate) fn is_usable(position: DVec3) -> bool {
    position.length_squared() < f64::INFINITY
}
