//! Names that compare in one instruction, and the hashes that the world uses.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::ops::Deref;
use std::sync::Arc;

/// A map for look-ups only: its order must never reach the world.
pub(crate) type Map<K, V> = HashMap<K, V, BuildHasherDefault<ahash::AHasher>>;

/// FNV-1a, which is the same on every machine and in every release.
#[derive(Clone, Copy)]
pub(crate) struct Digest(pub u64);

impl Digest {
    pub const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    pub fn add(&mut self, bytes: impl AsRef<[u8]>) {
        for &byte in bytes.as_ref() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
}

/// A tag, family, property or type name.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    hash: u64,
    text: Arc<str>,
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        let mut digest = Digest::EMPTY;
        digest.add(text);
        Self {
            hash: digest.0,
            text: text.into(),
        }
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

/// The id with `minecraft:` in front, unless it has a namespace.
pub(crate) fn qualified(id: &str) -> String {
    if id.contains(':') {
        id.to_owned()
    } else {
        format!("minecraft:{id}")
    }
}

/// The id without `minecraft:`.
pub(crate) fn bare(id: &str) -> &str {
    id.strip_prefix("minecraft:").unwrap_or(id)
}

/// Whether the id has a namespace that a pack may use.
pub(crate) fn is_custom(id: &str) -> bool {
    id.split_once(':')
        .is_some_and(|(space, name)| !space.is_empty() && space != "minecraft" && !name.is_empty())
}
