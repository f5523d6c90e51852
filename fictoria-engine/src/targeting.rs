//! Choosing a unit's target.

use fictoria_threat::{Candidate, Priority};
use glam::DVec3;

use crate::{
    Engine,
    actor::{Actor, is_foe},
    config::CombatType,
    protocol::{ActorId, OwnerId, Reason},
    unit::Unit,
};

/// An enemy has attackers enough when they would kill it within this many seconds.
const ENOUGH_SECONDS: f64 = 1.0;
/// The multiplier on such an enemy's weight, which puts it behind any other in range.
const CROWDED: f64 = 0.85;
/// A melee unit doesn't walk far for that, so its multiplier is worth about a dozen blocks.
const CROWDED_MELEE: f64 = 0.99;
/// In place of its focus, for a target that others will kill: ahead of the crowded, behind the rest.
const NEEDLESS: f64 = 0.9;
/// How long a mob that attacked counts as an enemy, in ticks.
const PROVOKED_TICKS: u32 = 600;
/// A unit on a leash fights enemies this far outside it, in blocks, or at any range if it shoots.
const LEASH_MARGIN: f64 = 2.0;

/// An owner's latest quarrels, each with its tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grudges {
    attacker: (ActorId, u32),
    victim: (ActorId, u32),
}

impl Engine {
    /// The nearest enemy of a friendly unit, by the snapshot.
    pub(crate) fn nearest_foe(&self, unit: &Unit, radius: f64) -> Option<ActorId> {
        let me = &self.actors[unit.id];
        let foes = &self.realms[me.dimension.0 as usize].foes;
        let accept = |id| is_foe(me, &self.actors[id], self.tick, self.rules.rival_armies);
        Some(foes.nearest_where(me.position, radius, accept)?.id)
    }

    pub(crate) fn has_foe_within(&self, unit: &Unit, radius: f64) -> bool {
        !self.realms[self.actors[unit.id].dimension.0 as usize]
            .foes
            .is_empty()
            && self.nearest_foe(unit, radius).is_some()
    }

    /// Calls `act` on up to `count` of a friendly unit's enemies near a place, the nearest first.
    /// Returns how many there were.
    pub(crate) fn for_foes_near(
        &mut self,
        unit: ActorId,
        place: DVec3,
        radius: f64,
        count: u32,
        except: Option<ActorId>,
        act: &mut dyn FnMut(&mut Self, ActorId),
    ) -> u32 {
        let mut found = core::mem::take(&mut self.found);
        // The snapshot may hold a few who have died since, or who are friends.
        self.realms[self.actors[unit].dimension.0 as usize]
            .foes
            .nearest_k(place, radius, count as usize * 2 + 2, &mut found);
        let mut acted = 0;
        for foe in &found {
            if acted < count && Some(foe.id) != except && self.is_foe(unit, foe.id) {
                acted += 1;
                act(self, foe.id);
            }
        }
        self.found = found;
        acted
    }

    /// Makes an enemy, for a while, of a mob that no scan would find.
    pub(crate) fn provoke(&mut self, id: ActorId) {
        let actor = &mut self.actors[id];
        if actor.enemy_until <= self.tick && actor.is_alive() {
            self.out.place(id);
        }
        actor.enemy_until = actor.enemy_until.max(self.tick + PROVOKED_TICKS);
    }

    /// Notes that an owner was hurt by `other`, or hurt it.
    pub(crate) fn note_grudge(&mut self, owner: OwnerId, other: ActorId, priority: Priority) {
        if self.grudges.len() <= owner.0 as usize {
            self.grudges
                .resize(owner.0 as usize + 1, Grudges::default());
        }
        let grudges = &mut self.grudges[owner.0 as usize];
        match priority {
            Priority::OwnersVictim => grudges.victim = (other, self.tick),
            _ => grudges.attacker = (other, self.tick),
        }
        self.provoke(other);
    }

    /// Forces on a unit whoever its owner has lately fought.
    fn take_up_grudges(&self, unit: &mut Unit) {
        let Some(grudges) = self.actors[unit.id]
            .owner
            .and_then(|owner| self.grudges.get(owner.0 as usize))
        else {
            return;
        };
        let settings = &unit.style.targeting;
        for ((other, at), priority) in [
            (grudges.victim, Priority::OwnersVictim),
            (grudges.attacker, Priority::OwnersAttacker),
        ] {
            let outranked = unit
                .targeting
                .forced(self.tick, settings)
                .is_some_and(|(_, held)| held > priority);
            if !outranked && self.tick < at + settings.forced_ticks && self.is_foe(unit.id, other) {
                unit.targeting.force(at, other, priority, settings);
            }
        }
    }

