#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(all(target_family = "wasm", feature = "std"))]
extern crate std;

pub mod config;
pub mod protocol;

mod actor;
mod bank;
mod brink;
mod drive;
mod engine;
mod footwork;
mod hurts;
mod keeping;
mod lifecycle;
mod realm;
mod rescue;
mod schedule;
mod slots;
mod tactics;
mod targeting;
mod unit;
mod vitals;
#[cfg(all(target_family = "wasm", feature = "std"))]
mod wasm;

pub use engine::Engine;
