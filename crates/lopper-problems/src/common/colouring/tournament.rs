//! A tournament tree, which finds the next vertex of a large, sparse graph without a scan.

/// A vertex's key, and then the vertex, which breaks ties.
type Entry = (u64, usize);

/// A complete binary tree, in which each node holds the least entry below it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Tournament(Vec<Entry>);

impl Tournament {
    /// There is a key for each vertex, and at least one vertex.
    pub fn new(keys: impl Iterator<Item = u64>) -> Self {
        let leaves: Vec<Entry> = keys.zip(0..).collect();
        let mut nodes = leaves.repeat(2);
        for node in (1..leaves.len()).rev() {
            nodes[node] = nodes[2 * node].min(nodes[2 * node + 1]);
        }
        Self(nodes)
    }

    pub fn set(&mut self, vertex: usize, key: u64) {
        let (mut node, mut winner) = (self.0.len() / 2 + vertex, (key, vertex));
        while node > 0 && self.0[node] != winner {
            self.0[node] = winner;
            winner = winner.min(self.0[node ^ 1]);
            node /= 2;
        }
    }

    /// The vertex with the least key.
    pub fn winner(&self) -> usize {
        self.0[1].1
    }
}
