//! What the matcher does from a state when it sees one letter, as an expression over the outcomes of
//! the states that it may go on to.

/// The outcomes that a search from some place may have, with a bit for each. Bit k is a failure after
/// leaving k atomic groups, whose other choices are then not tried.
pub type Outcomes = u8;

pub const FAILS: Outcomes = 1;
pub const MATCHES: Outcomes = 1 << 7;

/// The deepest nesting of atomic groups that the bits can hold.
pub const DEEPEST_ATOMIC: usize = 6;

/// The numbers in a rule are those of earlier rules.
#[derive(Clone, Copy)]
pub enum Rule {
    Known(Outcomes),
    /// The op `take` takes the letter, and the search goes on from this state.
    Go {
        state: usize,
        take: usize,
    },
    /// The second is tried if the first fails.
    Fork(usize, usize),
    /// One of the two is tried, and it is not known which.
    Either(usize, usize),
    Look {
        inside: usize,
        is_wanted: bool,
        then: usize,
    },
    Enter(usize),
    Leave(usize),
    /// It may fail instead.
    Doubt(usize),
}

/// The rules for one letter. The first two are the sure failure and the sure match.
pub struct Rules(pub Vec<Rule>);

pub const FAILURE: usize = 0;
pub const MATCH: usize = 1;

fn when(condition: bool, outcomes: Outcomes) -> Outcomes {
    if condition { outcomes } else { 0 }
}

/// Whether a lookaround may hold, and whether it may fail.
fn verdicts(inside: Outcomes, is_wanted: bool) -> (bool, bool) {
    let (may_match, may_fail) = (inside & MATCHES != 0, inside & !MATCHES != 0);
    if is_wanted { (may_match, may_fail) } else { (may_fail, may_match) }
}

impl Rules {
    pub fn new() -> Self {
        Self(vec![Rule::Known(FAILS), Rule::Known(MATCHES)])
    }

    /// Adds a rule, unless it comes to one that is there already.
    pub fn add(&mut self, rule: Rule) -> usize {
        match rule {
            Rule::Fork(FAILURE, only) | Rule::Fork(only, FAILURE) => only,
            Rule::Fork(MATCH, _) | Rule::Enter(MATCH) | Rule::Leave(MATCH) => MATCH,
            Rule::Enter(FAILURE) | Rule::Doubt(FAILURE) | Rule::Either(FAILURE, FAILURE) => FAILURE,
            Rule::Look { inside: inside @ (FAILURE | MATCH), is_wanted, then } => {
                if (inside == MATCH) == is_wanted { then } else { FAILURE }
            }
            _ => {
                self.0.push(rule);
                self.0.len() - 1
            }
        }
    }

    /// Appends the outcomes of each rule, given those of each state after the letter.
    pub fn evaluate(&self, later: &[Outcomes], all: &mut Vec<Outcomes>) {
        let first = all.len();
        for rule in &self.0 {
            let of = |rule: usize| all[first + rule];
            all.push(match *rule {
                Rule::Known(outcomes) => outcomes,
                Rule::Go { state, .. } => later[state],
                Rule::Fork(one, other) => of(one) & !FAILS | when(of(one) & FAILS != 0, of(other)),
                Rule::Either(one, other) => of(one) | of(other),
                Rule::Look { inside, is_wanted, then } => {
                    let (may_hold, may_fail) = verdicts(of(inside), is_wanted);
                    when(may_hold, of(then)) | when(may_fail, FAILS)
                }
                Rule::Enter(rule) => of(rule) & (MATCHES | FAILS) | (of(rule) & !MATCHES) >> 1,
                Rule::Leave(rule) => of(rule) & MATCHES | of(rule) << 1 & !MATCHES,
                Rule::Doubt(rule) => of(rule) | FAILS,
            });
        }
    }

    /// Adds the rules that a rule goes on to try, with the one that it tries first on top. `outcomes`
    /// are those of each rule.
    pub fn open(&self, rule: usize, outcomes: &[Outcomes], waiting: &mut Vec<usize>) {
        let (first, second) = match self.0[rule] {
            Rule::Known(_) | Rule::Go { .. } => return,
            Rule::Fork(one, other) => (one, (outcomes[one] & FAILS != 0).then_some(other)),
            Rule::Either(one, other) => (one, Some(other)),
            Rule::Look { inside, is_wanted, then } => {
                (inside, verdicts(outcomes[inside], is_wanted).0.then_some(then))
            }
            Rule::Enter(rule) | Rule::Leave(rule) | Rule::Doubt(rule) => (rule, None),
        };
        waiting.extend(second.into_iter().chain([first]));
    }
}
