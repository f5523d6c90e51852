#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod anchors;
mod bounds;
mod grid;
mod math;
mod sort;

pub use anchors::{Anchor, AnchorSettings, Anchors, Pass, SettingsError};
pub use glam::DVec3;
pub use grid::{Grid, Neighbor};
