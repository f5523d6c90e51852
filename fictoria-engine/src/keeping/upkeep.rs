//! The round that keeps patrols at home, followers near, and the roster's places true.
//!
//! A round goes by the positions that the engine already has. The world is read only to confirm a move.

use alloc::vec::Vec;

use fictoria_capture::{Body, Orders, Post};

use super::{
    job::{Job, Outcome, Stop, step},
    json::{Fields, Json, Out, Writer, fields},
    ledger::{self, Entry, State},
    loaded::Unit,
    places::{AROUND, body_of, cell_of, centre_of, within},
    profile,
};
use crate::config::Keeping;

/// An entry's place is rewritten once its unit is this many blocks from it.
pub(super) const NOTED_WITHIN: u32 = 16;
/// After a player uses a unit, its inventory may be open, so it is checked each round for this many ticks.
pub(super) const WATCH_TICKS: u32 = 600;
/// The most of each chore that one round starts. The rest wait for the next.
const DEPARTURES_A_ROUND: u32 = 8;
const NOTES_A_ROUND: u32 = 4;
const RETURNS_A_ROUND: u32 = 4;
const FOLLOWERS_A_ROUND: u32 = 16;
const ITEM_CHECKS_A_ROUND: u32 = 2;
/// Ticks before another try at moving a unit, which is time enough for the engine to see it move.
const MOVE_WAIT: u32 = 60;

pub(super) fn has_moved(entry: &Entry, to: [i32; 3]) -> bool {
    !within(centre_of(entry.at), centre_of(to), NOTED_WITHIN)
}

#[derive(Clone, Copy)]
struct Place<'a> {
    dimension: &'a str,
    at: [f64; 3],
}

impl<'a> Place<'a> {
    #[inline(never)]
    fn of(fact: &'a Json) -> Self {
        Self {
            dimension: fact.text("dimension"),
            at: fact.point("at"),
        }
    }

    #[inline(never)]
    fn is_near(self, other: Self, blocks: u32) -> bool {
        within(self.at, other.at, blocks) && self.dimension == other.dimension
    }

    /// A post reaches any height.
    fn strays_from(self, post: &'a Post) -> bool {
        let [x, _, z] = centre_of(post.home);
        !self.is_near(
            Self {
                dimension: &post.dimension,
                at: [x, self.at[1], z],
            },
            post.radius,
        )
    }
}

/// Takes one from what a round may still do.
fn spend(left: &mut u32) -> bool {
    let any = *left > 0;
    *left -= u32::from(any);
    any
}

/// Spreads a round's chores over its ticks.
#[derive(Default)]
struct Chores(u32);

impl Chores {
    #[inline(never)]
    fn add(&mut self, job: &mut Job, op: &str, fields: &Fields) {
        job.later(1 + self.0 % Keeping::ROUND_TICKS, op, fields);
        self.0 += 1;
    }

    #[inline(never)]
    fn note(&mut self, job: &mut Job, unit: &Unit, at: [f64; 3]) {
        self.add(job, "moved", fields! { "key": &unit.key, "unit": &unit.id, "dimension": &unit.dimension, "at": &cell_of(at) });
    }
}

