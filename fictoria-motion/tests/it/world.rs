use std::collections::HashMap;

use fictoria_motion::{DVec2, DVec3, Ground, IVec3, Pending, Surface, Terrain};

/// The middle of the cell at the origin.
pub const MIDDLE: DVec3 = DVec3::new(0.5, 0.0, 0.5);

/// Solid below a height of 0 and empty from there up, but for the columns that were set.
#[derive(Default)]
pub struct World {
    columns: HashMap<[i32; 2], &'static str>,
}

impl World {
    /// Sets a column, spelled from a height of 2 downward: `.` is air, `#` a block, `|` a fence, `~`
    /// water and `*` lava. The last letter repeats, so plain ground is `...#`.
    pub fn set(&mut self, x: i32, z: i32, column: &'static str) -> &mut Self {
        self.columns.insert([x, z], column);
        self
    }

    /// A world with a long strip of one column at this x.
    pub fn with_strip(x: i32, column: &'static str) -> Self {
        let columns = (-40..=40).map(|z| ([x, z], column)).collect();
        Self { columns }
    }

    /// A world with a square ring of one column around the origin.
    pub fn with_ring(radius: i32, column: &'static str) -> Self {
        let sides = |n| [[n, radius], [n, -radius], [radius, n], [-radius, n]];
        let places = (-radius..=radius).flat_map(sides);
        let columns = places.map(|place| (place, column)).collect();
        Self { columns }
    }

    /// Level ground, with one column in six around the origin replaced by one of these.
    pub fn strewn(rng: &mut fastrand::Rng, kinds: &[&'static str]) -> Self {
        let mut world = Self::default();
        for _ in 0..100 {
            let kind = kinds[rng.usize(..kinds.len())];
            world.set(rng.i32(-12..=12), rng.i32(-12..=12), kind);
        }
        world.columns.remove(&[0, 0]);
        world
    }

    pub fn block(&self, cell: IVec3) -> Option<Surface> {
        let column = self.columns.get(&[cell.x, cell.z]).unwrap_or(&"...#");
        let depth = usize::try_from(2 - cell.y).ok()?;
        match column.as_bytes()[depth.min(column.len() - 1)] {
            b'#' => Some(Surface::Solid),
            b'|' => Some(Surface::Fence),
            b'~' => Some(Surface::Water),
            b'*' => Some(Surface::Lava),
            _ => None,
        }
    }

    /// Whether every point of a line, sampled finely, is over plain ground.
    pub fn is_plain(&self, from: DVec2, to: DVec2) -> bool {
        (0..=400).all(|step| {
            let point = from.lerp(to, f64::from(step) / 400.0).floor();
            !self.columns.contains_key(&[point.x as i32, point.y as i32])
        })
    }

    /// Carries out the probes that are wanted, and counts them.
    pub fn answer(&self, terrain: &mut Terrain) -> usize {
        let mut count = 0;
        while let Some(cell) = terrain.poll_probe() {
            let mut heights = (0..Terrain::PROBE_DEPTH as i32).map(|down| cell.y + 1 - down);
            let ground = heights.find_map(|y| {
                let surface = self.block(cell.with_y(y))?;
                Some(Ground { y, surface })
            });
            terrain.handle_probe(cell, ground);
            count += 1;
        }
        count
    }

    /// Puts a question to an empty cache, and probes for it until it has an answer.
    pub fn ask<T>(&self, mut question: impl FnMut(&mut Terrain) -> Result<T, Pending>) -> T {
        let mut terrain = Terrain::new(u32::MAX);
        for tick in 0..30 {
            terrain.handle_tick(tick);
            match question(&mut terrain) {
                Ok(answer) => return answer,
                Err(Pending) => assert!(self.answer(&mut terrain) > 0, "it waits for no probe"),
            }
        }
        panic!("the probes never ended");
    }
}

/// A unit vector in a random direction.
pub fn heading(rng: &mut fastrand::Rng) -> DVec2 {
    DVec2::from_angle(rng.f64() * std::f64::consts::TAU)
}
