//! Deciding whether the gaps between waves make a rhythm.

use super::CycleSettings;
use crate::math::{max, min};
use crate::ring::Ring;

/// The stretch from the start of one wave to the start of the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gap {
    pub ticks: f64,
    /// All the damage in it, the first wave's included.
    pub damage: f64,
    /// Whether it held background hits, all far below both waves.
    pub clear: bool,
}

/// How a gap fits the rhythm so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    /// It ends at a wave, on the beat or starting a new one.
    Wave,
    /// It ends at a one-off, which leaves the beat as it was.
    Stray,
}

/// A rhythm that is believed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beat {
    pub period: f64,
    /// The most that a gap has differed from the period.
    pub margin: f64,
    pub damage_per_tick: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rhythm {
    /// The latest run of gaps that agree with each other.
    gaps: Ring<Gap, 8>,
    /// How often in this fight a run was broken. Each break gave chance another try.
    breaks: u32,
    /// How many more waves must come on the beat before another stray is excused.
    probation: u32,
    pub beat: Option<Beat>,
}

impl Rhythm {
    /// Drops the gaps, but not the count of breaks.
    pub fn restart(&mut self) {
        self.gaps.truncate(0);
        (self.beat, self.probation) = (None, 0);
    }

    /// Whether a peak that does not fit can be passed over. One now and then leaves a beat standing.
    pub fn excuse_stray(&mut self) -> bool {
        let excused = self.beat.is_some() && self.probation == 0;
        if excused {
            self.probation = 2;
        }
        excused
    }

    pub fn add(&mut self, mut gap: Gap, settings: &CycleSettings) -> Fit {
        let widest = (1.0 + settings.jitter) / (1.0 - settings.jitter);
        if let Some(beat) = self.beat {
            // A unit that dodges a wave does not feel it, so a gap may span several periods.
            let periods = max(f64::from((gap.ticks / beat.period + 0.5) as u32), 1.0);
            if gap.ticks * widest < beat.period + beat.margin && self.excuse_stray() {
                return Fit::Stray;
            }
            if periods > 1.0
                && (gap.ticks / periods - beat.period).abs() <= settings.jitter * beat.period
            {
                gap.ticks /= periods;
            }
        }
        self.probation = self.probation.saturating_sub(1);
        if gap.ticks < f64::from(settings.min_period) {
            self.breaks += 1;
            self.restart();
            return Fit::Wave;
        }

        self.gaps.push(gap);
        let (mut shortest, mut longest) = (gap.ticks, gap.ticks);
        let (mut count, mut ticks, mut damage, mut clear) = (0, 0.0, 0.0, true);
        for gap in self.gaps.iter() {
            if max(longest, gap.ticks) > widest * min(shortest, gap.ticks) {
                break;
            }
            (shortest, longest) = (min(shortest, gap.ticks), max(longest, gap.ticks));
            count += 1;
            ticks += gap.ticks;
            damage += gap.damage;
            clear &= gap.clear;
        }
        if count < self.gaps.len() {
            self.gaps.truncate(count);
            self.breaks += 1;
            self.beat = None;
        }

        let period = ticks / count as f64;
        // Ticks are whole, so even equal gaps agree only to within one.
        let spread = (longest - shortest + 1.0) / period;
        let tries = f64::from(self.breaks) + 1.0;
        let chance = chance_of_agreeing(count, spread) * tries * tries;
        let allowed = settings.significance
            * if clear {
                settings.contrast_evidence
            } else {
                1.0
            };
        if self.beat.is_some() || (count >= 2 && chance <= allowed) {
            let margin = max(longest - period, period - shortest);
            self.beat = Some(Beat {
                period,
                margin,
                damage_per_tick: damage / ticks,
            });
        }
        Fit::Wave
    }
}

/// The chance that `count` gaps between events at random times differ by no more than `spread`
/// times their mean. For a small spread it is `count! / count^count * spread^(count - 1)`.
fn chance_of_agreeing(count: usize, spread: f64) -> f64 {
    (1..count).fold(1.0, |chance, factor| {
        chance * spread * factor as f64 / count as f64
    })
}
