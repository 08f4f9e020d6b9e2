//! Hides the types of a model behind [`Watch`] and [`Cursor`]. This is the only part of watching that
//! is compiled for each model.

use crate::answer::{Entry, Written};
use crate::scene::{Scene, Spot};
use crate::{
    Abilities, At, Board, Candidate, Cursor, Draw, Error, Key, Model, Overview, Present,
    ReadAnswer, Refusal, Watch,
};
use lopper::{Cost, Problem};
use std::any::Any;
use std::cell::{RefCell, RefMut};

/// What a model needs to be watched.
pub trait Watchable:
    Model<
        State: PartialEq + Send,
        Choice: Send,
        Undo: Send,
        Candidates: IntoIterator<IntoIter: Send>,
    > + Present
    + Draw
    + ReadAnswer
    + Sync
    + 'static
{
}

impl<M> Watchable for M where
    M: Model<
            State: PartialEq + Send,
            Choice: Send,
            Undo: Send,
            Candidates: IntoIterator<IntoIter: Send>,
        > + Present
        + Draw
        + ReadAnswer
        + Sync
        + 'static
{
}

impl<M: Watchable> Watch for M {
    fn root(&self, base: usize) -> Box<dyn Cursor<'_> + '_> {
        Box::new(Typed::at(self, base, self.start(), Vec::new()))
    }

    fn instance(&self, base: usize) -> Option<Scene> {
        self.instance_scene(At { state: &self.start(), depth: 0, base })
    }

    fn introduction(&self) -> Overview {
        self.overview()
    }

    fn abilities(&self) -> Abilities {
        let techniques = self.techniques();
        Abilities {
            has_costs: techniques.costs.is_some(),
            key_bytes: techniques.keys.map(|keys| (keys.key_bytes)(self)),
            is_memoized: techniques.is_memoized,
            only_backtracks: techniques.only_backtracks,
        }
    }

    fn widened(&self) -> Option<Box<dyn Watch>> {
        Some(Box::new(self.with_every_solution()?))
    }

    fn restarted(&self) -> Option<Box<dyn Watch>> {
        Some(Box::new(self.last_attempt()?))
    }

    fn write_cost(&self, cost: Cost) -> String {
        self.cost_text(cost)
    }

    fn write_worth(&self, cost: Cost) -> String {
        self.worth(cost)
    }

    fn given_names(&self) -> &[String] {
        self.names()
    }

    fn entries(&self, answer: &Written) -> Result<Vec<Entry>, Error> {
        self.read(answer)
    }

    fn other_entries(&self, answer: &Written) -> Vec<(&'static str, Vec<Entry>)> {
        self.other_readings(answer)
    }
}

/// How far the candidates of a node have been listed. They are not stored, as a node may have millions.
struct Listing<P: Problem> {
    count: usize,
    rest: <P::Candidates as IntoIterator>::IntoIter,
    /// The last one that was taken from `rest`, with its rank.
    last: Option<(usize, P::Choice)>,
}

struct Typed<'m, M: Problem> {
    model: &'m M,
    base: usize,
    state: M::State,
    choices: Vec<M::Choice>,
    /// For each choice that it can take back: how to do that, and the parent's listing.
    above: Vec<(M::Undo, Option<Listing<M>>)>,
    listing: RefCell<Option<Listing<M>>>,
}

impl<'m, M: Watchable> Typed<'m, M> {
    fn at(model: &'m M, base: usize, state: M::State, choices: Vec<M::Choice>) -> Self {
        Self { model, base, state, choices, above: Vec::new(), listing: RefCell::new(None) }
    }

    fn here(&self) -> At<'_, M::State> {
        At { state: &self.state, depth: self.choices.len(), base: self.base }
    }

    #[inline(never)]
    fn list(&self) -> <M::Candidates as IntoIterator>::IntoIter {
        self.model.candidates(&self.state).into_iter()
    }

    #[inline(never)]
    fn listing(&self) -> RefMut<'_, Listing<M>> {
        RefMut::map(self.listing.borrow_mut(), |listing| {
            listing.get_or_insert_with(|| {
                let rest = self.list();
                let count = match rest.size_hint() {
                    (fewest, Some(most)) if fewest == most => most,
                    _ => self.list().count(),
                };
                Listing { count, rest, last: None }
            })
        })
    }

    /// This takes constant time when the ranks are asked for in order, as a search asks for them.
    #[inline(never)]
    fn choice(&self, rank: usize) -> M::Choice {
        let mut listing = self.listing();
        let skipped = match listing.last {
            Some((last, choice)) if last == rank => return choice,
            Some((last, _)) if last < rank => rank - last - 1,
            Some(_) => {
                listing.rest = self.list();
                rank
            }
            None => rank,
        };
        let choice = listing.rest.nth(skipped).expect("the rank of a candidate");
        listing.last = Some((rank, choice));
        choice
    }

    #[inline(never)]
    fn test(&self, choice: M::Choice) -> Option<M::Refusal> {
        self.model.test(&self.state, choice).err()
    }

    #[inline(never)]
    fn descend(&mut self, choice: M::Choice, ceiling: Option<Cost>) {
        let undo = match ceiling {
            Some(ceiling) => self.model.choose_within(&mut self.state, choice, ceiling),
            None => self.model.choose(&mut self.state, choice),
        };
        self.choices.push(choice);
        self.above.push((undo, self.listing.take()));
    }

    #[inline(never)]
    fn words(&self, choice: M::Choice, is_tested: bool) -> Candidate {
        let (model, at) = (self.model, self.here());
        let refusal = if is_tested { self.test(choice) } else { None };
        Candidate {
            value: model.value(at, choice),
            label: model.label(at, choice),
            attempt: model.attempt(at, choice),
            coordinates: model.coordinates(at, choice).join(" "),
            working: match is_tested {
                true => model.working(at, choice, refusal.as_ref()),
                false => "not tested".into(),
            },
            refusal: refusal.map(|refusal| Refusal {
                reason: model.refusal(at, choice, &refusal),
                conflict: model.conflict(at, choice, &refusal),
                is_reversal: model.is_reversal(&refusal),
            }),
        }
    }
}

