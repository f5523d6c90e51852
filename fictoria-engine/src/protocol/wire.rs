//! How each type of field is laid out in a buffer.

use glam::{DVec3, IVec3};

use super::{ActorId, DimensionId, OwnerId};
use crate::config::Name;

/// One kind of message.
#[derive(Clone, Copy, Debug)]
pub struct Message {
    /// Its name in Rust.
    pub name: &'static str,
    /// What it means.
    pub doc: &'static str,
    /// What follows its opcode.
    pub fields: &'static [Field],
}

/// One field of a message.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its name in Rust.
    pub name: &'static str,
    /// How it is laid out.
    pub shape: Shape,
}

/// An enumeration, which travels as the index of its variant.
#[derive(Clone, Copy, Debug)]
pub struct Enumeration {
    /// Its name in Rust.
    pub name: &'static str,
    /// Each variant's name and description, and the game's words for it. In a word, a leading `*`
    /// stands for any text.
    pub variants: &'static [(&'static str, &'static str, &'static [&'static str])],
}

/// How a field is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One number.
    Number,
    /// One whole number. Where it is optional, -1 stands for none.
    Integer,
    /// 0 or 1.
    Boolean,
    /// x, y and z.
    Vector,
}

impl Shape {
    /// How many numbers it takes.
    pub const fn width(self) -> usize {
        match self {
            Self::Number | Self::Integer | Self::Boolean => 1,
            Self::Vector => 3,
        }
    }
}

/// The unread part of a batch of reports.
pub(crate) struct Reader<'a>(pub(crate) core::slice::Iter<'a, f64>);

/// A type that can be a field.
pub(crate) trait Wire: Sized {
    const SHAPE: Shape;
    fn take(reader: &mut Reader<'_>) -> Self;
    fn put(self, out: &mut &mut [f64]);
}

impl Wire for f64 {
    const SHAPE: Shape = Shape::Number;

    #[inline(always)]
    fn take(reader: &mut Reader<'_>) -> Self {
        reader.0.next().copied().unwrap_or(0.0)
    }

    #[inline(always)]
    fn put(self, out: &mut &mut [f64]) {
        if let Some(first) = out.split_off_first_mut() {
            *first = self;
        }
    }
}

/// Implements [`Wire`] for a type that converts to and from one number.
macro_rules! scalar {
    ($kind:ty, $shape:ident, $from:expr, $into:expr) => {
        impl Wire for $kind {
            const SHAPE: Shape = Shape::$shape;

            #[inline(always)]
            fn take(reader: &mut Reader<'_>) -> Self {
                $from(f64::take(reader))
            }

            #[inline(always)]
            fn put(self, out: &mut &mut [f64]) {
                f64::put($into(self), out);
            }
        }
    };
}

scalar!(u32, Integer, |n| n as u32, f64::from);
scalar!(i32, Integer, |n| n as i32, f64::from);
scalar!(bool, Boolean, |n| n != 0.0, f64::from);
scalar!(ActorId, Integer, |n| ActorId(n as u32), |id: ActorId| {
    f64::from(id.0)
});
scalar!(OwnerId, Integer, |n| OwnerId(n as u32), |id: OwnerId| {
    f64::from(id.0)
});
scalar!(
    DimensionId,
    Integer,
    |n| DimensionId(n as u32),
    |id: DimensionId| f64::from(id.0)
);
scalar!(Name, Integer, |n| Name(n as u32), |name: Name| f64::from(
    name.0
));

/// For indices and enumerations, which are never negative.
impl<T: Wire> Wire for Option<T> {
    const SHAPE: Shape = Shape::Integer;

    #[inline(always)]
    fn take(reader: &mut Reader<'_>) -> Self {
        let present = reader
            .0
            .as_slice()
            .first()
            .is_some_and(|&number| number >= 0.0);
        let value = T::take(reader);
        present.then_some(value)
    }

    #[inline(always)]
    fn put(self, out: &mut &mut [f64]) {
        match self {
            Some(value) => value.put(out),
            None => (-1.0).put(out),
        }
    }
}

impl Wire for DVec3 {
    const SHAPE: Shape = Shape::Vector;

    #[inline(always)]
    fn take(reader: &mut Reader<'_>) -> Self {
        Self::new(f64::take(reader), f64::take(reader), f64::take(reader))
    }

    #[inline(always)]
    fn put(self, out: &mut &mut [f64]) {
        self.x.put(out);
        self.y.put(out);
        self.z.put(out);
    }
}

impl Wire for IVec3 {
    const SHAPE: Shape = Shape::Vector;

    #[inline(always)]
    fn take(reader: &mut Reader<'_>) -> Self {
        DVec3::take(reader).as_ivec3()
    }

    #[inline(always)]
    fn put(self, out: &mut &mut [f64]) {
        self.as_dvec3().put(out);
    }
}
