//! The owned units that are in the world, and what their orders mean for their fighting.

use alloc::{boxed::Box, string::String, vec::Vec};

use fictoria_capture::Orders;

use super::{
    job::{Job, step},
    json::Json,
    ledger::Entry,
    places::centre_of,
};
use crate::{Engine, config::Pet, protocol::ActorId, unit::Leash};

/// An owned unit that is in the world.
#[derive(Default)]
pub(super) struct Unit {
    pub id: String,
    pub key: String,
    pub actor: ActorId,
    pub owner: String,
    pub dimension: String,
    pub size: [f64; 2],
    pub orders: Orders,
    pub follow_item: bool,
    /// The entity came out of a structure without its owner, who was not there to tame it again.
    pub untamed: bool,
    /// The tick on which it was picked up, and the id of its carrier once that is known.
    pub carried_since: Option<u32>,
    pub carrier: String,
    /// Where its entry has it.
    pub noted: [i32; 3],
    /// When it was last seen fighting.
    pub fought: u32,
    /// It is not teleported again before this tick.
    pub move_after: u32,
    /// Its inventory is checked on every round until this tick.
    pub watch_until: u32,
}

impl Unit {
    /// Where the engine last saw it.
    pub fn position(&self, engine: &Engine) -> [f64; 3] {
        engine.actors[self.actor].position.into()
    }

    pub fn is_fighting(&self, engine: &Engine) -> bool {
        engine.unit(self.actor).is_some_and(|unit| unit.fighting)
    }

    /// Keeps its fights within its post, and leaves it undriven while it is carried.
    #[inline(never)]
    pub fn restrain(&self, engine: &mut Engine) {
        let Some(unit) = engine.unit_mut(self.actor) else {
            return;
        };
        unit.leash = match &self.orders {
            Orders::Patrol(post) if post.dimension == self.dimension => Some(Leash {
                home: centre_of(post.home).into(),
                radius: post.radius.into(),
            }),
            _ => None,
        };
        // The engine finds out for itself when a ride is over.
        if self.carried_since.is_some() {
            engine.on_riding(self.actor, true);
        }
    }
}

#[derive(Default)]
pub(super) struct Loaded {
    /// By actor.
    pub units: Vec<Option<Box<Unit>>>,
    /// Those that have gone since the last round, and from where.
    pub departed: Vec<(Box<Unit>, [f64; 3])>,
    /// The actor at which the next round starts, so that each unit has its turn.
    pub turn: usize,
}

impl Loaded {
    pub fn iter(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter_map(Option::as_deref)
    }

    #[inline(never)]
    pub fn ids_where(&self, wanted: &dyn Fn(&Unit) -> bool) -> Vec<String> {
        self.iter()
            .filter(|unit| wanted(unit))
            .map(|unit| unit.id.clone())
            .collect()
    }

    #[inline(never)]
    pub fn find(&self, id: &str) -> Option<&Unit> {
        self.iter().find(|unit| unit.id == id)
    }

    pub fn find_mut(&mut self, id: &str) -> Option<&mut Unit> {
        let actor = self.find(id)?.actor;
        self.units[actor.index()].as_deref_mut()
    }

    #[inline(never)]
    pub fn carried_by(&self, owner: &str) -> Option<&Unit> {
        self.iter()
            .find(|unit| unit.carried_since.is_some() && unit.owner == owner)
    }

    pub fn depart(&mut self, actor: ActorId, from: [f64; 3]) {
        if let Some(unit) = self.units.get_mut(actor.index()).and_then(Option::take) {
            self.departed.push((unit, from));
        }
    }
}

/// Starts or goes on keeping track of the fact `unit`, which rides this carrier or none.
pub(super) fn track(
    job: &mut Job,
    pet: &Pet,
    fact: &Json,
    entry: &Entry,
    carrier: &str,
    untamed: bool,
) {
    let actor = ActorId(fact.count("actor"));
    if fact.get("actor").is_null() || !job.engine.unit(actor).is_some_and(|unit| unit.placed) {
        // The engine has yet to take it on, and it is seen again then.
        return;
    }
    // The engine looks up where an idle unit is only every other second.
    job.engine.actors[actor].position = fact.point("at").into();
    let units = &mut job.memory.loaded.units;
    while units.len() <= actor.index() {
        units.push(None);
    }
    let unit = units[actor.index()].get_or_insert_with(|| {
        Box::new(Unit {
            actor,
            id: entry.body.clone(),
            size: [pet.width, pet.height],
            follow_item: pet.follow_item,
            fought: job.now,
            ..Unit::default()
        })
    });
    unit.key = entry.key.clone();
    unit.owner = entry.unit.owner.id.clone();
    unit.dimension = entry.dimension.clone();
    unit.orders = entry.unit.orders.clone();
    unit.untamed = untamed;
    unit.noted = job
        .memory
        .ledger
        .get(&entry.key)
        .map_or(entry.at, |saved| saved.at);
    unit.carried_since = unit
        .carried_since
        .or(Some(job.now))
        .filter(|_| !carrier.is_empty());
    let old_carrier = core::mem::replace(&mut unit.carrier, carrier.into());
    unit.restrain(job.engine);
    if !old_carrier.is_empty() && old_carrier != carrier {
        step!(job, "discard", &old_carrier);
    }
}
