//! Letting a unit out of its ball.
//!
//! A release only makes a packed entity, from the structure or from the record. The commit is the
//! first [`sight`] of that entity, which spends the token. So if none appears the ball is as it was,
//! and if two do, the second is removed.

use alloc::string::String;

use fictoria_capture::{PlaceError, Record, checksum};

use super::{
    balls::{self, Form, Worth},
    job::{Job, Outcome, Stop, step, tell},
    json::{Json, Out, fields, list},
    ledger::Entry,
    places::{body_of, cell_of},
    profile, sight,
};

/// How many ticks a structure's entity has to appear.
const ARRIVAL_TICKS: u32 = 20;
/// After this many releases in a row at which none did, the structure counts as missing.
const MAX_NO_SHOWS: u32 = 2;

/// A release whose entity has not been seen yet.
pub(super) struct Pending {
    key: String,
    player: String,
    slot: u32,
    feet: [f64; 3],
    since: u32,
    no_shows: u32,
}

fn pending(job: &Job, key: &str) -> Option<usize> {
    job.memory
        .releases
        .iter()
        .position(|pending| pending.key == key)
}

/// Where the unit with this key was meant to appear just now.
pub(super) fn intended_place(job: &Job, key: &str) -> Option<[f64; 3]> {
    let release = &job.memory.releases[pending(job, key)?];
    (job.now.wrapping_sub(release.since) <= ARRIVAL_TICKS).then_some(release.feet)
}

/// A player used a filled ball on the block face that touches `cell`.
pub(super) fn release(job: &mut Job) -> Outcome {
    let player = job.player()?;
    let (holder, slot, dimension) = (
        player.text("id"),
        player.count("slot"),
        player.text("dimension"),
    );
    let ball = job.read_with("ball", holder, slot.into())?;
    let Some((tier, Form::Cooling | Form::Ready)) = job.ball(ball.text("type")) else {
        return Err(Stop::Ignore);
    };
    let entry = match balls::worth(&job.memory.ledger, ball) {
        Worth::Holds(entry) => entry.clone(),
        Worth::Unknown => return Err(Stop::Refuse("unknown_ball")),
        Worth::Spent => {
            balls::empty(job, holder, slot, tier);
            tell!(job, holder, "spent");
            return Ok(());
        }
    };
    job.commander(&entry.unit.owner.id)?;
    if let left @ 1.. = balls::cooling(job, &entry, tier) {
        tell!(job, holder, "cooling", left.div_ceil(20));
        return Ok(());
    }
    let earlier = pending(job, &entry.key);
    if intended_place(job, &entry.key).is_some() {
        return Err(Stop::Refuse("on_its_way"));
    }
    let no_shows = earlier.map_or(0, |index| job.memory.releases[index].no_shows);
    let body = body_of(job.pet(&entry.unit.kind)?);
    let feet = job
        .place(body, dimension, cell_of(job.request.point("cell")))?
        .map_err(|error| {
            Stop::Refuse(match error {
                PlaceError::Hazard => "unsafe",
                PlaceError::NoFloor => "no_floor",
                _ => "no_room",
            })
        })?;
    let whole =
        entry.whole && no_shows < MAX_NO_SHOWS && job.read("structure", &entry.key)?.is("exists");
    if !whole && job.read("online", &entry.unit.owner.id)?.is_null() {
        return Err(Stop::Refuse("owner_away"));
    }
    let text = record_text(job, &entry, holder, slot)?;

    job.report_failure();
    step!(
        job,
        "undo",
        list![
            "later",
            0,
            Out::Map(fields! { "op": "arrive", "key": &entry.key, "failed": true })
        ]
    );
    if whole {
        step!(job, "placeStructure", &entry.key, dimension, &cell_of(feet));
    } else {
        let record = Record::decode(text).map_err(|_| Stop::Refuse("damaged"))?;
        rebuild(job, &entry, &record, dimension, &feet);
        if entry.whole {
            tell!(job, holder, "rebuilt");
        }
    }
    step!(job, "commit");
    job.later(
        0,
        "arrive",
        fields! { "player": holder, "key": &entry.key, "dimension": dimension },
    );
    if let Some(index) = earlier {
        job.memory.releases.swap_remove(index);
    }
    job.memory.releases.push(Pending {
        key: entry.key,
        player: holder.into(),
        slot,
        feet,
        since: job.now,
        no_shows,
    });
    Ok(())
}

/// The ball's record, if it is the one that was captured. A damaged one gives way to the world's copy.
fn record_text<'a>(job: &mut Job<'a>, entry: &Entry, holder: &str, slot: u32) -> Outcome<&'a str> {
    let sound = |text: &'a Json| {
        Some(text.as_text()).filter(|text| checksum(text.as_bytes()) as i32 == entry.checksum)
    };
    match sound(job.read_with("ballRecord", holder, slot.into())?) {
        Some(text) => Ok(text),
        None => sound(job.read("record", &entry.key)?).ok_or(Stop::Refuse("damaged")),
    }
}

fn rebuild(job: &mut Job, entry: &Entry, record: &Record, dimension: &str, feet: &[f64; 3]) {
    step!(job, "spawn", &record.kind, dimension, feet);
    step!(job, "undo", list!["discard", "new"]);
    step!(job, "tame", "new", &record.owner.id);
    step!(job, "dress", "new", &profile::write(record));
    for item in &record.items {
        step!(job, "rebuildItem", "new", &profile::write_item(item));
    }
    step!(job, "set", "new", "settling", &record.health);
    step!(job, "pack", "new", &entry.key, entry.serial);
}

/// The request `arrive`: looks for the released entity, each tick until it is there.
pub(super) fn arrive(job: &mut Job) -> Outcome {
    let key = job.request.text("key");
    let index = pending(job, key).ok_or(Stop::Ignore)?;
    let waits = job.request.count("waits");
    if job.request.is("failed") || waits >= ARRIVAL_TICKS {
        let release = &mut job.memory.releases[index];
        release.no_shows += u32::from(waits > 0);
        release.since = job.now.wrapping_sub(ARRIVAL_TICKS + 1);
        return Err(Stop::Refuse("failed"));
    }
    let entry = job.memory.ledger.get(key).ok_or(Stop::Ignore)?;
    let serial = entry.serial;
    let found = job.read_with("packed", key, list![serial, job.request.text("dimension")])?;
    match found.list().first() {
        Some(id) => {
            let unit = job.read("unit", id.as_text())?;
            if unit.get("health").number() > 0.0 {
                sight::look_at(job, unit)
            } else {
                Ok(())
            }
        }
        None => {
            job.wait(1);
            Ok(())
        }
    }
}

/// The unit is out, so its ball is emptied. A ball that is not found now is emptied when it turns up.
pub(super) fn conclude(job: &mut Job, entry: &Entry) {
    let Some(index) = pending(job, &entry.key) else {
        return balls::check_later(job, &entry.unit.owner.id, 0);
    };
    let Pending {
        player, slot, feet, ..
    } = job.memory.releases.swap_remove(index);
    job.rescue("checkBalls", "holder", &player);
    job.later(
        0,
        "checkBalls",
        fields! { "holder": &player, "released": &entry.key, "slot": slot },
    );
    step!(job, "sound", "random.pop", &entry.dimension, &feet);
    tell!(job, &player, "released", &profile::title(&entry.unit));
    step!(job, "announce", "release", &entry.body, &player);
}
