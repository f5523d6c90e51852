//! Noticing that a driven fighter gets nowhere, and what to try about it.

use glam::{DVec3, Vec3Swizzles};

use crate::{Footing, RecoverySettings};

/// A fighter that covers less than this share of its wished distance makes no headway.
const HEADWAY: f64 = 0.15;

/// What happened since the last look.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Ticks since the last look.
    pub ticks: u32,
    /// How far the fighter moved.
    pub moved: DVec3,
    /// The speed that it wished for, in blocks a tick.
    pub wished: f64,
    /// The cell that it is in, if known.
    pub here: Option<Footing>,
    /// What barred its way, if anything did.
    pub barred: Option<Footing>,
    /// Whether it tried to jump.
    pub jumped: bool,
}

/// Why a fighter gets nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// A wall, or an edge that it will not cross.
    Wall,
    /// It jumps at a step and does not rise.
    LowCeiling,
    /// It is inside a block.
    Buried,
    /// It is in water.
    Floating,
    /// It has no ground under it.
    Airborne,
    /// Nothing that a probe shows, such as a crowd or a cobweb.
    NoProgress,
}

/// What to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Go the other way.
    Reverse,
    /// Jump, or swim up.
    Jump,
    /// Move to a [`refuge`](crate::Terrain::refuge).
    Teleport,
}

/// One fighter's count of ticks without headway.
#[derive(Clone, Debug, Default)]
pub struct Stuck {
    ticks: u32,
    tried: u32,
}

impl Stuck {
    /// Takes in the latest progress. Each time that it has been stuck for long enough, gives the cause
    /// and the next remedy.
    pub fn observe(
        &mut self,
        progress: &Progress,
        settings: &RecoverySettings,
    ) -> Option<(Obstacle, Remedy)> {
        let needed = progress.wished * f64::from(progress.ticks) * HEADWAY;
        if progress.moved.xz().length_squared() >= needed * needed {
            *self = Self::default();
            return None;
        }
        self.ticks += progress.ticks;
        if self.ticks < settings.stuck_ticks {
            return None;
        }
        let obstacle = match progress.here {
            Some(Footing::Wall) => Obstacle::Buried,
            Some(Footing::Water) => Obstacle::Floating,
            _ if progress.moved.y < -1.0 => Obstacle::Airborne,
            _ if progress.jumped && progress.moved.y.abs() < 0.3 => Obstacle::LowCeiling,
            _ if progress.barred.is_some() => Obstacle::Wall,
            _ => Obstacle::NoProgress,
        };
        // A wall is there to stop it, so only what a probe cannot explain ends in a teleport.
        let remedy = match (obstacle, self.tried % 3) {
            (Obstacle::Airborne, _) => return None,
            (Obstacle::Buried, _) | (Obstacle::NoProgress | Obstacle::Floating, 2) => {
                Remedy::Teleport
            }
            (Obstacle::Floating, _) | (Obstacle::NoProgress, 1) => Remedy::Jump,
            _ => Remedy::Reverse,
        };
        self.ticks = 0;
        self.tried += 1;
        Some((obstacle, remedy))
    }
}