/// The request `poll`, made once a second.
pub(super) fn poll(job: &mut Job) -> Outcome {
    let rules = &job.config.rules;
    let follows = rules.catch_up_distance > 0
        && job
            .memory
            .loaded
            .iter()
            .any(|unit| matches!(unit.orders, Orders::Follow));
    let players = if follows {
        job.read("players", "")?.list()
    } else {
        &[]
    };
    let players: Vec<_> = players
        .iter()
        .map(|player| (player.text("id"), Place::of(player)))
        .collect();

    let mut chores = Chores::default();
    while chores.0 < DEPARTURES_A_ROUND
        && let Some((unit, at)) = job.memory.loaded.departed.pop()
    {
        if cell_of(at) != unit.noted {
            chores.note(job, &unit, at);
        }
    }
    let mut units = core::mem::take(&mut job.memory.loaded.units);
    let (mut notes, mut returns, mut checks) =
        (NOTES_A_ROUND, RETURNS_A_ROUND, ITEM_CHECKS_A_ROUND);
    // One owner's followers are gathered in a round.
    let (mut gatherer, mut laggards, mut room) = (None, Writer::default(), FOLLOWERS_A_ROUND);
    let (start, count) = (job.memory.loaded.turn, units.len());
    for index in (start..start + count).map(|index| index % count) {
        let Some(unit) = units[index].as_deref_mut() else {
            continue;
        };
        let at = unit.position(job.engine);
        if unit.is_fighting(job.engine) {
            unit.fought = job.now;
        }
        if notes > 0 && !within(at, centre_of(unit.noted), NOTED_WITHIN) {
            notes -= 1;
            unit.noted = cell_of(at);
            chores.note(job, unit, at);
        }
        if unit.follow_item && (job.now < unit.watch_until || spend(&mut checks)) {
            let follows = matches!(unit.orders, Orders::Follow);
            chores.add(
                job,
                "checkItem",
                fields! { "unit": &unit.id, "follows": follows },
            );
            if job.now >= unit.watch_until {
                job.memory.loaded.turn = index + 1;
            }
        }
        if unit.carried_since.is_some() {
            chores.add(
                job,
                "checkCarried",
                fields! { "unit": &unit.id, "owner": &unit.owner },
            );
            continue;
        }
        if job.now < unit.move_after {
            continue;
        }
        let place = Place {
            dimension: &unit.dimension,
            at,
        };
        match &unit.orders {
            Orders::Patrol(post) if place.strays_from(post) && spend(&mut returns) => {
                chores.add(job, "return", fields! { "unit": &unit.id });
            }
            Orders::Follow
                if room > 0 && job.now.wrapping_sub(unit.fought) >= rules.catch_up_seconds * 20 =>
            {
                let Some(&(id, owner)) = players.iter().find(|(id, _)| *id == unit.owner) else {
                    continue;
                };
                if place.is_near(owner, rules.catch_up_distance)
                    || *gatherer.get_or_insert(id) != id
                {
                    continue;
                }
                laggards.push(unit.actor.0.into());
                room -= 1;
            }
            _ => continue,
        }
        unit.move_after = job.now + MOVE_WAIT;
    }
    job.memory.loaded.units = units;
    if let Some(owner) = gatherer {
        chores.add(
            job,
            "gather",
            fields! { "owner": owner, "actors": Out::Rows(&laggards) },
        );
    }
    Ok(())
}

/// The request `moved`: writes down where a unit is, for when it is no longer loaded.
pub(super) fn moved(job: &mut Job) -> Outcome {
    let request = job.request;
    let mut entry = job
        .memory
        .ledger
        .edit(request.text("key"))
        .ok_or(Stop::Ignore)?;
    // One that has changed dimension was seen there after this was asked for.
    if entry.state == State::Out
        && entry.body == request.text("unit")
        && entry.dimension == request.text("dimension")
    {
        entry.locate(request);
        ledger::save(job, &entry);
    }
    Ok(())
}

/// The request `return`: brings a stray patrol to a safe spot at its home.
pub(super) fn return_home(job: &mut Job) -> Outcome {
    let unit = job.unit()?;
    let Orders::Patrol(post) = profile::read_orders(unit.get("orders")) else {
        return Ok(());
    };
    if !Place::of(unit).strays_from(&post) {
        return Ok(());
    }
    let body = body_of(job.pet(unit.text("type"))?);
    // Home may have been built over, or be a slab, so the places on top of it are tried as well.
    for rise in 0..3 {
        let [x, y, z] = post.home;
        if let Some(feet) = job.place_near(body, &post.dimension, [x, y + rise, z], &AROUND)? {
            step!(job, "teleport", unit.text("id"), &post.dimension, &feet);
            job.see(unit.text("id"), 0);
            break;
        }
    }
    Ok(())
}

/// The request `gather`: brings followers to one safe spot by their owner, from which they spread.
pub(super) fn gather(job: &mut Job) -> Outcome {
    let owner = job.read("player", job.request.text("owner"))?;
    let (mut ids, mut size) = (Vec::new(), [0.0f64; 2]);
    for actor in job.request.get("actors").list() {
        if let Some(Some(unit)) = job.memory.loaded.units.get(actor.int() as usize)
            && unit.owner == owner.text("id")
            && matches!(unit.orders, Orders::Follow)
        {
            ids.push(unit.id.clone());
            size = [size[0].max(unit.size[0]), size[1].max(unit.size[1])];
        }
    }
    if ids.is_empty() {
        return Ok(());
    }
    let feet = job
        .place_by(Body::new(size[0], size[1]), owner)?
        .ok_or(Stop::Ignore)?;
    // Asked for together, so that the host reads them in one go.
    if ids
        .iter()
        .filter(|id| job.read("place", id).is_err())
        .count()
        > 0
    {
        return Err(Stop::Read);
    }
    step!(job, "commit");
    for id in &ids {
        let place = job.read("place", id)?;
        if !place.is_null()
            && !place.is("riding")
            && !Place::of(place).is_near(Place::of(owner), job.config.rules.catch_up_distance)
        {
            step!(job, "teleport", id, owner.text("dimension"), &feet);
        }
    }
    Ok(())
}
