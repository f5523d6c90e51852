//! The constants of movement. Speeds are multiples of the fighter's own speed.

/// Declares a settings struct, with each field's default and valid range beside its description.
macro_rules! settings {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$field_doc:meta])* $field:ident: $kind:ty = $default:expr, $min:literal to $max:literal;)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields, rename_all = "camelCase"))]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[$field_doc])*
                #[cfg_attr(doc, doc = concat!("\n\nDefault: ", $default, ". From ", $min, " to ", $max, "."))]
                #[cfg_attr(feature = "schemars", schemars(range(min = $min, max = $max)))]
                pub $field: $kind,
            )*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }
    };
}

/// The finer points of movement.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schemars", schemars(rename = "MovementSettings"))]
#[non_exhaustive]
pub struct Settings {
    /// Strafing and backing off.
    pub ranged: RangedSettings,
    /// Charges, retreats, orbits and blocks.
    pub melee: MeleeSettings,
    /// Getting unstuck, and giving up.
    pub recovery: RecoverySettings,
}

settings! {
    /// How a ranged fighter strafes and backs off.
    RangedSettings {
        /// The shortest time that it keeps one heading, in ticks. It keeps it for up to 20 more.
        heading_ticks: u32 = 30, 5 to 1200;
        /// The chance that it backs off, rather than strafes, inside half its spacing.
        back_chance_near: f64 = 0.7, 0 to 1;
        /// The chance that it backs off outside half its spacing.
        back_chance_far: f64 = 0.2, 0 to 1;
        /// It matches the enemy's speed times this, up to its own speed.
        pace: f64 = 1.3, 0 to 10;
        /// The multiplier on its speed when it backs off or is inside half its spacing.
        haste: f64 = 1.5, 1 to 5;
        /// The multiplier on its speed just after a hit.
        hurt_damping: f64 = 0.45, 0 to 1;
        /// How long a hit slows it, in ticks.
        hurt_ticks: u32 = 8, 0 to 200;
        /// How long it steps aside when a friend is in its line of fire, in ticks.
        sidestep_ticks: u32 = 8, 0 to 200;
    }
}

settings! {
    /// How a melee fighter charges, retreats and blocks.
    MeleeSettings {
        /// The time from the start of one charge to the next, in ticks.
        charge_cooldown: u32 = 100, 0 to 72000;
        /// How far from its victim a charge also strikes, in blocks.
        charge_radius: f64 = 3.5, 0 to 16;
        /// How many enemies a charge strikes at most.
        charge_targets: u32 = 3, 1 to 32;
        /// The speed of a retreat.
        retreat_speed: f64 = 0.85, 0 to 5;
        /// The longest retreat before it orbits, in ticks, unless the enemy is still close.
        retreat_ticks: u32 = 12, 0 to 1200;
        /// The speed of an orbit.
        orbit_speed: f64 = 0.9, 0 to 5;
        /// How long it orbits one way, in ticks.
        orbit_ticks: u32 = 35, 5 to 1200;
        /// The share of its health below which a retreat is an emergency.
        emergency_health: f64 = 0.25, 0 to 1;
        /// The speed of an emergency retreat.
        emergency_speed: f64 = 1.3, 0 to 5;
        /// The speed of a panic retreat, when it is hit while on the defensive.
        panic_speed: f64 = 1.0, 0 to 5;
        /// How long it keeps away without landing a blow before it attacks regardless, in ticks.
        patience: u32 = 200, 0 to 72000;
        /// How long its blocks stay empty before they recharge, in ticks.
        block_recharge: u32 = 60, 0 to 72000;
        /// The share of its health that it needs for its blocks to recharge.
        block_recharge_health: f64 = 0.5, 0 to 1;
    }
}

settings! {
    /// When a fighter counts as stuck, and when it gives up on a target.
    RecoverySettings {
        /// How long it makes no headway before each remedy is tried (reverse, jump, teleport), in ticks.
        stuck_ticks: u32 = 15, 5 to 1200;
        /// How long it pursues a target without getting nearer or landing a hit, in ticks.
        give_up_ticks: u32 = 100, 20 to 72000;
        /// How long it then ignores enemies in that place, in ticks.
        shun_ticks: u32 = 600, 0 to 72000;
        /// The multiplier on its speed in water.
        water_speed: f64 = 0.5, 0 to 1;
    }
}
