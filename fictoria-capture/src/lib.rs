#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod item;
mod placement;
mod record;
mod text;
mod v1;

pub use item::{Enchantment, Item, Potion};
pub use placement::{Body, Cell, PlaceError};
pub use record::{Orders, Owner, Post, Record};
pub use text::{DecodeError, PROPERTY_LIMIT, VERSION, checksum, split};
