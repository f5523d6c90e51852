//! The messages between the host and the engine: the one definition of the buffers' layout.
//!
//! Both directions are flat arrays of `f64`: an opcode, then the message's fields. The JavaScript
//! side is generated from [`REPORTS`], [`COMMANDS`] and [`ENUMS`].

use glam::{DVec3, IVec3};

use crate::config::Name;

mod macros;
mod values;
mod wire;

use macros::{commands, reports};
pub use values::{ActorId, Cause, DimensionId, ENUMS, Effect, Material, OwnerId, Reason, Role};
pub use wire::{Enumeration, Field, Message, Shape};
pub(crate) use wire::{Reader, Wire};

reports! {
    /// An entity that took part in a hit, and was not known. A player is its own owner.
    fn on_met(actor: ActorId, name: Option<Name>, role: Role, owner: Option<OwnerId>);
    /// An entity of one of the project's kinds is in the world.
    fn on_joined(actor: ActorId, name: Name);
    /// The answer to `place` and to `adopt`.
    fn on_placed(actor: ActorId, dimension: DimensionId, at: DVec3);
    /// One of a unit's entity events fired, so its owner or variant may have changed.
    fn on_changed(actor: ActorId);
    /// The answer to `readOwner`.
    fn on_owner(actor: ActorId, owner: Option<OwnerId>);
    /// The answer to `readVariant`.
    fn on_variant(actor: ActorId, variant: i32);
    /// The answer to `locate`.
    fn on_located(actor: ActorId, at: DVec3);
    /// The answer to `readHealth`.
    fn on_health(actor: ActorId, health: f64);
    /// The answer to `readVelocity`.
    fn on_velocity(actor: ActorId, velocity: DVec3);
    /// The answer to `readRiding`.
    fn on_riding(actor: ActorId, riding: bool);
    /// A unit has a status effect, for this many ticks more.
    fn on_effect(actor: ActorId, effect: Effect, amplifier: u32, ticks: u32);
    /// The answer to `scan`: how many entities it found.
    fn on_scanned(dimension: DimensionId, scan: u32, count: u32);
    /// One entity that `readScan` went through.
    fn on_sighted(actor: ActorId, dimension: DimensionId);
    /// The answer to `probe`: the height and material of the block that it met.
    fn on_probed(dimension: DimensionId, cell: IVec3, y: i32, material: Option<Material>);
    /// A player placed or broke a block, or something blew up there.
    fn on_block_changed(dimension: DimensionId, at: DVec3, explosion: bool);
    /// A hurt is about to land; the batch's verdict decides it. `ours` if `damage` caused it.
    fn on_hurting(victim: ActorId, attacker: Option<ActorId>, ammo: Option<Name>, cause: Cause, damage: f64, ours: bool);
    /// A unit's blow or projectile struck, whether or not it hurt.
    fn on_hit(attacker: ActorId, victim: ActorId);
    /// An entity died.
    fn on_died(actor: ActorId);
    /// An entity was removed or unloaded.
    fn on_gone(actor: ActorId);
    /// Someone wants `trace` commands, or no longer does.
    fn on_tracing(on: bool);
}

// The host's interpreter tries opcodes in order, so the frequent ones come first.
commands! {
    /// Adds to an entity's velocity.
    fn impulse(actor: ActorId, impulse: DVec3);
    /// Reads an entity's position.
    fn locate(actor: ActorId);
    /// Reads an entity's velocity.
    fn read_velocity(actor: ActorId);
    /// Reads an entity's health.
    fn read_health(actor: ActorId);
    /// Looks down for a solid or liquid block, from a point above `cell` through `depth` blocks.
    fn probe(dimension: DimensionId, cell: IVec3, from: DVec3, depth: u32);
    /// Reads a new unit's dimension, position and effects.
    fn adopt(actor: ActorId);
    /// Reads an entity's dimension and position.
    fn place(actor: ActorId);
    /// Reads who tamed a unit.
    fn read_owner(actor: ActorId);
    /// Reads a unit's variant.
    fn read_variant(actor: ActorId);
    /// Reads whether a unit rides something, or is carried.
    fn read_riding(actor: ActorId);
    /// Runs one of the project's enemy queries, and keeps its result under the number `scan`.
    fn scan(dimension: DimensionId, scan: u32, query: u32, center: DVec3, radius: f64);
    /// Goes through the next `count` entities of a kept result.
    fn read_scan(dimension: DimensionId, scan: u32, count: u32);
    /// Sets the property that tells a unit's targeting goal which tag to look for.
    fn set_slot(actor: ActorId, slot: u32);
    /// Adds or removes a slot's tag.
    fn tag_slot(actor: ActorId, slot: u32, on: bool);
    /// Adds or removes the tag `dm_has_target`.
    fn tag_fighting(actor: ActorId, on: bool);
    /// Fires an entity event.
    fn trigger(actor: ActorId, event: Name);
    /// Stops an entity.
    fn clear_velocity(actor: ActorId);
    /// Moves an entity, unless blocks are in the way there.
    fn teleport(actor: ActorId, to: DVec3);
    /// Puts out a burning entity.
    fn extinguish(actor: ActorId);
    /// Hurts an entity as a blow from `attacker` would.
    fn damage(victim: ActorId, attacker: Option<ActorId>, amount: f64);
    /// Lets go of an entity. If it turns up again, it is a new actor.
    fn forget(actor: ActorId);
    /// A forgotten actor's number may be used again.
    fn recycle(actor: ActorId);
    /// Why a unit did something. The reason's text says what `other`, `a`, `b` and `c` are.
    fn trace(actor: ActorId, reason: Reason, other: Option<ActorId>, a: f64, b: f64, c: f64);
}
