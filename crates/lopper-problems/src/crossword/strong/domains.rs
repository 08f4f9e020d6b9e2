//! The words that each slot can still take, and the letters that each square can, kept arc
//! consistent.
//!
//! A slot's words are a sparse bit set, as in the Compact-Table algorithm of Demeulenaere and
//! others.

use super::index::Index;
use crate::common::bits::ones;
use lopper::Blame;

/// The smallest domain is sought among only so many queued slots, or a huge grid would take
/// quadratic time.
const MOST_COMPARED: usize = 256;

/// 64 words of a list, of which at least one is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub number: u32,
    pub words: u64,
}

impl Block {
    #[inline]
    pub fn each(&self) -> impl Iterator<Item = usize> + use<> {
        let first = 64 * self.number as usize;
        ones(self.words).map(move |bit| first + bit)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Domain {
    /// The range of `blocks` that holds its words.
    start: u32,
    end: u32,
    pub size: u32,
    /// The choices that have made it smaller.
    pub blame: Blame,
}

/// Why a state has no fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    NoWord(usize),
    /// The words of two slots are the same, or too alike.
    SameWord([usize; 2]),
    /// The scores cannot reach their lowest total.
    TooPoor,
}

/// A point to backtrack to: the lengths of the stack of blocks and of the two trails.
#[derive(Clone, Copy, Debug)]
pub struct Mark([usize; 3]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Domains {
    /// For each square, a bit for each letter.
    pub letters: Vec<u64>,
    pub slots: Vec<Domain>,
    /// A stack: a domain that changes is copied to the top.
    blocks: Vec<Block>,
    old_letters: Vec<(usize, u64)>,
    old_slots: Vec<(usize, Domain)>,
    /// While propagating: the slots to revise, and for each square and direction, the letters lost
    /// since that slot was last revised.
    queue: Vec<usize>,
    is_queued: Vec<bool>,
    lost: Vec<[u64; 2]>,
}

impl Domains {
    /// The domains after the given letters have been propagated. Only the slots of the index take
    /// part.
    pub fn new(index: &Index) -> (Self, Option<Failure>) {
        let squares = index.crossings.len();
        let mut domains = Self {
            letters: vec![u64::MAX >> (64 - index.puzzle.list.alphabet.codes()); squares],
            slots: vec![Domain::default(); index.puzzle.slots.len()],
            blocks: Vec::new(),
            old_letters: Vec::new(),
            old_slots: Vec::new(),
            queue: index.slots.clone(),
            is_queued: vec![false; index.puzzle.slots.len()],
            lost: vec![[0; 2]; squares],
        };
        for &slot in &index.slots {
            domains.is_queued[slot] = true;
            let (start, size) =
                (domains.blocks.len() as u32, index.puzzle.words(slot).len() as u32);
            let block = |number| Block {
                number,
                words: u64::MAX >> 64u32.saturating_sub(size - 64 * number),
            };
            domains.blocks.extend((0..size.div_ceil(64)).map(block));
            domains.slots[slot] =
                Domain { start, end: domains.blocks.len() as u32, size, ..Domain::default() };
        }
        if let Some((slot, word)) = index.terms.barred.filter(|it| domains.slots[it.0].size > 0) {
            let Domain { start, end, size, .. } = domains.slots[slot];
            let (at, end) = (start as usize + word / 64, end as usize);
            domains.blocks[at].words &= !(1 << (word % 64));
            let is_spent = domains.blocks[at].words == 0;
            domains.blocks[at..end].rotate_left(is_spent.into());
            (domains.slots[slot].end, domains.slots[slot].size) =
                (end as u32 - u32::from(is_spent), size - 1);
        }
        for (square, given) in index.terms.given.iter().enumerate() {
            given.inspect(|letter| {
                domains.narrow(index, square, 1 << letter, None, Blame::default())
            });
        }
        let failure = domains.propagate(index, 0, &mut |_| {}).err();
        (domains.old_letters, domains.old_slots) = Default::default();
        (domains, failure)
    }

    #[inline]
    pub fn blocks(&self, slot: usize) -> &[Block] {
        &self.blocks[self.slots[slot].start as usize..self.slots[slot].end as usize]
    }

    /// A slot's word with the highest score.
    #[inline]
    pub fn best(&self, slot: usize) -> Option<usize> {
        self.blocks(slot).first()?.each().next()
    }

    #[inline]
    pub fn is_open(&self, square: usize) -> bool {
        !self.letters[square].is_power_of_two()
    }

    pub fn mark(&self) -> Mark {
        Mark([self.blocks.len(), self.old_letters.len(), self.old_slots.len()])
    }

    pub fn go_back(&mut self, Mark([blocks, letters, slots]): Mark) {
        self.blocks.truncate(blocks);
        self.old_letters
            .drain(letters..)
            .rev()
            .for_each(|(square, old)| self.letters[square] = old);
        self.old_slots.drain(slots..).rev().for_each(|(slot, old)| self.slots[slot] = old);
    }

    /// Assigns a letter and propagates it. If that fails, `record_failure` is called with each
    /// square that was involved.
    pub fn write(
        &mut self,
        index: &Index,
        (square, letter): (usize, u8),
        choice: Blame,
        record_failure: &mut dyn FnMut(usize),
    ) -> Result<(), Failure> {
        self.narrow(index, square, 1 << letter, None, choice);
        self.propagate(index, self.blocks.len(), record_failure)
    }

    /// Restricts a square to these letters, and queues its slots for revision, except the one that
    /// caused it.
    #[inline]
    fn narrow(
        &mut self,
        index: &Index,
        square: usize,
        kept: u64,
        cause: Option<usize>,
        blame: Blame,
    ) {
        let before = self.letters[square];
        self.old_letters.push((square, before));
        self.letters[square] &= kept;
        for (direction, crossing) in index.crossings[square].iter().enumerate() {
            let Some((slot, _)) = crossing.filter(|&(slot, _)| Some(slot) != cause) else {
                continue;
            };
            self.lost[square][direction] |= before & !kept;
            if !std::mem::replace(&mut self.is_queued[slot], true) {
                self.queue.push(slot);
                self.old_slots.push((slot, self.slots[slot]));
            }
            self.slots[slot].blame |= blame;
        }
    }

    /// Revises queued slots until none is left. The smallest domain goes first, as it is the
    /// cheapest and the likeliest to fail. The blocks from `own` onwards belong to this node, and
    /// may be changed in place.
    fn propagate(
        &mut self,
        index: &Index,
        own: usize,
        record_failure: &mut dyn FnMut(usize),
    ) -> Result<(), Failure> {
        self.settle(index, own, record_failure)?;
        while let Some(least) = index.terms.least
            && self.drop_poor_words(index, least, own)?
        {
            self.settle(index, own, record_failure)?;
        }
        Ok(())
    }

    /// Drops the words that would bring the total below `least` even if every other slot had its best. A
    /// list has the best first, so they are the end of each domain. Returns whether there were any.
    fn drop_poor_words(&mut self, index: &Index, least: f64, own: usize) -> Result<bool, Failure> {
        let scores = |slot: usize| &index.puzzle.words(slot).scores;
        let best = |own: &Self, slot| own.best(slot).map_or(f64::MIN, |it| scores(slot)[it].into());
        let slack = index.slots.iter().map(|&slot| best(self, slot)).sum::<f64>() - least;
        if slack < 0.0 {
            return Err(Failure::TooPoor);
        }
        for &slot in &index.slots {
            let lowest = best(self, slot) - slack;
            let is_good = |&score: &f32| f64::from(score) >= lowest;
            let worst = self.blocks(slot).last().and_then(|it| it.each().last());
            if worst.is_none_or(|it| is_good(&scores(slot)[it])) {
                continue;
            }
            let (good, old) = (scores(slot).partition_point(is_good), self.slots[slot]);
            let mut start = old.start as usize;
            let length = self.blocks(slot).partition_point(|it| it.each().next() < Some(good));
            if start < own {
                self.blocks.extend_from_within(start..start + length);
                start = self.blocks.len() - length;
            }
            let last = &mut self.blocks[start + length - 1];
            last.words &= u64::MAX >> 64usize.saturating_sub(good - 64 * last.number as usize);
            let size = self.blocks[start..][..length].iter().map(|it| it.words.count_ones()).sum();
            self.slots[slot] = Domain {
                start: start as u32,
                end: (start + length) as u32,
                size,
                blame: Blame::ALL,
            };
            self.old_slots.push((slot, old));
            self.is_queued[slot] = true;
            self.queue.push(slot);
        }
        Ok(!self.queue.is_empty())
    }

    fn settle(
        &mut self,
        index: &Index,
        own: usize,
        record_failure: &mut dyn FnMut(usize),
    ) -> Result<(), Failure> {
        while let Some(next) = (self.queue.len().saturating_sub(MOST_COMPARED)..self.queue.len())
            .min_by_key(|&at| self.slots[self.queue[at]].size)
        {
            let slot = self.queue.swap_remove(next);
            self.is_queued[slot] = false;
            if let Err(failure) = self.revise(index, slot, own, record_failure) {
                self.queue.drain(..).for_each(|slot| self.is_queued[slot] = false);
                self.lost.fill([0; 2]);
                return Err(failure);
            }
        }
        Ok(())
    }

    fn revise(
        &mut self,
        index: &Index,
        slot: usize,
        own: usize,
        record_failure: &mut dyn FnMut(usize),
    ) -> Result<(), Failure> {
        let (run, domain) = (&index.puzzle.slots[slot], self.slots[slot]);
        let direction = usize::from(run.label.is_down);
        for (place, &square) in run.squares.iter().enumerate() {
            if self.lost[square][direction] != 0 {
                self.remove_words(index, slot, place, self.lost[square][direction], own);
            }
        }
        let failure = match self.slots[slot].size {
            0 => Some(Failure::NoWord(slot)),
            1 => self.duplicate(index, slot),
            _ => None,
        };
        for &square in &run.squares {
            if std::mem::take(&mut self.lost[square][direction]) != 0 && failure.is_some() {
                record_failure(square);
            }
        }
        failure.map_or(Ok(()), Err)?;
        let supported = self.supported(index, slot);
        for (&square, kept) in run.squares.iter().zip(supported) {
            if self.letters[square] & !kept != 0 {
                self.narrow(index, square, kept, Some(slot), domain.blame);
            }
        }
        Ok(())
    }

    fn duplicate(&self, index: &Index, slot: usize) -> Option<Failure> {
        let word = |slot: usize| Some(index.puzzle.words(slot).get(self.best(slot)?));
        let own = word(slot)?;
        let is_like = |other: &[u8]| index.puzzle.variety.are_alike(own, other);
        let mut settled = index.slots.iter().filter(|&&it| self.slots[it].size == 1 && it != slot);
        let other = settled.find(|&&it| word(it).is_some_and(is_like));
        let is_taken =
            || index.terms.taken.iter().any(|it| is_like(it)).then_some(Failure::NoWord(slot));
        other.map(|&other| Failure::SameWord([slot, other])).or_else(is_taken)
    }

    /// Drops the words that have one of the lost letters at this place.
    fn remove_words(&mut self, index: &Index, slot: usize, place: usize, lost: u64, own: usize) {
        let (table, words) = (index.table(slot), index.puzzle.words(slot));
        let kept = self.letters[index.puzzle.slots[slot].squares[place]];
        let Domain { start, end, size, .. } = self.slots[slot];
        let (mut from, length) = (start as usize, (end - start) as usize);
        if from < own {
            self.blocks.extend_from_within(from..from + length);
            from = self.blocks.len() - length;
        }
        let blocks = &mut self.blocks[from..from + length];
        let rows = lost.count_ones().min(kept.count_ones());
        if size < rows * (end - start) / 2 {
            for block in &mut *blocks {
                for word in block.each() {
                    block.words ^= (lost >> words.get(word)[place] & 1) << (word % 64);
                }
            }
        } else if rows == lost.count_ones() {
            for row in ones(lost).map(|letter| table.row(place, letter)) {
                blocks.iter_mut().for_each(|block| block.words &= !row[block.number as usize]);
            }
        } else {
            for block in &mut *blocks {
                let number = block.number as usize;
                block.words &=
                    ones(kept).fold(0, |any, letter| any | table.row(place, letter)[number]);
            }
        }
        let (mut left, mut size) = (0, 0);
        for at in 0..length {
            blocks[left] = blocks[at];
            size += blocks[left].words.count_ones();
            left += usize::from(blocks[left].words != 0);
        }
        if from + length == self.blocks.len() {
            self.blocks.truncate(from + left);
        }
        let domain = &mut self.slots[slot];
        (domain.start, domain.end, domain.size) = (from as u32, (from + left) as u32, size);
    }

    /// For each place of a slot, the letters that some word has there.
    fn supported(&self, index: &Index, slot: usize) -> Vec<u64> {
        let (words, blocks) = (index.puzzle.words(slot), self.blocks(slot));
        let mut supported = vec![0; words.length];
        let mut note = |word: usize| {
            supported
                .iter_mut()
                .zip(words.get(word))
                .for_each(|(letters, letter)| *letters |= 1 << letter)
        };
        if self.slots[slot].size as usize <= 64.max(2 * blocks.len()) {
            blocks.iter().flat_map(Block::each).for_each(note);
            return supported;
        }
        // A few words show the common letters, and only the rest are looked for.
        blocks
            .iter()
            .step_by(blocks.len().div_ceil(32))
            .filter_map(|block| block.each().next())
            .for_each(&mut note);
        for (place, (letters, &square)) in
            supported.iter_mut().zip(&index.puzzle.slots[slot].squares).enumerate()
        {
            for letter in ones(self.letters[square] & !*letters) {
                let row = index.table(slot).row(place, letter);
                *letters |= u64::from(
                    blocks.iter().any(|block| block.words & row[block.number as usize] != 0),
                ) << letter;
            }
        }
        supported
    }
}
