#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod brain;
mod compile;
mod condition;
mod context;
mod drivers;
mod factors;
mod graph;
mod mind;
mod properties;
mod registry;
mod senses;

pub use brain::{Brain, Cause, StateId, Transition};
pub use compile::{GraphError, Place, Problem};
pub use condition::{Condition, ConditionError, Test};
pub use context::{Action, Context, Quarry, Turn};
pub use glam;
pub use graph::{Graph, Rule, State};
pub use mind::{Memory, Mind, Snapshot};
pub use properties::{Overrides, Properties};
pub use registry::{Driver, Factor, Registry};
pub use senses::{Needs, Senses, Sighting};
