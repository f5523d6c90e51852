//! Axis-aligned boxes.

use glam::DVec3;

use crate::math::{max, min};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub const EMPTY: Self = Self {
        min: DVec3::INFINITY,
        max: DVec3::NEG_INFINITY,
    };

    #[inline]
    pub fn include(&mut self, point: DVec3) {
        self.min = each_axis(min, self.min, point);
        self.max = each_axis(max, self.max, point);
    }

    pub fn union(mut self, other: &Self) -> Self {
        self.include(other.min);
        self.include(other.max);
        self
    }

    pub fn center(&self) -> DVec3 {
        (self.min + self.max) * 0.5
    }

    /// How far outside the box `point` lies along each axis.
    #[inline]
    pub fn gap(&self, point: DVec3) -> DVec3 {
        let signed = each_axis(max, self.min - point, point - self.max);
        each_axis(max, signed, DVec3::ZERO)
    }

    /// The squared distance from `point` to the farthest corner.
    pub fn farthest_squared(&self, point: DVec3) -> f64 {
        each_axis(max, point - self.min, self.max - point).length_squared()
    }
}

#[inline]
fn each_axis(pick: impl Fn(f64, f64) -> f64, a: DVec3, b: DVec3) -> DVec3 {
    DVec3::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.z, b.z))
}
