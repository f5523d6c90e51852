//! When a fight counts as dangerous.

use crate::settings::settings;
use crate::{CycleSettings, LedgerSettings, StanceSettings, ThreatSettings};

settings! {
    /// How a unit judges whether it will survive. "Health" here includes absorption.
    SurvivalSettings {
        /// Whether it looks ahead. If not, only low health puts it on the defensive.
        prediction: bool = true;
        /// Damage within this many ticks counts toward a burst.
        burst_ticks: u32 = 10, 1..=200;
        /// A burst is at least this share of the health that it has left.
        burst_share: f64 = 0.6, 0..=100;
        /// A burst is at least this many health points.
        min_burst: f64 = 14.0, 0..=100000;
        /// On the defensive, this many hits make a burst whatever their size.
        burst_hits: u32 = 3, 1..=100;
        /// How many ticks before a wave could come it backs off.
        wave_lead_ticks: u32 = 15, 0..=200;
        /// It backs off from a wave that would take at least this share of its health.
        wave_share: f64 = 0.4, 0..=100;
        /// It stands a wave of fewer health points than this, unless that would kill it.
        min_wave: f64 = 12.0, 0..=100000;
        /// In a duel it wants health and healing for this many times the damage of one cycle.
        cycle_safety: f64 = 1.25, 0..=100;
        /// It backs off when its health is no more than this many times the biggest recent hit.
        hit_safety: f64 = 1.0, 0..=100;
        /// The net change of its health is measured over this many ticks.
        slope_ticks: u32 = 60, 2..=1200;
        /// A net loss of fewer health points a second than this never alarms it.
        min_slope: f64 = 1.0, 0..=100000;
        /// It backs off when the net loss would kill it in fewer than this many ticks.
        horizon_ticks: u32 = 80, 0..=72000;
    }
    parts {
        /// How it remembers who hurt it.
        threat: ThreatSettings;
        /// How it tells real damage from other changes of health.
        ledger: LedgerSettings;
        /// How it recognises damage that comes in waves.
        cycle: CycleSettings;
        /// How readily it changes its stance.
        stance: StanceSettings;
    }
}
