//! Keeping a unit from straying, or being knocked or jostled, over a cliff or into lava.

use fictoria_motion::Footing;
use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::{Engine, engine::PERIOD, unit::Unit};

/// Knockback carries a unit for this many ticks, and about this many blocks.
const THROWN_TICKS: u32 = 12;
const THROWN_DISTANCE: f64 = 3.5;
/// How far it may have flown before it is first seen, in blocks.
const HEAD_START: f64 = 0.4;
/// Having met an edge, a unit is watched on every tick for this many.
const WATCH_TICKS: u32 = 100;
/// How far a unit's own legs and its neighbours may move it between two thoughts, in blocks.
const STRAY: f64 = 1.4;
/// The speed at which it gets back from an edge, in blocks a tick.
const RECOIL: f64 = 0.2;

/// What is known of a blow's knockback.
#[derive(Clone, Copy, Debug, Default)]
enum Flight {
    /// There is none, or it leads nowhere dangerous.
    #[default]
    Harmless,
    /// The unit has not been seen since.
    Struck,
    /// It was here on this tick, and its next position will show where it is heading.
    Seen(DVec3, u32),
    /// It is heading over an edge, and must get back here.
    Fatal(DVec2),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Brink {
    flight: Flight,
    lands_at: u32,
    watched_until: u32,
}

impl Brink {
    /// The unit has come near an edge.
    pub fn notice(&mut self, tick: u32) {
        self.watched_until = tick + WATCH_TICKS;
    }

    /// Whether the unit must be located and routed on the next tick too.
    #[inline]
    pub fn is_watched(&self, tick: u32) -> bool {
        tick < self.watched_until || !matches!(self.flight, Flight::Harmless)
    }
}

impl Engine {
    /// A unit has been hurt by something that may throw it.
    pub(crate) fn expect_knockback(&mut self, unit: &mut Unit) {
        let brink = &mut unit.gait.brink;
        brink.lands_at = self.now() + THROWN_TICKS;
        if matches!(brink.flight, Flight::Harmless) {
            brink.flight = Flight::Struck;
        }
        if let Some(drive) = self.movers.get_mut(unit.id) {
            drive.measure_until(brink.lands_at);
        }
        self.list_for_routing(unit);
    }

    /// Has a unit watched while it is near an edge. The engine steers only some of a unit's steps,
    /// and the rest follow no route that has been probed.
    pub(crate) fn look_for_edges(&mut self, unit: &mut Unit) {
        if !unit.fighting || unit.riding {
            return;
        }
        let actor = &self.actors[unit.id];
        let terrain = &mut self.realms[actor.dimension.0 as usize].terrain;
        let midway = actor.position.xz() + unit.gait.wish * (f64::from(PERIOD) / 2.0);
        match terrain.is_near_edge(actor.position.with_xz(midway), STRAY) {
            Ok(false) => {}
            Ok(true) => {
                let until = &mut unit.gait.brink.watched_until;
                *until = (*until).max(self.tick + 2 * PERIOD);
                self.list_for_routing(unit);
            }
            Err(_) => self.lookouts.push(unit.id),
        }
    }

    /// Looks again for those whose probes have come in. Any that still wait try at their next thought.
    pub(crate) fn hear_lookouts(&mut self) {
        for place in 0..self.lookouts.len() {
            self.with_unit(self.lookouts[place], Self::look_for_edges);
        }
        self.lookouts.clear();
    }

    /// Drives a unit back from an edge, and says whether it had to.
    pub(crate) fn keep_from_brink(&mut self, unit: &mut Unit) -> bool {
        let (tick, actor, brink) = (self.tick, &self.actors[unit.id], &mut unit.gait.brink);
        let (here, terrain) = (
            actor.position,
            &mut self.realms[actor.dimension.0 as usize].terrain,
        );
        match brink.flight {
            _ if tick >= brink.lands_at => brink.flight = Flight::Harmless,
            Flight::Struck if actor.located_at == tick => brink.flight = Flight::Seen(here, tick),
            Flight::Seen(first, at) if tick > at => {
                let heading = (here - first).xz().normalize_or_zero();
                let start = first - DVec3::new(heading.x, 0.0, heading.y) * HEAD_START;
                match terrain.obstacle_between(start, start.xz() + heading * THROWN_DISTANCE) {
                    Ok(Some(Footing::Cliff | Footing::Lava)) => {
                        brink.flight = Flight::Fatal(start.xz());
                        brink.notice(tick);
                    }
                    Ok(_) => brink.flight = Flight::Harmless,
                    Err(_) => {}
                }
            }
            _ => {}
        }
        let recoil = match brink.flight {
            Flight::Fatal(start) => {
                let start = start + terrain.away_from_brink(here.with_xz(start)) * HEAD_START;
                ((start - here.xz()) / 3.0).clamp_length_max(2.0 * RECOIL)
            }
            _ if tick >= brink.watched_until || !unit.fighting => return false,
            _ => match terrain.away_from_brink(here) {
                DVec2::ZERO => return false,
                away => away * RECOIL,
            },
        };
        let drive = self.movers.activate(unit.id);
        drive.aim(recoil);
        drive.measure_until(tick + 1);
        drive.hold_until(tick + 1);
        true
    }
}
