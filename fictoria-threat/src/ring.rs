//! A short history in a fixed array.

/// The newest `N` items. `N` is a power of two, so that indexing needs no division.
#[derive(Clone, Debug)]
pub(crate) struct Ring<T, const N: usize> {
    items: [T; N],
    newest: usize,
    len: usize,
}

impl<T: Copy + Default, const N: usize> Default for Ring<T, N> {
    fn default() -> Self {
        Self {
            items: [T::default(); N],
            newest: 0,
            len: 0,
        }
    }
}

impl<T, const N: usize> Ring<T, N> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_full(&self) -> bool {
        self.len == N
    }

    /// Adds an item, in place of the oldest if there is no room.
    pub fn push(&mut self, item: T) {
        self.newest = (self.newest + N - 1) % N;
        self.items[self.newest] = item;
        self.len = N.min(self.len + 1);
    }

    /// Keeps only the newest `len` items.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub fn newest_mut(&mut self) -> Option<&mut T> {
        (self.len > 0).then(|| &mut self.items[self.newest % N])
    }

    /// The items from the newest to the oldest.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        (0..self.len).map(|back| &self.items[(self.newest + back) % N])
    }
}
