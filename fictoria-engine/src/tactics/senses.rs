//! What a brain senses. Only what its present state reads is looked for.

use alloc::vec::Vec;

use fictoria_brain::{Needs, Senses, Sighting};
use glam::{DVec3, IVec3};

use super::{NEXT_THOUGHT, custom::Brain, instinct::Instinct};
use crate::{
    Engine,
    config::{Character, Name},
    engine::PERIOD,
    protocol::{ActorId, Find},
    unit::Unit,
};

/// Ticks between surveys of the players, and for how many they go on after they were last wanted.
const SURVEY_TICKS: u32 = 10;
const WANTED_TICKS: u32 = 60;
/// A unit stays awake while what it watches for is this far outside its sight, in blocks.
const NOTICE_MARGIN: f64 = 8.0;
/// Ticks for which a search for blocks is trusted, if it found some and if it did not.
const FOUND_TICKS: u32 = 40;
const NOTHING_TICKS: u32 = 80;
/// The searches that one tick may make for units that are not hurt. Each costs about ten calls.
pub(super) const SEARCHES_A_TICK: u32 = 4;
/// A place that is not reached in this many ticks is passed over for the second many.
const HEADING_TICKS: u32 = 200;
const SHUN_TICKS: u32 = 1200;

const KINDS: [(Find, Needs); 3] = [
    (Find::Food, Needs::FOOD),
    (Find::Water, Needs::WATER),
    (Find::Work, Needs::WORK),
];

#[derive(Debug, Default)]
pub(super) struct Players {
    /// Each player, with what they hold if the project has a name for it.
    pub seen: Vec<(ActorId, Option<Name>)>,
    wanted_until: u32,
    surveyed_at: u32,
}

impl Players {
    pub fn want(&mut self, tick: u32) {
        self.wanted_until = tick + WANTED_TICKS;
    }
}

/// The nearest block of one kind.
#[derive(Clone, Copy, Debug, Default)]
struct Search {
    /// The block, and where to stand at it.
    found: Option<(IVec3, DVec3)>,
    /// When it was made, or 0 if it must be made again.
    made_at: u32,
}

/// What a unit has found around it.
#[derive(Debug, Default)]
pub(super) struct Finds {
    /// Who has hit it since its last step.
    pub attacker: Option<ActorId>,
    /// A search that its next step needs has had to wait, and so does that step.
    pub waiting: bool,
    /// By [`Find`].
    searches: [Search; 3],
    /// When it set out for one of them, or 0.
    set_out_at: u32,
    /// The blocks that it could not reach, the latest first, and until when they are passed over.
    shunned: [IVec3; 4],
    shunned_until: u32,
}

impl Finds {
    /// A new state may read any search, so none that is out of date may stand.
    pub fn look_again(&mut self, tick: u32) {
        for search in &mut self.searches {
            if tick >= search.made_at + FOUND_TICKS {
                search.made_at = 0;
            }
        }
    }

    /// The block at which `place` stands, which is then no longer there to find.
    pub fn use_up(&mut self, place: DVec3) -> Option<(Find, IVec3)> {
        let index = self
            .searches
            .iter()
            .position(|search| search.found.is_some_and(|(_, stand)| stand == place))?;
        let search = &mut self.searches[index];
        // The driver goes on seeing it until the next search, which comes before its next step.
        search.made_at = 0;
        Some((KINDS[index].0, search.found?.0))
    }

    /// It is walking to `place`. If that is a block that it never gets to, it looks for another.
    pub fn head_for(&mut self, place: DVec3, tick: u32) {
        if self.set_out_at == 0 {
            self.set_out_at = tick;
        } else if tick >= self.set_out_at + HEADING_TICKS {
            self.set_out_at = 0;
            if let Some((_, cell)) = self.use_up(place) {
                let [first, second, third, _] = self.shunned;
                (self.shunned, self.shunned_until) =
                    ([cell, first, second, third], tick + SHUN_TICKS);
            }
        }
    }

    pub fn arrive(&mut self) {
        self.set_out_at = 0;
    }
}

impl Engine {
    pub(super) fn survey_players(&mut self) {
        let players = &mut self.tactician.players;
        if self.tick >= players.wanted_until {
            players.seen.clear();
        } else if self.tick >= players.surveyed_at + SURVEY_TICKS {
            players.surveyed_at = self.tick;
            players.seen.clear();
            self.out.survey_players();
        }
    }

    pub(crate) fn on_player(&mut self, id: ActorId, held: Option<Name>) {
        let player = &mut self.actors[id];
        player.keep_until = player.keep_until.max(self.tick + WANTED_TICKS);
        self.tactician.players.seen.push((id, held));
    }

