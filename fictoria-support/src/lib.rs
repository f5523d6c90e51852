#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod event;
mod locks;
mod pressure;
mod settings;
mod support;

pub use event::{Cause, Event, Release};
pub use locks::{DenseId, Lock};
pub use pressure::Pressure;
pub use settings::{Role, Settings, SettingsError};
pub use support::{Report, Support};
