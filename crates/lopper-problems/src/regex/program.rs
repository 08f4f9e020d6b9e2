//! A pattern as instructions. Counted repeats are written out, so that a place in the program says
//! all that is left to match.

use super::class::{Case, Class};
use super::syntax::{Anchor, ENDLESS, Greed, Kind, Node, Seal, Syntax};
use lopper_model::Error;
use lopper_model::text::grouped;
use std::ops::Range;

const MOST_PARTS: usize = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub enum Op {
    /// Takes a character of this class.
    Take(usize),
    Anchor(Anchor),
    Backreference(usize, Case),
    /// Goes back this many characters, to look behind.
    Back(usize),
    /// The one op with a choice: see [`Program::forks`].
    Fork(usize),
    Jump(usize),
    /// Puts the position in this register.
    Save(usize),
    If {
        group: usize,
        otherwise: usize,
    },
    /// These enclose a round of a repeat that could match nothing. Such a round is the last.
    BeginRound,
    EndRound {
        exit: usize,
    },
    /// These enclose the group with this place in [`Program::seals`].
    Enter(usize),
    Leave(usize),
    Match,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Road {
    More,
    Enough,
    Branch,
    /// Into a negative lookaround, and past it.
    Inside,
    Past,
}

/// One of a fork's choices.
#[derive(Clone, Debug)]
pub struct Way {
    pub target: usize,
    pub road: Road,
    pub opening: Opening,
}

/// What the next character may be: a bit for each of ASCII, one for any other, and one for the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Opening([u64; 3]);

impl Opening {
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
    /// The ways on from each fork, the preferred first.
    pub forks: Vec<Vec<Way>>,
    /// For each fork, the characters for which its only way is to take one and come back.
    pub loops: Vec<Opening>,
    pub seals: Vec<Seal>,
    pub names: Vec<Option<String>>,
    /// The groups that a backreference or a condition looks at.
    pub consulted: Vec<usize>,
    pub opening: Opening,
    parts: usize,
}

impl Program {
    pub fn compile(
        pattern: Vec<char>,
        Syntax { root, classes, names }: Syntax,
    ) -> Result<Self, Error> {
        let end = pattern.len();
        let mut program = Self { pattern, classes, names, ..Self::default() };
        program.node(&root)?;
        program.push(Op::Match, &(end..end));
        program.consulted.sort_unstable();
        program.consulted.dedup();
        program.find_openings();
        program.loops = (0..program.ops.len()).filter_map(|at| program.loop_at(at)).collect();
        Ok(program)
    }

    fn push(&mut self, op: Op, span: &Range<usize>) -> usize {
        self.ops.push(op);
        self.spans.push(span.clone());
        self.ops.len() - 1
    }

    fn fork(&mut self, span: &Range<usize>) -> usize {
        self.push(Op::Fork(self.forks.len()), span);
        self.forks.push(Vec::new());
        self.forks.len() - 1
    }

    fn add_way(&mut self, fork: usize, road: Road, target: usize) {
        self.forks[fork].push(Way { target, road, opening: Opening::ANY });
    }

    /// Sends these jumps to the next op.
    fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let next = self.ops.len();
        for jump in jumps {
            if let Op::Jump(target)
            | Op::If { otherwise: target, .. }
            | Op::EndRound { exit: target } = &mut self.ops[jump]
            {
                *target = next;
            }
        }
    }

    fn node(&mut self, Node { kind, span, .. }: &Node) -> Result<(), Error> {
        self.parts += 1;
        match kind {
            &Kind::Class(class) => drop(self.push(Op::Take(class), span)),
            &Kind::Anchor(anchor) => drop(self.push(Op::Anchor(anchor), span)),
            &Kind::Backreference(group, case) => {
                self.consulted.push(group);
                self.push(Op::Backreference(group, case), span);
            }
            Kind::Sequence(nodes) => nodes.iter().try_for_each(|node| self.node(node))?,
            Kind::Either(nodes) => {
                let (fork, mut jumps) = (self.fork(span), Vec::new());
                for node in nodes {
                    self.add_way(fork, Road::Branch, self.ops.len());
                    self.node(node)?;
                    jumps.push(self.push(Op::Jump(0), &node.span));
                }
                self.land(jumps);
            }
            Kind::Capture(group, body) => {
                self.push(Op::Save(2 * group), span);
                self.node(body)?;
                self.push(Op::Save(2 * group + 1), span);
            }
            Kind::If(group, branches) => {
                self.consulted.push(*group);
                let test = self.push(Op::If { group: *group, otherwise: 0 }, span);
                self.node(&branches[0])?;
                let jump = self.push(Op::Jump(0), span);
                self.land([test]);
                self.node(&branches[1])?;
                self.land([jump]);
            }
            Kind::Sealed { body, seal, looks_behind } => self.sealed(*seal, span, |program| {
                if *looks_behind {
                    program.push(Op::Back(body.width.0), span);
                }
                program.node(body)
            })?,
            &Kind::Repeat { ref body, min, max, greed: greed @ Greed::Possessive } => {
                self.sealed(Seal::Atomic, span, |program| {
                    program.repeat(body, (min, max), greed, span)
                })?
            }
            Kind::Repeat { body, min, max, greed } => {
                self.repeat(body, (*min, *max), *greed, span)?
            }
        }
        Ok(())
    }

    fn sealed(
        &mut self,
        seal: Seal,
        span: &Range<usize>,
        body: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let number = self.seals.len();
        self.seals.push(seal);
        self.push(Op::Enter(number), span);
        let fork = (seal == Seal::LookNot).then(|| (self.fork(span), self.ops.len()));
        body(self)?;
        self.push(Op::Leave(number), span);
        if let Some((fork, inside)) = fork {
            self.add_way(fork, Road::Inside, inside);
            self.add_way(fork, Road::Past, self.ops.len());
        }
        Ok(())
    }

    fn repeat(
        &mut self,
        body: &Node,
        (min, max): (usize, usize),
        greed: Greed,
        span: &Range<usize>,
    ) -> Result<(), Error> {
        let round = |program: &mut Self| match greed {
            _ if program.parts.max(program.ops.len()) > MOST_PARTS => {
                let limit = grouped(MOST_PARTS);
                let cause =
                    format!("with its repeats written out, the pattern has over {limit} parts");
                Err(Error::Column(span.start + 1, cause))
            }
            // In Python no round gives anything back, not even to the next.
            Greed::Possessive => program.sealed(Seal::Atomic, span, |program| program.node(body)),
            _ => program.node(body),
        };
        let mut last_round = None;
        for _ in 0..min {
            last_round = Some(self.ops.len());
            round(self)?;
        }
        let (can_be_empty, mut forks, mut exits) = (body.width.0 == 0, Vec::new(), Vec::new());
        if let Some(again) = last_round.filter(|_| max == ENDLESS && !can_be_empty) {
            forks.push((self.fork(span), again));
        } else {
            let top = self.ops.len();
            for _ in 0..if max == ENDLESS { 1 } else { max - min } {
                forks.push((self.fork(span), self.ops.len()));
                can_be_empty.then(|| self.push(Op::BeginRound, span));
                round(self)?;
                exits.extend(can_be_empty.then(|| self.push(Op::EndRound { exit: 0 }, span)));
            }
            (max == ENDLESS).then(|| self.push(Op::Jump(top), span));
        }
        self.land(exits);
        for (fork, again) in forks {
            self.add_way(fork, Road::More, again);
            self.add_way(fork, Road::Enough, self.ops.len());
            if greed == Greed::Lazy {
                self.forks[fork].reverse();
            }
        }
        Ok(())
    }

    /// A way that its opening rules out fails before it has any effect.
    fn find_openings(&mut self) {
        let mut openings = vec![Opening::default(); self.ops.len()];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for at in (0..self.ops.len()).rev() {
                let opening = match self.ops[at] {
                    Op::Take(class) => {
                        let [low, high] = self.classes[class].ascii;
                        Opening([low, high, 1])
                    }
                    Op::Fork(fork) => self.forks[fork]
                        .iter()
                        .fold(Opening::default(), |all, way| all.or(openings[way.target])),
                    Op::Jump(target) => openings[target],
                    Op::If { otherwise: other, .. } | Op::EndRound { exit: other } => {
                        openings[at + 1].or(openings[other])
                    }
                    Op::Anchor(_) | Op::Save(_) | Op::BeginRound | Op::Enter(_) => openings[at + 1],
                    Op::Backreference(..) | Op::Back(_) | Op::Leave(_) | Op::Match => Opening::ANY,
                };
                has_changed |= std::mem::replace(&mut openings[at], opening) != opening;
            }
        }
        self.forks.iter_mut().flatten().for_each(|way| way.opening = openings[way.target]);
        self.opening = openings[0];
    }

    /// `None` if this op is no fork.
    fn loop_at(&self, at: usize) -> Option<Opening> {
        let Op::Fork(fork) = self.ops[at] else { return None };
        let comes_back = |&Way { target, .. }: &Way| match self.ops[target..] {
            [Op::Take(_), Op::Jump(next), ..] => next == at,
            [Op::Take(_), ..] => target + 1 == at,
            _ => false,
        };
        Some(match &self.forks[fork][..] {
            [round, other] | [other, round] if comes_back(round) => {
                let [low, high] = [0, 1].map(|word| round.opening.0[word] & !other.opening.0[word]);
                Opening([low, high, 0])
            }
            _ => Opening::default(),
        })
    }
}
