//! Imposing a target.
//!
//! A script cannot set a mob's target. Instead each engaged enemy bears one of a few slot tags, and a
//! unit's targeting goal takes the nearest bearer of the slot that its property names.

use alloc::{vec, vec::Vec};

use crate::{
    Engine,
    actor::{Actor, Actors},
    protocol::ActorId,
    unit::Unit,
};

/// How many slots are weighed for one enemy, so that the cost does not grow with their number.
const TRIES: usize = 6;
/// Another bearer of the slot should be this much farther from the unit than its target, in blocks.
const CLEARANCE: f64 = 8.0;

#[derive(Debug)]
pub(crate) struct Slots {
    /// The bearers of slot 1, of slot 2, and so on.
    bearers: Vec<Vec<ActorId>>,
    next: usize,
}

impl Slots {
    pub fn new(count: u32) -> Self {
        Self {
            bearers: vec![Vec::new(); count.max(1) as usize],
            next: 0,
        }
    }

    /// The value of the slot property that turns all of a unit's targeting goals off.
    fn hold_fire(&self) -> u32 {
        self.bearers.len() as u32 + 1
    }

    /// Gives `enemy` a free slot, or else the one whose bearers are farthest from `unit`.
    fn assign(&mut self, enemy: ActorId, unit: ActorId, actors: &Actors) -> u32 {
        let from = actors[unit].position;
        let enough = from.distance(actors[enemy].position) + CLEARANCE;
        let index = self
            .bearers
            .iter()
            .position(Vec::is_empty)
            .unwrap_or_else(|| {
                let (mut best, mut farthest) = (0, -1.0);
                for _ in 0..TRIES {
                    self.next = (self.next + 1) % self.bearers.len();
                    let mut nearest = f64::INFINITY;
                    for &bearer in &self.bearers[self.next] {
                        let distance = from.distance_squared(actors[bearer].position);
                        if distance < nearest {
                            nearest = distance;
                        }
                    }
                    if nearest > farthest {
                        (best, farthest) = (self.next, nearest);
                    }
                    if farthest > enough * enough {
                        break;
                    }
                }
                best
            });
        self.bearers[index].push(enemy);
        index as u32 + 1
    }

    /// Takes an actor's slot back, if it has one.
    pub fn release(&mut self, id: ActorId, actor: &mut Actor) {
        if actor.slot != 0 {
            self.bearers[actor.slot as usize - 1].retain(|&bearer| bearer != id);
            actor.slot = 0;
        }
    }
}

impl Engine {
    /// Counts a unit among its target's attackers, and tags the target if it is the first.
    pub(crate) fn stake_claim(&mut self, unit: &mut Unit, target: ActorId) {
        unit.claim = Some((target, unit.damage_per_second()));
        if self.actors[target].slot == 0 {
            let slot = self.slots.assign(target, unit.id, &self.actors);
            self.actors[target].slot = slot;
            self.out.tag_slot(target, slot, true);
        }
        let enemy = &mut self.actors[target];
        enemy.claims += 1;
        enemy.claimed_damage += unit.damage_per_second();
    }

    /// Undoes [`Self::stake_claim`], and takes the tag off with the last claim.
    pub(crate) fn drop_claim(&mut self, unit: &mut Unit) {
        let Some((target, damage)) = unit.claim.take() else {
            return;
        };
        let enemy = &mut self.actors[target];
        enemy.claims -= 1;
        enemy.claimed_damage -= damage;
        if enemy.claims == 0 && enemy.slot != 0 {
            self.out.tag_slot(target, enemy.slot, false);
            self.slots.release(target, enemy);
        }
    }

    /// Writes a unit's slot property, if it has changed.
    pub(crate) fn impose_target(&mut self, unit: &mut Unit) {
        let slot = match unit.target() {
            Some(target) => self.actors[target].slot,
            // Its own goals would take up what the engine has passed over.
            None if unit.holds_fire(self.tick) => self.slots.hold_fire(),
            None => 0,
        };
        if unit.is_friendly() && unit.slot != Some(slot) {
            unit.slot = Some(slot);
            self.out.set_slot(unit.id, slot);
        }
    }
}
