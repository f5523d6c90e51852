//! The ids and enumerations that messages carry.

use super::{Enumeration, Reader, Shape, Wire, macros::enumerations};

/// An entity. The host numbers them densely from 0, and reuses a number after `recycle`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ActorId(pub u32);

impl ActorId {
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<ActorId> for u32 {
    fn from(id: ActorId) -> Self {
        id.0
    }
}

/// A player as an owner, whether or not they are in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OwnerId(pub u32);

/// A dimension. The host numbers them densely from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DimensionId(pub u32);

enumerations! {
    /// What an entity is, if it is not a unit.
    Role {
        /// Any other entity.
        Mob,
        /// A player.
        Player,
        /// A tamed animal.
        Pet,
    }

    /// The source of a hurt.
    Cause {
        /// Anything else.
        Other,
        /// A blow.
        Melee = ["entityAttack", "ramAttack", "maceSmash"],
        /// A projectile.
        Projectile = ["projectile"],
        /// Magic.
        Magic = ["magic", "wither", "sonicBoom", "thorns"],
        /// An explosion.
        Explosion = ["entityExplosion", "blockExplosion", "fireworks"],
        /// Burning.
        Fire = ["fire", "fireTick", "magma", "campfire", "soulCampfire"],
        /// Being in lava.
        Lava = ["lava"],
        /// A fall.
        Fall = ["fall", "stalagmite"],
        /// Being inside a block.
        Suffocation = ["suffocation"],
        /// A command or the void, which nothing lessens or blocks.
        Absolute = ["override", "selfDestruct", "void"],
    }

    /// The status effects that bear on a fight.
    Effect {
        /// Any other.
        Other,
        /// Extra health that is spent first.
        Absorption = ["*absorption"],
        /// A higher maximum.
        HealthBoost = ["*health_boost"],
        /// Health over time.
        Regeneration = ["*regeneration"],
        /// Faster movement.
        Speed = ["*speed"],
        /// Slower movement.
        Slowness = ["*slowness"],
    }

    /// What a probed block is.
    Material {
        /// Any other block.
        Solid,
        /// Too tall to jump.
        Fence = ["*fence", "*fence_gate", "*_wall"],
        /// Water.
        Water = ["*:water", "*:flowing_water", "*:bubble_column"],
        /// It hurts.
        Lava = ["*:lava", "*:flowing_lava", "*:magma", "*:cactus", "*campfire", "*:powder_snow"],
    }

    /// Why a unit did something. Each description is the text of its trace line.
    Reason {
        /// targets {other}: the best choice, {a} blocks away
        Target,
        /// targets {other}: it attacked this unit or its owner, or the owner attacked it
        ForcedTarget,
        /// gives up on {other}: no headway for {a} ticks
        GiveUp,
        /// stands down: no enemy in range
        StandDown,
        /// steps aside: {other} is in the line of fire
        Sidestep,
        /// charges {other} from {a} blocks
        Charge,
        /// strikes {a} enemies with its charge
        Impact,
        /// attacks again: health {a}
        Aggressive,
        /// retreats: health {a} is low
        LowHealth,
        /// retreats: it took {b} in a burst, health {a}
        Burst,
        /// retreats: a wave of {b} is due in {c} ticks, health {a}
        Wave,
        /// retreats: one hit of {b} would kill it, health {a}
        LethalHit,
        /// retreats: it is losing {b} health a second, health {a}
        Attrition,
        /// blocks a hit of {a} from {other}: {b} blocks left
        Parry,
        /// turns back: it is stuck
        StuckReverse,
        /// jumps: it is stuck
        StuckJump,
        /// teleports {a} blocks: it is stuck, buried or in lava
        Rescue,
    }
}
