//! The ordered automaton of a pattern. A state is the op that follows a character, together with a
//! *context*: all that the lookbehinds need to know of the text so far.

use super::alphabet;
use super::budget::Budget;
use super::numbering::{LOOKUP, Numbering};
use super::rules::{DEEPEST_ATOMIC, FAILURE, MATCH, Rule, Rules};
use super::simplify::{Simplified, simplify};
use crate::Dialect;
use crate::class::Class;
use crate::program::{Op, Program};
use crate::syntax::{AtomicKind, Syntax};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The most ops that may be passed with no character taken, as the builder recurses on them.
const DEEPEST: usize = 1200;

pub struct Automaton {
    pub letters: Vec<char>,
    /// The rules for each letter, and then those for the end of the text.
    pub rules: Vec<Rules>,
    /// For each state, its rule among each of those. The search begins in state 0.
    pub states: Vec<Vec<usize>>,
    /// For each state, whether it is in a lookahead, where a match does not end the search.
    pub is_looking: Vec<bool>,
    /// For each op, its characters in the pattern.
    pub spans: Vec<Range<usize>>,
    /// Whether it tries just what the matcher tries, and whether it tries at least that.
    pub is_exact: bool,
    pub is_upper_bound: bool,
}

/// A way through a lookbehind that has matched so far: its next op, and whether that is beyond doubt.
type Thread = (usize, bool);

/// A place between two characters: its context, and the letter that comes next.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Gap {
    context: usize,
    letter: usize,
}

struct Builder<'a> {
    program: &'a Program,
    classes: &'a [Class],
    letters: &'a [char],
    budget: &'a Budget<'a>,
    /// For each atomic group, the first op of its body and the op that leaves it.
    bodies: Vec<Range<usize>>,
    rules: Vec<Rules>,
    states: Numbering<(usize, usize)>,
    contexts: Numbering<Vec<Thread>>,
    next_contexts: FxHashMap<Gap, usize>,
    /// By the op, and the number of open rounds that are empty.
    made: FxHashMap<(Gap, usize, u32), usize>,
    depth: usize,
    is_exact: bool,
}

impl Automaton {
    /// A count above `largest_count` is taken to have no end. `letters` are found unless they are given.
    pub fn new(
        syntax: &Syntax,
        largest_count: usize,
        letters: Option<&[char]>,
        budget: &Budget,
    ) -> Option<Self> {
        let Simplified { syntax, is_upper_bound } = simplify(syntax, largest_count, budget)?;
        let letters = letters.map(Vec::from).or_else(|| alphabet::letters(&syntax, budget))?;
        let program = Program::bare(&syntax).ok()?;
        budget.spend(10 * program.ops.len())?;
        let (bodies, is_looking) = survey(&program)?;
        let mut builder = Builder {
            program: &program,
            classes: &syntax.classes,
            letters: &letters,
            budget,
            bodies,
            rules: (0..=letters.len()).map(|_| Rules::new()).collect(),
            states: Numbering::of([(0, 0)]),
            contexts: Numbering::of([Vec::new()]),
            next_contexts: FxHashMap::default(),
            made: FxHashMap::default(),
            depth: 0,
            is_exact: is_upper_bound,
        };
        let mut states = Vec::new();
        while let Some(&(op, context)) = builder.states.items.get(states.len()) {
            let rule = |letter| builder.rule(op, 0, Gap { context, letter });
            states.push((0..=letters.len()).map(rule).collect::<Option<_>>()?);
        }
        let is_looking = builder.states.items.iter().map(|&(op, _)| is_looking[op]).collect();
        let Builder { rules, is_exact, .. } = builder;
        Some(Self {
            letters,
            rules,
            states,
            is_looking,
            spans: program.spans,
            is_exact,
            is_upper_bound,
        })
    }
}

