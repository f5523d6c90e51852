#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "schemars")]
extern crate alloc;

mod blame;
mod cycle;
mod ledger;
mod math;
mod ring;
mod settings;
mod stance;
mod survival;
mod table;
mod target;
mod trend;
mod vitals;

pub use blame::{Blame, Source};
pub use cycle::{Cycle, CycleEngine, CycleSettings};
pub use ledger::{Ledger, LedgerSettings, Loss};
pub use settings::SettingsError;
pub use stance::{Stance, StanceSettings};
pub use survival::{Assessment, Reason, Survival, SurvivalSettings, Verdict};
pub use table::{Basis, ThreatSettings, ThreatTable};
pub use target::{Candidate, Choice, Priority, TargetSettings, Targeting};
pub use vitals::{Effects, Health};

/// The rate that turns ticks into the seconds of "damage per second".
pub const TICKS_PER_SECOND: f64 = 20.0;
