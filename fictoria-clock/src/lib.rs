#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "schemars")]
extern crate alloc;

mod scheduler;
mod timer;
mod track;

pub use scheduler::{Clock, Gates, Profile, Scheduler, Timing, TimingError};
pub use timer::Timer;
pub use track::{Track, Tracks};
