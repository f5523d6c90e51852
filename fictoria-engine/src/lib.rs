//! Fictoria's combat engine.

#![no_std]

extern crate alloc;

pub mod config;
