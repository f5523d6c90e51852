//! Whom a unit attacks: the engine's choice first, and then goals that work with no script.

use serde_json::{Value, json};

use super::{
    Entity, Pack,
    entity::number,
    filter::{all, any, family, not, other},
};
use crate::project::{Mode, Unit};

pub(super) const SLOT_GOAL: &str = "minecraft:behavior.nearest_prioritized_attackable_target";

/// Ticks between the slot goal's scans: the delay before the engine's choice takes hold.
const SLOT_SCAN_TICKS: u32 = 2;

/// Vanilla types whose family is not their name.
const FAMILIES: [(&str, &str); 11] = [
    ("cave_spider", "cavespider"),
    ("elder_guardian", "guardian_elder"),
    ("ender_dragon", "dragon"),
    ("iron_golem", "irongolem"),
    ("magma_cube", "magmacube"),
    ("mooshroom", "mushroomcow"),
    ("polar_bear", "polarbear"),
    ("skeleton_horse", "skeletonhorse"),
    ("snow_golem", "snowgolem"),
    ("villager_v2", "villager"),
    ("zombie_villager_v2", "zombie_villager"),
];

/// The value of the slot property that turns every targeting goal off.
fn hold_fire(pack: &Pack) -> u32 {
    pack.config.rules.target_slots + 1
}

fn slot_is(pack: &Pack, slot: u32) -> Value {
    json!({ "test": "int_property", "domain": pack.id("slot"), "value": slot })
}

/// Declares the property through which the engine names a target.
pub(super) fn slot_property(pack: &Pack, entity: &mut Entity) {
    let definition = json!({ "type": "int", "range": [0, hold_fire(pack)], "default": 0 });
    entity.property(&pack.id("slot"), definition);
}

/// One entry for each slot: my property is *k*, and the other has tag *k*.
pub(super) fn slot_entries(pack: &Pack, unit: &Unit) -> Vec<Value> {
    let entry = |slot| slot_entry(pack, slot, &pack.tag(&format!("slot_{slot}")), unit.range());
    (1..hold_fire(pack)).map(entry).collect()
}

pub(super) fn slot_entry(pack: &Pack, slot: u32, tag: &str, range: f64) -> Value {
    let mut entry = candidate(all([slot_is(pack, slot), other("has_tag", tag)]), range);
    entry["priority"] = 0.into();
    entry
}

fn candidate(filters: Value, range: f64) -> Value {
    Value::from_iter([
        ("filters", filters),
        ("max_dist", number(range)),
        ("reevaluate_description", true.into()),
    ])
}

/// The goal that takes the engine's choice.
pub(super) fn slot_goal(pack: &Pack, unit: &Unit, entity: &mut Entity) {
    let goal = slot_goal_of(slot_entries(pack, unit), unit.range());
    entity.component(SLOT_GOAL, goal);
}

pub(super) fn slot_goal_of(entries: Vec<Value>, range: f64) -> Value {
    let mut goal = json!({
        "priority": 0,
        "must_see": false,
        "reselect_targets": true,
        "scan_interval": SLOT_SCAN_TICKS,
        "within_radius": number(range),
    });
    goal["entity_types"] = entries.into();
    goal
}

pub(super) fn follow_range(unit: &Unit, entity: &mut Entity) {
    let range = number(unit.range().ceil());
    entity.component(
        "minecraft:follow_range",
        json!({ "value": range, "max": range }),
    );
}

/// The goals with which a friendly unit fights while the engine names no target.
pub(super) fn fallback_goals(pack: &Pack, unit: &Unit, entity: &mut Entity) {
    let free = not(slot_is(pack, hold_fire(pack)));
    let wild = not(other("has_component", "minecraft:is_tamed"));
    let no_friend = all([
        free.clone(),
        not(family("player")),
        not(family("dm")),
        wild.clone(),
    ]);
    // The game itself spares a mob that has the same owner.
    let attacker = match pack.config.rules.rival_armies {
        true => all([
            free.clone(),
            not(family("player")),
            any([family("dm"), wild]),
        ]),
        false => no_friend.clone(),
    };
    for (priority, goal, filter) in [
        (1, "hurt_by_target", attacker),
        (2, "owner_hurt_by_target", no_friend.clone()),
        (3, "owner_hurt_target", no_friend),
    ] {
        let entity_types = [candidate(filter, unit.range())];
        let body = json!({ "priority": priority, "entity_types": entity_types });
        entity.component(&format!("minecraft:behavior.{goal}"), body);
    }

    let enemies = &pack.config.rules.enemies;
    if enemies.queries() == 0 {
        return;
    }
    let of_family = enemies.families.iter().map(|name| family(name));
    let of_type = enemies.types.iter().map(|id| family(&family_of(pack, id)));
    let spared = enemies.except.iter().map(|id| match id.as_str() {
        // The brute has the piglin's family too, and is never calm.
        "minecraft:piglin" => any([not(family("piglin")), family("piglin_brute")]),
        _ => not(family(&family_of(pack, id))),
    });
    let wanted = [free, any(of_family.chain(of_type)), not(family("dm"))];
    hunt(unit, entity, all(wanted.into_iter().chain(spared)));
}

/// The goals with which a hostile unit hunts players and friendly units.
pub(super) fn hostile_goals(unit: &Unit, entity: &mut Entity) {
    let entity_types = [candidate(not(family("monster")), unit.range())];
    let retaliate = json!({ "priority": 1, "entity_types": entity_types });
    entity.component("minecraft:behavior.hurt_by_target", retaliate);
    hunt(unit, entity, any([family("player"), family("irongolem")]));
}

fn hunt(unit: &Unit, entity: &mut Entity, filter: Value) {
    // Each mode has its own range.
    let entry = |mode: &Mode| {
        let in_mode = mode
            .variant
            .map(|variant| json!({ "test": "is_variant", "value": variant }));
        let filter = in_mode.map_or(filter.clone(), |in_mode| all([in_mode, filter.clone()]));
        candidate(filter, mode.tactics.normal_range)
    };
    let goal = json!({
        "priority": 4,
        "must_see": true,
        "reselect_targets": true,
        "within_radius": number(unit.range()),
        "entity_types": Value::from_iter(unit.modes.iter().map(entry)),
    });
    entity.component("minecraft:behavior.nearest_attackable_target", goal);
}

/// No filter tests an entity's type, so its family stands for it. By custom that is its name.
pub(super) fn family_of(pack: &Pack, id: &str) -> String {
    if pack.project.unit(id).is_some() {
        return id.replace(':', ".");
    }
    let name = id.rsplit(':').next().unwrap_or(id);
    let known = FAMILIES.iter().find(|(vanilla, _)| *vanilla == name);
    known.map_or(name, |(_, family)| family).into()
}