    /// How a unit weighs an enemy, apart from nearness. 0 rules it out.
    #[inline]
    fn appeal(&self, unit: &Unit, id: ActorId, enemy: &Actor) -> f64 {
        let ranged = unit.style.mode.tactics.combat_type == CombatType::Ranged;
        let health = enemy.account.health_left(self.tick);
        let beyond_leash = !ranged
            && unit
                .leash
                .is_some_and(|leash| !leash.holds(enemy.position, LEASH_MARGIN));
        let barred = beyond_leash || !unit.talents.restraint.allows(unit.id, id, enemy);
        if health <= 0.0 || barred || unit.pursuit.shuns(self.tick, enemy.position) {
            0.0
        } else if let Some((_, own)) = unit.claim.filter(|&(target, _)| target == id) {
            let needless = ranged && (enemy.claimed_damage - own) * ENOUGH_SECONDS >= health;
            if needless {
                NEEDLESS / unit.style.targeting.focus
            } else {
                1.0
            }
        } else if enemy.claimed_damage * ENOUGH_SECONDS < health {
            1.0
        } else if ranged {
            CROWDED
        } else {
            CROWDED_MELEE
        }
    }

    pub(crate) fn choose_target(&mut self, unit: &mut Unit) {
        let target = if unit.combat_type() == CombatType::None {
            None
        } else {
            self.give_up_if_hopeless(unit);
            self.take_up_grudges(unit);
            self.given_target(unit).or_else(|| self.best_target(unit))
        };
        if target != unit.target() {
            self.switch_target(unit, target);
        }
        if let Some(target) = target
            && self.actors[target].account.wants_health(self.tick)
        {
            self.out.read_health(target);
        }
        self.impose_target(unit);
    }

    fn best_target(&self, unit: &mut Unit) -> Option<ActorId> {
        let me = &self.actors[unit.id];
        let mut choice = unit
            .targeting
            .begin(self.tick, &unit.style.targeting, |id| {
                let enemy = &self.actors[id];
                self.is_foe(unit.id, id).then(|| Candidate {
                    distance_squared: me.position.distance_squared(enemy.position),
                    multiplier: self.appeal(unit, id, enemy),
                })
            });
        if let Some(bound) = choice.bound() {
            self.realms[me.dimension.0 as usize].foes.search(
                me.position,
                bound,
                |id, distance_squared| {
                    let enemy = &self.actors[id];
                    if !is_foe(me, enemy, self.tick, self.rules.rival_armies) {
                        return f64::INFINITY;
                    }
                    let multiplier = self.appeal(unit, id, enemy);
                    choice.offer(
                        id,
                        Candidate {
                            distance_squared,
                            multiplier,
                        },
                    )
                },
            );
        }
        unit.targeting.commit(self.tick, &choice)
    }

    pub(crate) fn switch_target(&mut self, unit: &mut Unit, target: Option<ActorId>) {
        self.drop_claim(unit);
        let Some(target) = target else { return };
        self.stake_claim(unit, target);
        unit.pursuit.restart(self.tick);
        if let Some(event) = unit.breed.kind.hooks.reset_target {
            self.out.trigger(unit.id, event);
        }
        let forced = unit
            .targeting
            .forced(self.tick, &unit.style.targeting)
            .is_some_and(|(id, _)| id == target);
        let distance = self.actors[unit.id]
            .position
            .distance(self.actors[target].position);
        self.trace(
            unit.id,
            if forced {
                Reason::ForcedTarget
            } else {
                Reason::Target
            },
            Some(target),
            [distance, 0.0, 0.0],
        );
    }

    fn give_up_if_hopeless(&mut self, unit: &mut Unit) {
        let Some(target) = unit.target() else { return };
        let settings = &unit.style.mode.tactics.movement.recovery;
        // A unit that keeps away on purpose is not failing to get there.
        if unit.blocks.is_guarding() || unit.riding {
            unit.pursuit.restart(self.tick);
        } else if unit.pursuit.gives_up(
            self.tick,
            self.actors[unit.id].position,
            self.actors[target].position,
            settings,
        ) {
            unit.targeting.forget(target);
            self.trace(
                unit.id,
                Reason::GiveUp,
                Some(target),
                [f64::from(settings.give_up_ticks), 0.0, 0.0],
            );
        }
    }
}
