//! Giving up on a target that cannot be reached.

use glam::DVec3;

use crate::RecoverySettings;

/// Enemies this near a place that was given up on are taken to share its cage, in blocks.
const SHUN_RADIUS: f64 = 3.0;
/// Getting this much nearer, or the target moving twice [`SHUN_RADIUS`], counts as headway. In blocks.
const NEARER: f64 = 1.0;

/// One fighter's headway toward its target, and the places that it has given up on.
#[derive(Clone, Debug)]
pub struct Pursuit {
    nearest: f64,
    target: DVec3,
    headway_at: u32,
    /// Each place, with the tick until which it is shunned. The latest is first.
    shunned: [(DVec3, u32); 4],
}

impl Default for Pursuit {
    fn default() -> Self {
        Self {
            nearest: f64::INFINITY,
            target: DVec3::ZERO,
            headway_at: u32::MAX,
            shunned: Default::default(),
        }
    }
}

impl Pursuit {
    /// It has a new target, or has landed a hit.
    pub fn restart(&mut self, tick: u32) {
        self.nearest = f64::INFINITY;
        self.headway_at = tick;
    }

    /// Whether to give up now, in which case the target's place is shunned.
    pub fn gives_up(
        &mut self,
        tick: u32,
        position: DVec3,
        target: DVec3,
        settings: &RecoverySettings,
    ) -> bool {
        let distance = position.distance(target);
        if self.nearest == f64::INFINITY {
            (self.nearest, self.target) = (distance, target);
            self.headway_at = self.headway_at.min(tick);
        } else if distance < self.nearest - NEARER
            || target.distance_squared(self.target) > SHUN_RADIUS * SHUN_RADIUS * 4.0
        {
            (self.nearest, self.target, self.headway_at) = (distance, target, tick);
        }
        let gives_up = tick >= self.headway_at + settings.give_up_ticks;
        if gives_up {
            let [first, second, third, _] = self.shunned;
            self.shunned = [(target, tick + settings.shun_ticks), first, second, third];
        }
        gives_up
    }

    /// Whether it shuns any place at all.
    pub fn shuns_any(&self, tick: u32) -> bool {
        tick < self.shunned[0].1
    }

    /// Whether it has given up on enemies at this place.
    pub fn shuns(&self, tick: u32, place: DVec3) -> bool {
        self.shuns_any(tick)
            && self.shunned.iter().any(|&(shunned, until)| {
                tick < until && shunned.distance_squared(place) < SHUN_RADIUS * SHUN_RADIUS
            })
    }

    /// An enemy has reached it after all: shun nothing.
    pub fn forgive(&mut self) {
        self.shunned = Default::default();
    }
}
