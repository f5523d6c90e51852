//! Random numbers from 32-bit integers alone.

/// A small seeded generator (xorshift), so that the same seed gives the same fight everywhere.
#[derive(Clone, Debug)]
pub struct Rng(u32);

impl Rng {
    /// A generator for any seed, 0 included.
    pub fn new(seed: u32) -> Self {
        Self(seed.wrapping_mul(0x9E37_79B9).rotate_left(15) | 1)
    }

    fn advance(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.advance() >> 8) / f64::from(1 << 24)
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// A whole number below `bound`, or 0 if that is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        (self.advance() >> 8) % bound.max(1)
    }

    /// 1 or -1.
    pub fn sign(&mut self) -> f64 {
        if self.chance(0.5) { 1.0 } else { -1.0 }
    }
}
