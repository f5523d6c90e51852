//! How waves and their rhythm are recognised.

use crate::settings::settings;

settings! {
    /// How waves of damage, and their rhythm, are recognised.
    CycleSettings {
        /// Damage within this many ticks is summed to find a peak.
        peak_ticks: u32 = 10, 1..=100;
        /// A peak is at least this many health points.
        min_peak: f64 = 5.0, 0..=100000;
        /// A peak is at least this share of maximum health.
        peak_share: f64 = 0.15, 0..=1;
        /// Damage that is this many times smaller than the peaks is background.
        contrast: f64 = 2.0, 1..=100;
        /// Heavy hits at most this many ticks apart belong to one wave.
        wave_gap: u32 = 15, 0..=200;
        /// Peaks that come faster than this many ticks are steady damage, not a cycle.
        min_period: u32 = 30, 1..=72000;
        /// The longest period, in ticks. A lone peak is forgotten after this long.
        max_period: u32 = 400, 1..=72000;
        /// The share by which waves may stray from the mean, in their gaps and in their size.
        jitter: f64 = 0.25, 0..=0.45;
        /// A rhythm is believed when random peaks would match it no more often than this.
        significance: f64 = 0.005, 0..=1;
        /// Peaks that stand clear of a background count as up to this many times less likely to be random.
        contrast_evidence: f64 = 56.0, 1..=1000;
        /// How many waves in a row may be dodged, or fail to come, before the cycle is forgotten.
        max_missed: u32 = 6, 0..=20;
        /// The share of the old estimate of a wave's size that is kept when a new wave comes.
        smoothing: f64 = 0.7, 0..=1;
        /// The biggest hit is remembered for between this many ticks and twice as many.
        hit_memory: u32 = 100, 1..=72000;
    }
}
