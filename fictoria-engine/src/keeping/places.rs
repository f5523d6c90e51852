//! Safe places for a unit to stand, from blocks that the host reads as they are needed.

use alloc::vec::Vec;

use fictoria_capture::{Body, Cell, PlaceError};
use glam::DVec3;

use super::{
    job::{Job, Outcome, Stop},
    json::Json,
};
use crate::config::Pet;

/// A cell and those beside it. None is far enough to be behind a wall.
pub(super) const AROUND: [[i32; 2]; 5] = [[0, 0], [1, 0], [0, 1], [-1, 0], [0, -1]];

/// The blocks that the present request has asked for, in order. They are all in one dimension.
#[derive(Default)]
pub(super) struct Blocks(Vec<([i32; 3], Cell)>);

impl Blocks {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(never)]
    fn find(&self, cell: [i32; 3]) -> Result<usize, usize> {
        self.0.binary_search_by_key(&cell, |known| known.0)
    }

    /// Takes in the fact `block`.
    pub fn learn(&mut self, cell: [i32; 3], block: &Json) {
        if let Ok(index) = self.find(cell) {
            self.0[index].1 = match block {
                Json::Null => Cell::Unloaded,
                _ => Cell::of_block(block.text("type"), block.is("solid")),
            };
        }
    }
}

impl Job<'_> {
    /// Where a unit's feet go for it to stand safely at this cell.
    #[inline(never)]
    pub fn place(
        &mut self,
        body: Body,
        dimension: &str,
        cell: [i32; 3],
    ) -> Outcome<Result<[f64; 3], PlaceError>> {
        let result = body.place(cell, |cell| match self.memory.blocks.find(cell) {
            Ok(index) => self.memory.blocks.0[index].1,
            Err(index) => {
                self.memory.blocks.0.insert(index, (cell, Cell::Unknown));
                self.want_block(dimension, cell);
                Cell::Unknown
            }
        });
        if result == Err(PlaceError::Unknown) {
            Err(Stop::Read)
        } else {
            Ok(result)
        }
    }

    /// A safe place at one of these steps from a cell.
    #[inline(never)]
    pub fn place_near(
        &mut self,
        body: Body,
        dimension: &str,
        [x, y, z]: [i32; 3],
        steps: &[[i32; 2]],
    ) -> Outcome<Option<[f64; 3]>> {
        for [dx, dz] in steps {
            if let Ok(feet) = self.place(body, dimension, [x + dx, y, z + dz])? {
                return Ok(Some(feet));
            }
        }
        Ok(None)
    }

    /// A safe place beside the fact `player`, or else where that player stands.
    #[inline(never)]
    pub fn place_by(&mut self, body: Body, player: &Json) -> Outcome<Option<[f64; 3]>> {
        // On a slab or a path, the feet are inside the block that bears them.
        let [x, y, z] = player.point("at");
        let mut steps = AROUND;
        steps.swap(0, 4);
        self.place_near(
            body,
            player.text("dimension"),
            cell_of([x, y + 0.9, z]),
            &steps,
        )
    }
}

pub(super) fn body_of(pet: &Pet) -> Body {
    Body::new(pet.width, pet.height)
}

#[inline(never)]
pub(super) fn cell_of(at: [f64; 3]) -> [i32; 3] {
    DVec3::from(at).floor().as_ivec3().into()
}

pub(super) fn centre_of([x, y, z]: [i32; 3]) -> [f64; 3] {
    [f64::from(x) + 0.5, f64::from(y), f64::from(z) + 0.5]
}

/// Whether two points are within this many blocks.
pub(super) fn within(a: [f64; 3], b: [f64; 3], blocks: u32) -> bool {
    let blocks = f64::from(blocks);
    DVec3::from(a).distance_squared(b.into()) <= blocks * blocks
}
