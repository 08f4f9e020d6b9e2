//! A path that can tell in constant time whether it has visited a place.

/// The places visited so far. Without pruning, a place can appear more than once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trail {
    pub(crate) path: Vec<usize>,
    visits: Vec<u32>,
}

impl Trail {
    pub(crate) fn new(places: usize, start: Option<usize>) -> Self {
        let mut trail = Self { path: Vec::new(), visits: vec![0; places] };
        start.inspect(|&place| trail.push(place));
        trail
    }

    #[inline]
    pub(crate) fn push(&mut self, place: usize) {
        self.path.push(place);
        self.visits[place] += 1;
    }

    #[inline]
    pub(crate) fn pop(&mut self) {
        self.path.pop().inspect(|&place| self.visits[place] -= 1);
    }

    /// Whether a place is on the path. An index that is out of range counts as visited.
    #[inline]
    pub(crate) fn has(&self, place: usize) -> bool {
        self.visits.get(place) != Some(&0)
    }

    #[inline]
    pub(crate) fn head(&self) -> Option<usize> {
        self.path.last().copied()
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.path.len()
    }

    /// Two paths have the same shape if the unpruned trees below them are the same.
    pub(crate) fn shape(&self) -> u64 {
        (self.len() as u64) << 32 | self.head().unwrap_or(0) as u64
    }
}