impl<'m, M: Watchable> Cursor<'m> for Typed<'m, M> {
    fn candidates(&self) -> usize {
        self.listing().count
    }

    fn passes(&self, rank: usize) -> bool {
        self.test(self.choice(rank)).is_none()
    }

    fn choose(&mut self, rank: usize) {
        self.descend(self.choice(rank), None);
    }

    fn choose_within(&mut self, rank: usize, ceiling: Cost) {
        self.descend(self.choice(rank), Some(ceiling));
    }

    fn choose_named(&mut self, value: &str) -> Option<Result<(), Box<Candidate>>> {
        let (model, at) = (self.model, self.here());
        let is_named = |&choice: &M::Choice| model.value(at, choice) == value;
        let choice = model.choice(at, value).or_else(|| self.list().find(is_named))?;
        let refusal = self.test(choice);
        let refused = refusal.as_ref().map(|_| Box::new(self.words(choice, true)));
        if refusal.is_none_or(|refusal| model.is_reversal(&refusal)) {
            self.descend(choice, None);
        }
        Some(refused.map_or(Ok(()), Err))
    }

    fn undo(&mut self) {
        let (undo, listing) = self.above.pop().expect("a choice to take back");
        let choice = self.choices.pop().expect("a choice for each undo");
        self.model.undo(&mut self.state, choice, undo);
        *self.listing.get_mut() = listing;
    }

    fn fork(&self) -> Box<dyn Cursor<'m> + 'm> {
        Box::new(Self::at(self.model, self.base, self.state.clone(), self.choices.clone()))
    }

    fn state(&self) -> &dyn Any {
        &self.state
    }

    fn has_state(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(&self.state)
    }

    fn is_solution(&self) -> bool {
        self.model.is_solution(&self.state)
    }

    fn backjumps(&mut self) -> bool {
        self.model.backjumps(&mut self.state)
    }

    fn cost(&self) -> Option<Cost> {
        Some((self.model.techniques().costs?.cost)(self.model, &self.state))
    }

    fn lower_bound(&self) -> Option<Cost> {
        Some((self.model.techniques().costs?.lower_bound)(self.model, &self.state))
    }

    fn upper_bound(&self) -> Option<Cost> {
        (self.model.techniques().costs?.upper_bound)(self.model, &self.state)
    }

    fn key(&self) -> Option<Box<dyn Key>> {
        Some((self.model.techniques().keys?.key)(self.model, &self.state))
    }

    fn is_worth_remembering(&self) -> bool {
        let keys = self.model.techniques().keys;
        keys.is_some_and(|keys| (keys.is_worth_remembering)(self.model, &self.state))
    }

    fn shape(&self) -> Option<u64> {
        self.model.shape(&self.state)
    }

    fn is_solution_state(&self) -> bool {
        self.model.is_solution_state(&self.state)
    }

    fn fixed(&self) -> Option<String> {
        self.model.fixed(self.base)
    }

    fn level(&self) -> usize {
        self.model.level(self.here())
    }

    fn variable(&self) -> String {
        self.model.variable(self.here())
    }

    fn value(&self, rank: usize) -> String {
        self.model.value(self.here(), self.choice(rank))
    }

    fn candidate(&self, rank: usize, is_tested: bool) -> Candidate {
        self.words(self.choice(rank), is_tested)
    }

    fn answer(&self, values: &[&str]) -> Option<String> {
        self.model.answer(self.here(), values)
    }

    fn note(&self) -> Option<String> {
        self.model.note(&self.state)
    }

    fn matrix(&self) -> Vec<Vec<String>> {
        self.model.matrix(&self.state)
    }

    fn picture(&self, refused: &[usize]) -> Option<Board> {
        let refused: Vec<M::Choice> = refused.iter().map(|&rank| self.choice(rank)).collect();
        self.model.picture(self.here(), &refused)
    }

    fn scene(&self) -> Option<Scene> {
        self.model.scene(self.here(), &self.choices)
    }

    fn spot(&self, rank: usize) -> Option<Spot> {
        self.model.spot(self.here(), self.choice(rank))
    }
}
