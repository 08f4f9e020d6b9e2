//! Many short lists, packed into one.

use std::ops::Index;

#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// `count` lists, from each item with the number of its list. Items keep their order.
    pub fn new(count: usize, entries: &[(usize, T)]) -> Self {
        let mut starts = vec![0; count + 2];
        entries.iter().for_each(|entry| starts[entry.0 + 2] += 1);
        (1..starts.len()).for_each(|list| starts[list] += starts[list - 1]);
        let mut items = Vec::from_iter(entries.iter().map(|entry| entry.1));
        for &(list, item) in entries {
            items[starts[list + 1] as usize] = item;
            starts[list + 1] += 1;
        }
        starts.pop();
        Self { starts, items }
    }
}

impl<T> Lists<T> {
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The lists from `first` up to `end`, as one.
    #[inline(always)]
    pub fn joined(&self, first: usize, end: usize) -> &[T] {
        &self.items[self.starts[first] as usize..self.starts[end] as usize]
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: usize) -> &[T] {
        self.joined(list, list + 1)
    }
}
