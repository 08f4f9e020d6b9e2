//! The most urgent vertex of a large, sparse graph, without a look at every vertex.

/// A complete binary tree, in which each node holds the greatest key below it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tournament<K>(Vec<K>);

impl<K: Copy + Ord> Tournament<K> {
    /// `keys` is not empty.
    pub fn new(keys: &[K]) -> Self {
        let mut nodes = [keys, keys].concat();
        for node in (1..keys.len()).rev() {
            nodes[node] = nodes[2 * node].max(nodes[2 * node + 1]);
        }
        Self(nodes)
    }

    pub fn set(&mut self, place: usize, key: K) {
        let mut node = self.0.len() / 2 + place;
        self.0[node] = key;
        while node > 1 {
            node /= 2;
            self.0[node] = self.0[2 * node].max(self.0[2 * node + 1]);
        }
    }

    pub fn greatest(&self) -> K {
        self.0[1]
    }
}
