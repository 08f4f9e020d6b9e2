//! A pattern compiled into instructions, called ops. Counted repeats are unrolled, so the index of
//! an op says all that is left to match.

mod compile;

use crate::Dialect;
use crate::anchor::Anchor;
use crate::case::Case;
use crate::class::Class;
use crate::literals::Literals;
use crate::syntax::AtomicKind;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub enum Op {
    /// Takes a character of this class.
    Take(usize),
    Anchor(Anchor),
    Backreference(usize, Case),
    /// The same as `Take` and `Backreference`, from right to left.
    TakeBack(usize),
    BackreferenceBack(usize, Case),
    /// Goes back this many characters, to look behind.
    Back(usize),
    /// The one op with a choice: see [`Program::forks`].
    Fork(usize),
    Jump(usize),
    /// Puts the position in this register.
    Save(usize),
    /// Forgets what this group has captured.
    Unset(usize),
    If {
        group: usize,
        otherwise: usize,
    },
    /// These two enclose an iteration of a repeat that could match nothing. An empty iteration is
    /// the last, and in JavaScript it fails.
    BeginRound,
    EndRound {
        exit: usize,
    },
    /// These two enclose the atomic group that has this index in [`Program::atomics`].
    Enter(usize),
    Leave(usize),
    Match,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BranchKind {
    More,
    Enough,
    Alternative,
    /// Into a negative lookaround, and past it.
    Inside,
    Past,
}

/// One of a fork's choices.
#[derive(Clone, Debug)]
pub struct Branch {
    pub target: usize,
    pub kind: BranchKind,
    pub first_set: FirstSet,
}

/// The FIRST set of a branch, which holds the characters that it can begin with. There is a bit for
/// each ASCII character, one for all others, and one for the end of the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FirstSet([u64; 3]);

impl FirstSet {
    const ANY: Self = Self([!0; 3]);

    #[inline]
    pub fn admits(&self, next: Option<&char>) -> bool {
        let bit = next.map_or(129, |&character| (character as usize).min(128));
        self.0[bit / 64] >> (bit % 64) & 1 == 1
    }

    fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

#[derive(Debug, Default)]
pub struct Program {
    pub pattern: Vec<char>,
    pub ops: Vec<Op>,
    /// For each op, its characters in the pattern.
    pub spans: Vec<Range<usize>>,
    pub classes: Vec<Class>,
    /// The branches of each fork, with the preferred one first.
    pub forks: Vec<Vec<Branch>>,
    /// For each fork, the characters for which its only branch consumes one character and loops
    /// back.
    pub loops: Vec<FirstSet>,
    pub atomics: Vec<AtomicKind>,
    pub names: Vec<Option<String>>,
    /// The groups that a backreference or a condition looks at.
    pub consulted: Vec<usize>,
    pub first_set: FirstSet,
    pub literals: Literals,
    pub dialect: Dialect,
    pub has_code_units: bool,
    parts: usize,
    /// Whether the part that is being compiled is matched from right to left.
    is_backwards: bool,
}

impl Program {
    /// Computes the FIRST sets by iterating to a fixed point. A branch that its set rules out would
    /// fail before it had any effect.
    fn find_first_sets(&mut self) {
        let mut first_sets = vec![FirstSet::default(); self.ops.len()];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for at in (0..self.ops.len()).rev() {
                let first_set = match self.ops[at] {
                    Op::Take(class) => {
                        let [low, high] = self.classes[class].ascii;
                        FirstSet([low, high, 1])
                    }
                    Op::Fork(fork) => self.forks[fork]
                        .iter()
                        .fold(FirstSet::default(), |all, branch| all.or(first_sets[branch.target])),
                    Op::Jump(target) => first_sets[target],
                    Op::If { otherwise: other, .. } | Op::EndRound { exit: other } => {
                        first_sets[at + 1].or(first_sets[other])
                    }
                    Op::Anchor(_) | Op::Save(_) | Op::Unset(_) | Op::BeginRound | Op::Enter(_) => {
                        first_sets[at + 1]
                    }
                    _ => FirstSet::ANY,
                };
                has_changed |= std::mem::replace(&mut first_sets[at], first_set) != first_set;
            }
        }
        self.forks
            .iter_mut()
            .flatten()
            .for_each(|branch| branch.first_set = first_sets[branch.target]);
        self.first_set = first_sets[0];
    }

    /// The entry of `loops` for this op, or `None` if it is not a fork.
    fn loop_at(&self, at: usize) -> Option<FirstSet> {
        let Op::Fork(fork) = self.ops[at] else { return None };
        let comes_back = |&Branch { target, .. }: &Branch| match self.ops[target..] {
            [Op::Take(_), Op::Jump(next), ..] => next == at,
            [Op::Take(_), ..] => target + 1 == at,
            _ => false,
        };
        Some(match &self.forks[fork][..] {
            [round, other] | [other, round] if comes_back(round) => {
                let [low, high] =
                    [0, 1].map(|word| round.first_set.0[word] & !other.first_set.0[word]);
                FirstSet([low, high, 0])
            }
            _ => FirstSet::default(),
        })
    }
}
