//! Compiles a pattern's syntax tree into instructions.

use super::{Branch, BranchKind, FirstSet, Op, Program};
use crate::regex::syntax::{AtomicKind, ENDLESS, Greed, Kind, Node, Syntax};
use lopper_model::Error;
use lopper_model::text::grouped;
use std::ops::Range;

const MOST_PARTS: usize = 1_000_000;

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
        program.find_first_sets();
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

    fn add_branch(&mut self, fork: usize, kind: BranchKind, target: usize) {
        self.forks[fork].push(Branch { target, kind, first_set: FirstSet::ANY });
    }

    /// Patches these jumps to point at the next op.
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
                    self.add_branch(fork, BranchKind::Alternative, self.ops.len());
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
            Kind::Atomic { body, atomic, looks_behind } => {
                self.atomic_group(*atomic, span, |program| {
                    if *looks_behind {
                        program.push(Op::Back(body.width.0), span);
                    }
                    program.node(body)
                })?
            }
            &Kind::Repeat { ref body, min, max, greed: greed @ Greed::Possessive } => self
                .atomic_group(AtomicKind::Group, span, |program| {
                    program.repeat(body, (min, max), greed, span)
                })?,
            Kind::Repeat { body, min, max, greed } => {
                self.repeat(body, (*min, *max), *greed, span)?
            }
        }
        Ok(())
    }

    fn atomic_group(
        &mut self,
        atomic: AtomicKind,
        span: &Range<usize>,
        body: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let number = self.atomics.len();
        self.atomics.push(atomic);
        self.push(Op::Enter(number), span);
        let fork =
            (atomic == AtomicKind::NegativeLookaround).then(|| (self.fork(span), self.ops.len()));
        body(self)?;
        self.push(Op::Leave(number), span);
        if let Some((fork, inside)) = fork {
            self.add_branch(fork, BranchKind::Inside, inside);
            self.add_branch(fork, BranchKind::Past, self.ops.len());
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
            // In Python, an iteration of a possessive repeat gives nothing back, not even to the
            // next.
            Greed::Possessive => {
                program.atomic_group(AtomicKind::Group, span, |program| program.node(body))
            }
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
            self.add_branch(fork, BranchKind::More, again);
            self.add_branch(fork, BranchKind::Enough, self.ops.len());
            if greed == Greed::Lazy {
                self.forks[fork].reverse();
            }
        }
        Ok(())
    }
}