/// The body of each atomic group, and for each op whether it is in a lookaround.
fn survey(program: &Program) -> Option<(Vec<Range<usize>>, Vec<bool>)> {
    let (mut bodies, mut is_looking) = (vec![0..0; program.atomics.len()], Vec::new());
    let mut open = [0; 2];
    for (at, op) in program.ops.iter().enumerate() {
        let looks = |atomic: usize| usize::from(program.atomics[atomic] != AtomicKind::Group);
        match *op {
            Op::Enter(atomic) => {
                let forks = program.atomics[atomic] == AtomicKind::NegativeLookaround;
                bodies[atomic].start = at + 1 + usize::from(forks);
                open[looks(atomic)] += 1;
            }
            Op::Leave(atomic) => {
                (bodies[atomic].end, open[looks(atomic)]) = (at, open[looks(atomic)] - 1)
            }
            _ => {}
        }
        (open[0] <= DEEPEST_ATOMIC).then(|| is_looking.push(open[1] > 0))?;
    }
    Some((bodies, is_looking))
}

impl Builder<'_> {
    fn takes(&self, class: usize, gap: Gap) -> bool {
        self.letters.get(gap.letter).is_some_and(|&it| self.classes[class].has(it))
    }

    fn ends_a_search(&self, op: usize) -> bool {
        match self.program.ops[op] {
            Op::Leave(atomic) => self.program.atomics[atomic] != AtomicKind::Group,
            op => matches!(op, Op::Match),
        }
    }

    fn rule(&mut self, op: usize, empty_rounds: u32, gap: Gap) -> Option<usize> {
        self.budget.spend(1)?;
        if matches!(self.program.ops[op], Op::Take(class) if !self.takes(class, gap)) {
            return Some(FAILURE);
        } else if let Some(&rule) = self.made.get(&(gap, op, empty_rounds)) {
            return Some(rule);
        }
        self.budget.spend(2 * LOOKUP).filter(|()| self.depth < DEEPEST)?;
        self.depth += 1;
        let rule = self.make(op, empty_rounds, gap)?;
        self.depth -= 1;
        self.made.insert((gap, op, empty_rounds), rule);
        Some(rule)
    }

    fn make(&mut self, op: usize, empty_rounds: u32, gap: Gap) -> Option<usize> {
        let program = self.program;
        let rule = match program.ops[op] {
            _ if self.ends_a_search(op) => return Some(MATCH),
            Op::Take(_) => {
                let mut next = op + 1;
                while let Op::Jump(target) = program.ops[next] {
                    next = target;
                }
                if self.ends_a_search(next) {
                    return Some(MATCH);
                }
                let context = self.next_context(gap)?;
                Rule::Go { state: self.states.number((next, context)), take: op }
            }
            Op::Fork(fork) => {
                let add = |rest, branch: &crate::program::Branch| {
                    let first = self.rule(branch.target, empty_rounds, gap)?;
                    Some(self.rules[gap.letter].add(Rule::Fork(first, rest)))
                };
                return program.forks[fork].iter().rev().try_fold(FAILURE, add);
            }
            Op::Jump(target) => return self.rule(target, empty_rounds, gap),
            Op::BeginRound => return self.rule(op + 1, empty_rounds + 1, gap),
            Op::EndRound { .. } if empty_rounds == 0 => return self.rule(op + 1, 0, gap),
            Op::EndRound { .. } if program.dialect == Dialect::JavaScript => return Some(FAILURE),
            Op::EndRound { exit } => return self.rule(exit, empty_rounds - 1, gap),
            Op::Enter(atomic) if program.atomics[atomic] == AtomicKind::Group => {
                Rule::Enter(self.rule(op + 1, empty_rounds, gap)?)
            }
            Op::Enter(atomic) => {
                let (inside, is_wanted) = self.lookaround(atomic, gap)?;
                if inside == if is_wanted { FAILURE } else { MATCH } {
                    return Some(FAILURE);
                }
                let then = self.rule(self.bodies[atomic].end + 1, empty_rounds, gap)?;
                Rule::Look { inside, is_wanted, then }
            }
            Op::Leave(_) => Rule::Leave(self.rule(op + 1, empty_rounds, gap)?),
            Op::If { otherwise, .. } => {
                self.is_exact = false;
                let then = self.rule(op + 1, empty_rounds, gap)?;
                Rule::Either(then, self.rule(otherwise, empty_rounds, gap)?)
            }
            _ => {
                self.is_exact = false;
                Rule::Doubt(self.rule(op + 1, empty_rounds, gap)?)
            }
        };
        Some(self.rules[gap.letter].add(rule))
    }

    fn is_lookbehind(&self, atomic: usize) -> bool {
        matches!(self.program.ops[self.bodies[atomic].start], Op::Back(_))
    }

    /// The rule for the body of a lookaround, and whether that is to match.
    fn lookaround(&mut self, atomic: usize, gap: Gap) -> Option<(usize, bool)> {
        let is_wanted = self.program.atomics[atomic] == AtomicKind::Lookaround;
        if !self.is_lookbehind(atomic) {
            return Some((self.rule(self.bodies[atomic].start, 0, gap)?, is_wanted));
        }
        let rule = match self.run_lookbehind(atomic, gap, &mut Vec::new())? {
            None => FAILURE,
            Some(true) => MATCH,
            Some(false) => {
                self.is_exact = false;
                self.rules[gap.letter].add(Rule::Doubt(MATCH))
            }
        };
        Some((rule, is_wanted))
    }

    fn next_context(&mut self, gap: Gap) -> Option<usize> {
        if let Some(&context) = self.next_contexts.get(&gap) {
            return Some(context);
        }
        let mut threads = Vec::new();
        for atomic in 0..self.bodies.len() {
            if self.is_lookbehind(atomic) {
                self.run_lookbehind(atomic, gap, &mut threads)?;
            }
        }
        threads.sort_unstable();
        let context = self.contexts.number(threads);
        self.next_contexts.insert(gap, context);
        Some(context)
    }

    /// Runs each thread of a lookbehind, and a new one, across a letter. If one ends before that letter,
    /// it says whether that is beyond doubt.
    fn run_lookbehind(
        &mut self,
        atomic: usize,
        gap: Gap,
        next: &mut Vec<Thread>,
    ) -> Option<Option<bool>> {
        let (program, body) = (self.program, self.bodies[atomic].clone());
        let context = &self.contexts.items[gap.context];
        let first = context.partition_point(|it| it.0 <= body.start);
        let inside = context[first..].iter().take_while(|it| it.0 <= body.end);
        let is_own = |&&(op, _): &&Thread| {
            let inner = self.bodies[atomic + 1..].iter().take_while(|it| it.start <= body.end);
            inner.into_iter().all(|it| op < it.start || it.end < op)
        };
        let mut threads =
            Numbering::of(inside.filter(is_own).copied().chain([(body.start + 1, true)]));
        let (mut done, mut ending) = (0, None);
        while let Some(&(op, is_sure)) = threads.items.get(done) {
            self.budget.spend(2 * LOOKUP)?;
            done += 1;
            let mut go =
                |op: usize, is_still_sure: bool| _ = threads.number((op, is_sure && is_still_sure));
            match program.ops[op] {
                Op::Leave(_) => ending = ending.max(Some(is_sure)),
                Op::Take(class) => next.extend(self.takes(class, gap).then_some((op + 1, is_sure))),
                Op::Fork(fork) => program.forks[fork].iter().for_each(|it| go(it.target, true)),
                Op::Jump(target) => go(target, true),
                Op::BeginRound | Op::EndRound { .. } => go(op + 1, true),
                Op::If { otherwise, .. } => {
                    [op + 1, otherwise].into_iter().for_each(|it| go(it, false))
                }
                Op::Enter(inner) => match self.lookaround(inner, gap)? {
                    (MATCH, false) | (FAILURE, true) => {}
                    (rule, _) => go(self.bodies[inner].end + 1, rule <= MATCH),
                },
                _ => go(op + 1, false),
            }
        }
        Some(ending)
    }
}
