/// What one block is to a unit that stands in it or on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cell {
    /// Air, or something harmless that a unit walks through, such as grass.
    Open,
    /// Water, in which a unit floats.
    Water,
    /// A block that stops a unit and bears it.
    Solid,
    /// Unfit to stand in or on, but harmless to stand beside: a cactus, a portal, the top of a fence.
    Hazard,
    /// Lava or fire, which spreads: unfit even to stand beside.
    Burning,
    /// Outside the world, or in a chunk that is not loaded.
    Unloaded,
    /// Not read yet. See [`PlaceError::Unknown`].
    Unknown,
}

const BURNING: [&str; 4] = ["fire", "flowing_lava", "lava", "soul_fire"];
const WATER: [&str; 3] = ["bubble_column", "flowing_water", "water"];
const HAZARDS: [&str; 13] = [
    "cactus",
    "campfire",
    "end_gateway",
    "end_portal",
    "fence_gate",
    "magma",
    "pointed_dripstone",
    "portal",
    "powder_snow",
    "soul_campfire",
    "sweet_berry_bush",
    "web",
    "wither_rose",
];
/// These reach half a block into the cell above them.
const TALL_ENDINGS: [&str; 3] = ["_fence", "_fence_gate", "_wall"];

impl Cell {
    /// Classifies a Bedrock block from its type id and from whether it stops a ray.
    pub fn of_block(type_id: &str, solid: bool) -> Self {
        let name = type_id.strip_prefix("minecraft:").unwrap_or(type_id);
        if BURNING.contains(&name) {
            Self::Burning
        } else if WATER.contains(&name) {
            Self::Water
        } else if HAZARDS.contains(&name) || TALL_ENDINGS.iter().any(|end| name.ends_with(end)) {
            Self::Hazard
        } else if solid {
            Self::Solid
        } else {
            Self::Open
        }
    }
}

/// Why a unit cannot be put somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// A block is in the way of its box.
    #[error("not enough room")]
    Blocked,
    /// It would be in, on or beside something that hurts.
    #[error("too close to a hazard")]
    Hazard,
    /// It would fall further than is harmless.
    #[error("nothing to stand on")]
    NoFloor,
    /// Part of the place is not loaded.
    #[error("the place is not loaded")]
    Unloaded,
    /// The answer depends on cells that were [`Cell::Unknown`]. Read those that were asked for,
    /// and try again.
    #[error("more blocks must be read")]
    Unknown,
}

/// A fall of up to three blocks does no damage.
const HARMLESS_FALL: i32 = 3;
/// Bounds the work that one call can do.
const MAX_SPAN: i32 = 16;

/// A unit's collision box, rounded up to whole blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    width: i32,
    height: i32,
}

impl Body {
    /// A box of this width and height in blocks, each taken as at least 1 and at most 16.
    pub fn new(width: f64, height: f64) -> Self {
        // The game keeps sizes as 32-bit floats, so a box of 2 may read a little over 2.
        let span = |size: f64| ((size + 0.9999) as i32).clamp(1, MAX_SPAN);
        Self {
            width: span(width),
            height: span(height),
        }
    }

    /// Finds where the unit's feet go so that it stands safely at `cell`, or on the floor up to
    /// three blocks under it. A wide unit is shifted sideways as needed, but always takes in that
    /// column, so it never ends up behind a wall.
    ///
    /// In the open this reads 11 cells for a unit of a player's size.
    ///
    /// # Errors
    ///
    /// When there is no such place. Of several reasons, a hazard is the one given.
    pub fn place(
        self,
        cell: [i32; 3],
        mut world: impl FnMut([i32; 3]) -> Cell,
    ) -> Result<[f64; 3], PlaceError> {
        self.search(cell, &mut world)
    }

    fn search(self, cell: [i32; 3], world: &mut World<'_>) -> Result<[f64; 3], PlaceError> {
        let [x, y, z] = cell;
        if [x, y, z].iter().any(|n| n.unsigned_abs() > 1 << 30) {
            return Err(PlaceError::Unloaded);
        }
        let y = floor_under([x, y, z], world)?;
        let mut reason = PlaceError::Blocked;
        // Starts from the middle, so that the unit is centred on the cell when there is room.
        let shift = |n: i32| (n + self.width / 2) % self.width;
        for n in 0..self.width * self.width {
            let corner = [x - shift(n / self.width), y, z - shift(n % self.width)];
            match self.check(corner, world) {
                Ok(()) => {
                    let centre = |low: i32| f64::from(low) + f64::from(self.width) / 2.0;
                    return Ok([centre(corner[0]), f64::from(y), centre(corner[2])]);
                }
                Err(PlaceError::Unknown) => return Err(PlaceError::Unknown),
                Err(other) if reason != PlaceError::Hazard => reason = other,
                Err(_) => {}
            }
        }
        Err(reason)
    }

    /// Checks the box whose lowest corner is given, the layer under it and the cells at its sides.
    fn check(self, [x, y, z]: [i32; 3], world: &mut World<'_>) -> Result<(), PlaceError> {
        let mut result = Ok(());
        let outside = |n: i32| u8::from(n < 0 || n == self.width);
        for dy in -1..self.height {
            for dx in -1..=self.width {
                for dz in -1..=self.width {
                    let faces = outside(dx) + outside(dz) + u8::from(dy < 0);
                    if faces > 1 {
                        continue;
                    }
                    let (inside, under) = (faces == 0, dy < 0);
                    match world([x + dx, y + dy, z + dz]) {
                        Cell::Unknown => result = Err(PlaceError::Unknown),
                        Cell::Burning => return Err(PlaceError::Hazard),
                        Cell::Hazard if inside || under => return Err(PlaceError::Hazard),
                        Cell::Unloaded if inside || under => return Err(PlaceError::Unloaded),
                        Cell::Solid if inside => return Err(PlaceError::Blocked),
                        _ => {}
                    }
                }
            }
        }
        result
    }
}

type World<'a> = dyn FnMut([i32; 3]) -> Cell + 'a;

/// The height at which something let go in this cell comes to rest.
fn floor_under([x, top, z]: [i32; 3], world: &mut World<'_>) -> Result<i32, PlaceError> {
    for y in (top - HARMLESS_FALL - 1..=top).rev() {
        match world([x, y, z]) {
            Cell::Open => {}
            Cell::Solid if y == top => return Err(PlaceError::Blocked),
            Cell::Water if y == top => return Ok(top),
            Cell::Solid | Cell::Water => return Ok(y + 1),
            Cell::Hazard | Cell::Burning => return Err(PlaceError::Hazard),
            Cell::Unloaded => return Err(PlaceError::Unloaded),
            Cell::Unknown => return Err(PlaceError::Unknown),
        }
    }
    Err(PlaceError::NoFloor)
}