    /// Asks the host for what the coming step will read.
    pub(super) fn sense_for_brain(&mut self, unit: &mut Unit) {
        let (Some(instinct), Some(brain), Some(character)) = (
            &mut unit.talents.instinct,
            &unit.breed.lore.brain,
            &unit.breed.kind.character,
        ) else {
            return;
        };
        let (mind, finds) = (&instinct.mind, &mut instinct.finds);
        let (state, needs) = (brain.state(mind), brain.needs(mind));
        finds.waiting = false;
        for (search, &(find, need)) in finds.searches.iter_mut().zip(&KINDS) {
            let trusted = if search.found.is_some() {
                FOUND_TICKS
            } else {
                NOTHING_TICKS
            };
            // A factor that follows one which failed is not asked, and then neither is the world.
            if needs.contains(need)
                && (search.made_at == 0
                    || mind.consulted().contains(need) && self.tick >= search.made_at + trusted)
            {
                let searches = &mut self.tactician.searches_left;
                if *searches == 0 && self.tick > unit.hurt_at + PERIOD {
                    finds.waiting = true;
                    continue;
                }
                *searches = searches.saturating_sub(1);
                *search = Search {
                    found: None,
                    made_at: self.tick,
                };
                let radius = brain.properties(state).search as u32;
                let from = if self.tick < finds.shunned_until {
                    radius
                } else {
                    0
                };
                self.out
                    .search(unit.id, find, self.actors[unit.id].dimension, from, radius);
            }
        }
        let asks = character.states[state.index()].asks;
        for (number, question) in character.questions.iter().enumerate() {
            if asks >> number & 1 != 0 {
                self.out.ask_factor(
                    unit.id,
                    question.factor,
                    question.value.unwrap_or(f64::NAN),
                    number as u32,
                );
            }
        }
    }

    pub(crate) fn on_found(&mut self, id: ActorId, find: Find, cell: IVec3) {
        let (here, tick) = (self.actors[id].position, self.tick);
        let Some(Instinct { finds, .. }) = self.instinct(id) else {
            return;
        };
        if tick < finds.shunned_until && finds.shunned.contains(&cell) {
            return;
        }
        // It stands on a block that is below its feet, and in one that is not.
        let corner = cell.as_dvec3();
        let stand = DVec3::new(
            corner.x + 0.5,
            corner.y + f64::from(here.y >= corner.y + 1.0),
            corner.z + 0.5,
        );
        let found = &mut finds.searches[find as usize].found;
        if found.is_none_or(|(_, best)| stand.distance_squared(here) < best.distance_squared(here))
        {
            *found = Some((cell, stand));
        }
    }

    pub(super) fn fill_senses(
        &mut self,
        unit: &mut Unit,
        instinct: &mut Instinct,
        brain: &Brain,
        character: &Character,
        senses: &mut Senses<ActorId>,
    ) {
        let (mind, finds) = (&mut instinct.mind, &mut instinct.finds);
        if let Some(attacker) = finds.attacker.take() {
            mind.memory
                .handle_hit(Some(attacker), self.actors[attacker].position);
        }
        senses.health = unit.vitals.health / unit.breed.kind.health;
        senses.engaged = unit.target().is_some();
        senses.mode = unit.style.mode.variant.unwrap_or(0) as u32;
        let stand = |find: Find| finds.searches[find as usize].found.map(|(_, stand)| stand);
        (senses.food, senses.water, senses.work) =
            (stand(Find::Food), stand(Find::Water), stand(Find::Work));

        let needs = brain.needs(mind);
        let sight = brain.properties(brain.state(mind)).sight;
        if needs.contains(Needs::HOSTILE) {
            // A factor may name a greater distance than `sight`.
            let hostile = self.nearest_foe(unit, sight.max(unit.style.targeting.normal_range));
            senses.hostile = hostile.map(|id| Sighting {
                id,
                position: self.actors[id].position,
            });
        }
        if needs.contains(Needs::MATE) {
            for &other in &self.tactician.fertile {
                let willing = |mate: &Unit| {
                    mate.breed.kind.id == unit.breed.kind.id
                        && mate
                            .talents
                            .instinct
                            .as_ref()
                            .is_some_and(|mate| mate.mind.memory.is_fertile())
                };
                if self.unit(other).is_some_and(willing) {
                    self.sight(unit, other, sight, &mut senses.mate);
                }
            }
        }
        if needs.contains(Needs::ATTRACTOR) || needs.contains(Needs::LEADER) {
            self.tactician.players.want(self.tick);
            for &(player, held) in &self.tactician.players.seen {
                if held.is_some_and(|held| character.attractors.contains(&held)) {
                    self.sight(unit, player, sight + NOTICE_MARGIN, &mut senses.attractor);
                }
                if instinct.following
                    && needs.contains(Needs::LEADER)
                    && self.actors[player].owner == self.actors[unit.id].owner
                {
                    self.sight(unit, player, f64::INFINITY, &mut senses.leader);
                }
            }
        }
        let notice = (sight + NOTICE_MARGIN) * (sight + NOTICE_MARGIN);
        let close = senses
            .hostile
            .is_some_and(|hostile| hostile.position.distance_squared(senses.position) < notice);
        if close || senses.attractor.is_some() || senses.leader.is_some() {
            unit.awake_until = unit.awake_until.max(self.tick + NEXT_THOUGHT);
        }
    }

    /// Makes `other` the sighting, if it is within `range` and nearer than the one so far.
    #[inline(never)]
    fn sight(&self, unit: &Unit, id: ActorId, range: f64, nearest: &mut Option<Sighting<ActorId>>) {
        let (me, other) = (&self.actors[unit.id], &self.actors[id]);
        let bound = nearest.map_or(range, |nearest| nearest.position.distance(me.position));
        if other.is_alive()
            && other.dimension == me.dimension
            && other.position.distance(me.position) <= bound
        {
            *nearest = Some(Sighting {
                id,
                position: other.position,
            });
        }
    }
}
