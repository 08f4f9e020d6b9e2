//! Compiles a pattern's syntax tree into instructions.

use super::{Branch, BranchKind, FirstSet, Op, Program};
use crate::Dialect;
use crate::literals::Literals;
use crate::syntax::{AtomicKind, Direction, ENDLESS, Greed, Kind, Node, Syntax};
use lopper_model::Error;
use lopper_model::text::grouped;
use std::ops::Range;

const MOST_PARTS: usize = 1_000_000;

impl Program {
    /// The program that the matcher runs.
    pub fn compile(pattern: &[char], syntax: &Syntax) -> Result<Self, Error> {
        let (pattern, literals) = (pattern.into(), Literals::of(syntax));
        let (classes, names) = (syntax.classes.clone(), syntax.names.clone());
        let mut program = Self { pattern, literals, classes, names, ..Self::bare(syntax)? };
        program.find_first_sets();
        program.loops = (0..program.ops.len()).filter_map(|at| program.loop_at(at)).collect();
        Ok(program)
    }

    /// Only its ops, which are all that an analysis needs.
    pub fn bare(&Syntax { ref root, dialect, has_code_units, .. }: &Syntax) -> Result<Self, Error> {
        let (mut program, end) =
            (Self { dialect, has_code_units, ..Self::default() }, root.span.end);
        program.node(root)?;
        program.push(Op::Match, &(end..end));
        program.consulted.sort_unstable();
        program.consulted.dedup();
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
            &Kind::Class(class) if self.is_backwards => drop(self.push(Op::TakeBack(class), span)),
            &Kind::Class(class) => drop(self.push(Op::Take(class), span)),
            &Kind::Anchor(anchor) => drop(self.push(Op::Anchor(anchor), span)),
            &Kind::Backreference(group, case) => {
                self.consulted.push(group);
                let op = if self.is_backwards { Op::BackreferenceBack } else { Op::Backreference };
                self.push(op(group, case), span);
            }
            Kind::Sequence(nodes) if self.is_backwards => {
                nodes.iter().rev().try_for_each(|node| self.node(node))?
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
                self.push(Op::Save(2 * group + usize::from(self.is_backwards)), span);
                self.node(body)?;
                self.push(Op::Save(2 * group + usize::from(!self.is_backwards)), span);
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
            Kind::Atomic { body, atomic, direction } => {
                let outer = self.is_backwards;
                self.is_backwards = *direction == Direction::Backwards;
                self.atomic_group(*atomic, span, |program| {
                    if *direction == Direction::Behind {
                        program.push(Op::Back(body.width.0), span);
                    }
                    program.node(body)
                })?;
                self.is_backwards = outer;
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
        // In JavaScript, each iteration begins with none of its groups captured.
        let group =
            |node: &Node| if let Kind::Capture(group, _) = node.kind { Some(group) } else { None };
        let inner =
            if self.dialect == Dialect::JavaScript && max > 1 { body.all() } else { Vec::new() };
        let unset = Vec::from_iter(inner.into_iter().filter_map(group));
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
            _ => {
                unset.iter().for_each(|&group| _ = program.push(Op::Unset(group), span));
                program.node(body)
            }
        };
        let (can_be_empty, mut forks, mut exits) = (body.width.0 == 0, Vec::new(), Vec::new());
        // In Java, an empty iteration ends a repeat even before it has its least count.
        let (ends_early, mut last_round) = (can_be_empty && self.dialect == Dialect::Java, None);
        for _ in 0..min {
            last_round = Some(self.ops.len());
            ends_early.then(|| self.push(Op::BeginRound, span));
            round(self)?;
            exits.extend(ends_early.then(|| self.push(Op::EndRound { exit: 0 }, span)));
        }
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
