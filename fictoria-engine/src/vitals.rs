//! A unit's health and status effects.

use fictoria_threat::{Effects, Health};

use crate::{
    Engine,
    protocol::{ActorId, Effect},
    unit::Unit,
};

/// What each level of speed adds, and of slowness takes away, as in the game.
const SPEED_PER_LEVEL: f64 = 0.2;
const SLOWNESS_PER_LEVEL: f64 = 0.15;

/// A status effect's level, which is its amplifier plus one, and the tick on which it ends.
#[derive(Clone, Copy, Debug, Default)]
struct Lasting {
    level: u32,
    until: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Vitals {
    /// As last read.
    pub health: f64,
    /// When that was, or 0 if it should be read again.
    pub read_at: u32,
    /// By [`Effect`].
    effects: [Lasting; Effect::Slowness as usize + 1],
}

impl Vitals {
    pub fn new(health: f64) -> Self {
        Self {
            health,
            read_at: 0,
            effects: Default::default(),
        }
    }

    fn level(&self, effect: Effect, tick: u32) -> u32 {
        let Lasting { level, until } = self.effects[effect as usize];
        if tick < until { level } else { 0 }
    }

    fn effects(&self, tick: u32) -> Effects {
        let absorption_ticks = self.effects[Effect::Absorption as usize]
            .until
            .saturating_sub(tick);
        Effects::NONE
            .with_absorption(self.level(Effect::Absorption, tick), absorption_ticks)
            .with_health_boost(self.level(Effect::HealthBoost, tick))
            .with_regeneration(self.level(Effect::Regeneration, tick))
    }
}

impl Unit {
    /// The speed at which it is driven, in blocks a tick.
    pub fn speed(&self, tick: u32) -> f64 {
        self.style.mode.tactics.strafe_speed * self.haste(tick)
    }

    /// What skills and status effects multiply its speed by.
    pub fn haste(&self, tick: u32) -> f64 {
        let level = |effect| f64::from(self.vitals.level(effect, tick));
        let ratio = (1.0 + SPEED_PER_LEVEL * level(Effect::Speed))
            * (1.0 - SLOWNESS_PER_LEVEL * level(Effect::Slowness));
        self.boost.speed * ratio.clamp(0.0, 3.0)
    }
}

impl Engine {
    pub(crate) fn on_health(&mut self, id: ActorId, health: f64) {
        let tick = self.tick;
        self.actors[id].account.set_health(health);
        if let Some(unit) = self.unit_mut(id) {
            (unit.vitals.health, unit.vitals.read_at) = (health, tick);
            let health = Health {
                current: health,
                base_max: unit.breed.kind.health,
            };
            unit.survival
                .handle_vitals(tick, health, unit.vitals.effects(tick));
        }
    }

    pub(crate) fn on_effect(&mut self, id: ActorId, effect: Effect, amplifier: u32, ticks: u32) {
        let until = self.tick.saturating_add(ticks);
        if let Some(unit) = self.unit_mut(id) {
            unit.vitals.effects[effect as usize] = Lasting {
                level: amplifier + 1,
                until,
            };
            unit.vitals.read_at = 0;
        }
    }

    pub(crate) fn on_variant(&mut self, id: ActorId, variant: i32) {
        if let Some(unit) = self.unit_mut(id) {
            unit.set_variant(variant);
        }
    }
}
