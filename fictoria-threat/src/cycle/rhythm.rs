//! Deciding whether the gaps between waves make a rhythm.

use super::CycleSettings;
use crate::math::{max, min, power};
use crate::ring::Ring;

/// The light hits between two waves.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Background {
    pub damage: f64,
    biggest: f64,
    hits: u32,
}

impl Background {
    pub fn add(&mut self, damage: f64) {
        self.damage += damage;
        self.biggest = max(self.biggest, damage);
        self.hits += 1;
    }

    /// The odds against hits of random size looking like this, between waves whose biggest hits
    /// were `a` and `b`.
    ///
    /// Were the waves merely the largest of such hits, they would differ in size, and the others
    /// would reach right up to the line between the two kinds.
    pub fn evidence(&self, a: f64, b: f64, settings: &CycleSettings) -> f64 {
        if max(a, b) > min(a, b) * widest_ratio(settings) {
            return 0.0;
        }
        power(min(a, b) / settings.contrast / self.biggest, self.hits)
    }
}

/// The stretch from the start of one wave to the start of the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gap {
    pub ticks: f64,
    /// All the damage in it, the first wave's included.
    pub damage: f64,
    /// The ticks in which a new wave would have passed for more of the first.
    pub busy: f64,
    /// See [`Background::evidence`].
    pub evidence: f64,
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
    /// Whether its timing alone is past doubt.
    proven: bool,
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
    /// Whether a peak that does not fit can be passed over. One now and then leaves a proven beat standing.
    pub fn excuse_stray(&mut self) -> bool {
        let excused = self.beat.is_some_and(|beat| beat.proven) && self.probation == 0;
        if excused {
            self.probation = 2;
        }
        excused
    }

    pub fn add(&mut self, mut gap: Gap, settings: &CycleSettings) -> Fit {
        let widest = widest_ratio(settings);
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
            self.gaps.truncate(0);
            self.beat = None;
            return Fit::Wave;
        }

        self.gaps.push(gap);
        let (mut shortest, mut longest) = (gap.ticks, gap.ticks);
        let (mut count, mut ticks, mut damage, mut busy, mut evidence) = (0, 0.0, 0.0, 0.0, 1.0);
        for gap in self.gaps.iter() {
            if max(longest, gap.ticks) > widest * min(shortest, gap.ticks) {
                break;
            }
            (shortest, longest) = (min(shortest, gap.ticks), max(longest, gap.ticks));
            count += 1;
            ticks += gap.ticks;
            damage += gap.damage;
            busy += gap.busy;
            evidence *= gap.evidence;
        }
        if count < self.gaps.len() {
            self.gaps.truncate(count);
            self.breaks += 1;
            self.beat = None;
        }

        let period = ticks / count as f64;
        // Ticks are whole, so even equal gaps agree only so far.
        let spread = max(longest - shortest, 0.25) / max(period - busy / count as f64, 1.0);
        let tries = f64::from(self.breaks) + 1.0;
        let chance = chance_of_agreeing(count, spread) * tries * tries;
        // Standing clear shows that there are waves, not that they keep time. It earns the benefit
        // of the doubt only until they have once failed to.
        let credit = if self.breaks == 0 {
            min(max(evidence, 1.0), settings.contrast_evidence)
        } else {
            1.0
        };
        let allowed = settings.significance * credit;
        if self.beat.is_some() || (count >= 2 && chance <= allowed) {
            let margin = max(longest - period, period - shortest);
            self.beat = Some(Beat {
                period,
                margin,
                damage_per_tick: damage / ticks,
                proven: chance <= settings.significance
                    || self.beat.is_some_and(|beat| beat.proven),
            });
        }
        Fit::Wave
    }
}

/// The ratio of the greatest to the least of some values that are all within the jitter.
fn widest_ratio(settings: &CycleSettings) -> f64 {
    (1.0 + settings.jitter) / (1.0 - settings.jitter)
}

/// The chance that `count` gaps between events at random times differ by no more than `spread`
/// times their mean. For a small spread it is `count! / count^count * spread^(count - 1)`.
fn chance_of_agreeing(count: usize, spread: f64) -> f64 {
    (1..count).fold(1.0, |chance, factor| {
        chance * spread * factor as f64 / count as f64
    })
}
