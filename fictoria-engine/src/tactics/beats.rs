//! The tactical clock: the beats that skills count, and that fire a hand-written entity's events.

use alloc::vec::Vec;

use fictoria_clock::{Clock, Gates, Scheduler, Track, Tracks};

use crate::{
    Engine,
    engine::{FIRST_TICK, PERIOD},
    protocol::ActorId,
    unit::Unit,
};

/// A unit that is taken in this soon after the engine started is owed the beats since then.
const CATCH_UP_TICKS: u32 = 40;

#[derive(Debug, Default)]
pub(super) struct Clocks {
    scheduler: Scheduler,
    running: Vec<(ActorId, Clock)>,
    /// The game's tick less the engine's. Beats lie on the game's, so that a reload does not shift them.
    offset: u32,
}

impl Clocks {
    /// Starts the clock of the entity with this id. The engine's `tick` is the game's `game_tick`.
    pub fn start(&mut self, actor: ActorId, id: &[u8], tick: u32, game_tick: u32) {
        self.offset = game_tick.wrapping_sub(tick);
        let age = tick - FIRST_TICK;
        let since = game_tick.saturating_sub(if age < CATCH_UP_TICKS { age } else { 0 });
        self.running.push((actor, self.scheduler.start(id, since)));
    }

    pub fn stop(&mut self, actor: ActorId) {
        if let Some(place) = self.running.iter().position(|&(id, _)| id == actor) {
            self.running.swap_remove(place);
        }
    }
}

impl Engine {
    pub(super) fn beat_clocks(&mut self) {
        let now = self.tick.wrapping_add(self.tactician.clocks.offset);
        if !now.is_multiple_of(PERIOD) {
            return;
        }
        for place in 0..self.tactician.clocks.running.len() {
            let Clocks {
                scheduler, running, ..
            } = &mut self.tactician.clocks;
            let (id, clock) = &mut running[place];
            if scheduler.poll(clock, now) {
                let id = *id;
                self.with_unit(id, Self::beat);
            }
        }
    }

    fn beat(&mut self, unit: &mut Unit) {
        if !unit.breed.kind.beats.is_empty() && unit.styled && unit.style.mode.tactics.clock_time {
            let known = self
                .tactician
                .clocks
                .scheduler
                .extensions(&unit.breed.lore.profile.get());
            self.out
                .read_gates(unit.id, known.unwrap_or(Tracks::EXTENSIONS).bits());
        }
        self.count_second(unit);
    }

    pub(crate) fn on_gates(
        &mut self,
        id: ActorId,
        engaged: bool,
        in_skill: bool,
        declared: u32,
        open: u32,
    ) {
        let Some(unit) = &self.units[id.index()] else {
            return;
        };
        let (scheduler, breed) = (&self.tactician.clocks.scheduler, &unit.breed);
        let mut profile = breed.lore.profile.get();
        scheduler.declare(&mut profile, Tracks::from_bits(declared));
        breed.lore.profile.set(profile);
        let gates = Gates {
            engaged,
            in_skill,
            extensions: Tracks::from_bits(open),
        };
        for track in scheduler.tracks(&profile, gates).iter() {
            self.out.beat(
                id,
                breed.kind.beats[track.number() as usize],
                track.number(),
            );
        }
    }

    pub(crate) fn on_beat_failed(&mut self, id: ActorId, number: u32) {
        let (Some(unit), Some(track)) = (&self.units[id.index()], Track::new(number)) else {
            return;
        };
        let mut profile = unit.breed.lore.profile.get();
        if self.tactician.clocks.scheduler.trip(&mut profile, track) {
            self.out.warn_of_breaker(unit.breed.kind.id, number);
        }
        unit.breed.lore.profile.set(profile);
    }
}
