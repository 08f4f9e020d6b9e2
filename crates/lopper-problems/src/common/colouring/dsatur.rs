//! The backtracking search: it takes one vertex at a time, and tries each colour for it.
//!
//! With no heuristics this is the textbook's `mColoring`. With them it is Brélaz's DSATUR (1979).

use super::constraints::{Constraints, UNCOLOURED, colours_used};
use super::partial::Partial;
use super::tournament::Tournament;
use lopper::{Blame, Conflicts, Cost, FailureWeights, Failures, Kept, Optimise, Problem, Restart};

use std::ops::Range;
use std::sync::Arc;

/// A tournament tree beats a scan once there are this many vertices for each edge at a vertex.
const SPARSE: usize = 50;

/// With up to this many colours, a scan of the neighbours for each is quicker than keeping counts.
const FEW_COLOURS: usize = 12;

/// Which vertex is coloured next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VertexOrder {
    /// The order in which they were listed.
    Listed,
    /// The vertex with the fewest free colours and, of those, the most neighbours.
    FewestThenDegree,
    /// The vertex with the fewest free colours and, of those, the most uncoloured neighbours.
    FewestThenUncolouredDegree,
}

/// Which unused colours are left out, because another one that is tried is as good.
#[derive(Clone, Debug)]
pub enum Symmetry {
    /// Every colour is tried.
    Unbroken,
    /// All colours are interchangeable, so a vertex tries the colours in use and the next one.
    Precedence,
    /// Of the unused colours of one kind, only the first is tried. Each colour's entry is the first
    /// colour of its kind.
    Kinds(Vec<usize>),
}

/// A search for a colouring of some or all of the vertices.
#[derive(Clone, Debug)]
pub struct Dsatur {
    constraints: Arc<Constraints>,
    /// Those to colour. Of two vertices that tie, the one that is listed first goes first.
    vertices: Vec<usize>,
    /// This many vertices at the start of the list are coloured before any other.
    leading: usize,
    colours: usize,
    pub order: VertexOrder,
    pub symmetry: Symmetry,
    /// Whether to use conflict-directed backjumping, and count dead ends for the failure weights.
    pub backjumps: bool,
    /// No colouring has fewer colours than this.
    pub lower_bound: usize,
    /// The colour that each vertex tries first. It is empty if there is no guide.
    guide: Vec<usize>,
    /// There are none before the first restart.
    weights: Option<FailureWeights>,
}

/// A node of the search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    partial: Partial,
    /// The counts of `partial` are kept up to date only at lesser depths. They are of no use after
    /// the last vertex, which is where a count of the solutions spends most of its time.
    counted_depth: usize,
    /// For each coloured vertex, the number of choices before it. For any other it is 0.
    depth_of: Vec<u32>,
    depth: usize,
    next: Option<usize>,
    /// Where no counts are kept: a bit for each of the first 64 colours that a neighbour of `next` has.
    clashing: u64,
    /// One more than the highest colour in use.
    span: usize,
    tournament: Option<Tournament>,
    conflicts: Kept<Conflicts>,
    dead_ends: Failures,
}

/// The colours that a vertex tries, in order.
#[derive(Debug)]
pub struct Candidates {
    /// The first colours. The rest equal their places, so this is usually empty and takes no memory.
    listed: Box<[usize]>,
    places: Range<usize>,
}

impl Iterator for Candidates {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.places.next().map(|place| self.listed.get(place).copied().unwrap_or(place))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.places.size_hint()
    }
}

/// Why a vertex cannot take a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// Its rule bars the colour, or it is larger than the colour's whole capacity.
    NotAllowed,
    /// A neighbour has the colour.
    Clash,
    /// Too little of the colour's capacity is left.
    Full,
}

impl State {
    /// The colour of each vertex, or [`UNCOLOURED`].
    pub(crate) fn colouring(&self) -> &[usize] {
        &self.partial.colour_of
    }

    pub(crate) fn colour(&self, vertex: usize) -> Option<usize> {
        Some(self.partial.colour_of[vertex]).filter(|&colour| colour != UNCOLOURED)
    }

    /// The vertex to colour now, unless all are coloured.
    pub(crate) fn next(&self) -> Option<usize> {
        self.next
    }

    /// The number of coloured vertices.
    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// The number of vertices that were coloured before this one.
    pub(crate) fn depth_of(&self, vertex: usize) -> usize {
        self.depth_of[vertex] as usize
    }

    /// One more than the highest colour in use.
    pub(crate) fn span(&self) -> usize {
        self.span
    }

    /// The sum of the sizes of the vertices that have this colour.
    pub(crate) fn load(&self, colour: usize) -> u64 {
        self.partial.load(colour)
    }
}

impl Dsatur {
    /// The textbook's search of every vertex, with no heuristics.
    pub fn new(constraints: &Arc<Constraints>, colours: usize) -> Self {
        Self {
            constraints: Arc::clone(constraints),
            vertices: constraints.vertices().collect(),
            leading: 0,
            colours,
            order: VertexOrder::Listed,
            symmetry: Symmetry::Unbroken,
            backjumps: false,
            lower_bound: 0,
            guide: Vec::new(),
            weights: None,
        }
    }

    /// The same search of only these vertices. It keeps the failure weights.
    pub fn of_vertices(&self, vertices: Vec<usize>) -> Self {
        let part = Self { vertices, leading: 0, ..self.clone() };
        match self.symmetry {
            Symmetry::Unbroken => part,
            // Fewer vertices have fewer rules, which may make more colours interchangeable.
            _ => part.breaking_symmetry(),
        }
    }

    /// Colours the vertices of a clique before any other. That leaves no symmetry among its colours.
    pub fn with_clique_first(mut self, clique: &[usize]) -> Self {
        let mut place = vec![clique.len(); self.constraints.vertices().len()];
        clique.iter().enumerate().for_each(|(own, &vertex)| place[vertex] = own);
        self.vertices.sort_by_key(|&vertex| place[vertex]);
        self.leading = self.vertices.partition_point(|&vertex| place[vertex] < clique.len());
        self
    }

    /// Breaks all the symmetry among the colours that the constraints leave.
    pub fn breaking_symmetry(self) -> Self {
        match self.constraints.are_colours_interchangeable() {
            true => Self { symmetry: Symmetry::Precedence, ..self },
            false => Self { symmetry: self.kinds(), ..self },
        }
    }

    /// Two colours are of one kind if no rule names either, and their capacities are equal.
    pub fn kinds(&self) -> Symmetry {
        let mut is_named = vec![false; self.colours];
        let named = self.vertices.iter().flat_map(|&vertex| self.constraints.rule(vertex).named());
        named.filter(|&colour| colour < self.colours).for_each(|colour| is_named[colour] = true);
        let capacity = |colour| self.constraints.capacity(colour);
        let are_alike =
            |a: usize, b: usize| !is_named[a] && !is_named[b] && capacity(a) == capacity(b);
        let kind = |colour| (0..colour).find(|&first| are_alike(first, colour)).unwrap_or(colour);
        Symmetry::Kinds((0..self.colours).map(kind).collect())
    }

    /// Tries first the colours of a colouring that was found beforehand, so that the search's first
    /// path leads to it. Set the order and the symmetry before this. An empty guide does nothing.
    pub fn with_guide(mut self, mut guide: Vec<usize>) -> Self {
        if matches!(self.symmetry, Symmetry::Precedence) && !guide.is_empty() {
            // Colours must come into use in order, so the guide's are renamed along its path.
            let (mut state, mut names) = (self.start(), vec![None; colours_used(&guide)]);
            while let Some(vertex) = state.next {
                guide[vertex] = *names[guide[vertex]].get_or_insert(state.span);
                self.choose(&mut state, guide[vertex]);
            }
        }
        self.guide = guide;
        self
    }

    /// A search whose first path is this colouring.
    pub(super) fn following(&self, colouring: &[usize]) -> Self {
        Self::new(&self.constraints, colours_used(colouring)).with_guide(colouring.into())
    }

    pub fn constraints(&self) -> &Arc<Constraints> {
        &self.constraints
    }

    pub fn vertices(&self) -> &[usize] {
        &self.vertices
    }

    pub fn colours(&self) -> usize {
        self.colours
    }

    pub fn has_guide(&self) -> bool {
        !self.guide.is_empty()
    }

    /// It grows with the dead ends that a vertex had before the last restart.
    pub fn weight(&self, vertex: usize) -> f32 {
        self.weights.as_ref().map_or(1.0, |weights| weights[vertex])
    }

    /// The neighbours of the next vertex that have this colour, ascending.
    pub fn clashes(&self, state: &State, colour: usize) -> impl Iterator<Item = usize> {
        let neighbours = state.next.into_iter().flat_map(|next| self.constraints.neighbours(next));
        neighbours.filter(move |&other| state.partial.colour_of[other] == colour)
    }

    fn needs_counts(&self) -> bool {
        let has_few_candidates = match self.symmetry {
            Symmetry::Unbroken => self.colours <= FEW_COLOURS,
            Symmetry::Precedence => true,
            Symmetry::Kinds(_) => false,
        };
        let is_simple = self.order == VertexOrder::Listed && !self.backjumps;
        !(is_simple && has_few_candidates && self.constraints.is_plain())
    }

    #[inline]
    fn priority(&self, partial: &Partial, vertex: usize) -> u64 {
        match &self.weights {
            None => partial.priority(vertex),
            Some(weights) => partial.weighted_priority(vertex, weights[vertex]),
        }
    }

    #[inline]
    fn next_vertex(&self, state: &State) -> Option<usize> {
        let listed = self.vertices.get(state.depth).copied()?;
        if self.order == VertexOrder::Listed || state.depth < self.leading {
            return Some(listed);
        }
        self.most_constrained(state)
    }

    #[inline(never)]
    fn most_constrained(&self, state: &State) -> Option<usize> {
        if let Some(tournament) = &state.tournament {
            return Some(tournament.winner());
        }
        let rest = self.vertices[self.leading..].iter().copied();
        rest.min_by_key(|&vertex| self.priority(&state.partial, vertex))
    }

    /// A tournament breaks ties by a vertex's number, so it serves only for a list that ascends.
    fn tournament(&self, partial: &Partial) -> Option<Tournament> {
        let count = self.vertices.len();
        let degrees: usize = self.vertices.iter().map(|&it| self.constraints.degree(it)).sum();
        let pays = self.order != VertexOrder::Listed
            && count.saturating_mul(count) / SPARSE > count + degrees
            && self.vertices[self.leading..].is_sorted();
        let priorities = self.constraints.vertices().map(|vertex| self.priority(partial, vertex));
        pays.then(|| Tournament::new(priorities))
    }

    /// Updates the counts after a vertex gains or loses a colour. This and the other heuristics are
    /// kept out of line, so that the engine's loop stays small for the textbook's search.
    #[inline(never)]
    fn recount(&self, state: &mut State, vertex: usize, colour: usize) {
        match state.colour(vertex) {
            Some(_) => state.partial.add(&self.constraints, vertex, colour),
            None => state.partial.remove(&self.constraints, vertex, colour),
        }
        if let Some(tournament) = &mut state.tournament {
            for changed in self.constraints.neighbours(vertex).chain([vertex]) {
                tournament.set(changed, self.priority(&state.partial, changed));
            }
        }
    }

    /// The colours below `end`, with the guide's first, and only one unused colour of each kind.
    #[inline(never)]
    fn reordered(&self, state: &State, end: usize) -> Candidates {
        let guide = state.next.and_then(|vertex| self.guide.get(vertex).copied());
        let guide = guide.filter(|&colour| colour < end);
        let Symmetry::Kinds(kinds) = &self.symmetry else {
            let listed = guide.into_iter().chain(0..guide.unwrap_or(0)).collect();
            return Candidates { listed, places: 0..end };
        };
        let mut has_unused = vec![false; end];
        let is_distinct = |&colour: &usize| {
            state.partial.is_used(colour)
                || !std::mem::replace(&mut has_unused[kinds[colour]], true)
        };
        let others = (0..end).filter(is_distinct).filter(|&colour| Some(colour) != guide);
        let listed: Box<[usize]> = guide.into_iter().chain(others).collect();
        Candidates { places: 0..listed.len(), listed }
    }

    fn is_dead_end(&self, state: &State, vertex: usize) -> bool {
        let is_refused = |colour| self.test(state, colour).is_err();
        state.partial.free_colours(vertex) == 0
            || self.constraints.has_capacities() && (0..self.colours).all(is_refused)
    }

    /// Counts any dead end at a finished node, and tells whether its last choice had no part in that.
    #[inline(never)]
    fn learn(&self, state: &mut State) -> bool {
        if let Some(vertex) = state.next.filter(|&vertex| self.is_dead_end(state, vertex)) {
            state.dead_ends.record(vertex);
        }
        let mut conflicts = std::mem::take(&mut state.conflicts);
        let jumps = conflicts.backjumps(state.depth, || self.blame(state));
        state.conflicts = conflicts;
        jumps
    }

    /// The earlier choices that keep the next vertex from any colour.
    fn blame(&self, state: &State) -> Blame {
        let Some(vertex) = state.next else { return Blame::ALL };
        let mut blame = Blame::default();
        // Of the neighbours that share a colour, the first to get it is enough.
        let mut earliest = vec![u32::MAX; state.span.min(self.colours)];
        for other in self.constraints.neighbours(vertex) {
            if let Some(depth) = earliest.get_mut(state.partial.colour_of[other]) {
                *depth = state.depth_of[other].min(*depth);
            }
        }
        for colour in state.partial.used_colours() {
            match self.test(state, colour) {
                Err(Refusal::Clash) => blame |= Blame::of(earliest[colour] as usize),
                Err(Refusal::Full) => {
                    let members =
                        self.vertices.iter().filter(|&&it| state.colour(it) == Some(colour));
                    members.for_each(|&member| blame |= Blame::of(state.depth_of(member)));
                }
                Err(Refusal::NotAllowed) | Ok(()) => {}
            }
        }
        blame
    }
}

impl Problem for Dsatur {
    type State = State;
    type Choice = usize;
    type Candidates = Candidates;
    type Refusal = Refusal;
    /// The vertex, with the span and the clashing colours before it was coloured.
    type Undo = (usize, usize, u64);

    fn start(&self) -> State {
        let is_dynamic = self.order == VertexOrder::FewestThenUncolouredDegree;
        let partial = Partial::new(&self.constraints, &self.vertices, self.colours, is_dynamic);
        let state = State {
            depth_of: vec![0; partial.colour_of.len()],
            tournament: self.tournament(&partial),
            partial,
            counted_depth: if self.needs_counts() { self.vertices.len() } else { 0 },
            depth: 0,
            next: None,
            clashing: 0,
            span: 0,
            conflicts: Kept::default(),
            dead_ends: Failures::default(),
        };
        State { next: self.next_vertex(&state), ..state }
    }

    #[inline(always)]
    fn candidates(&self, state: &State) -> Candidates {
        let end = match self.symmetry {
            _ if state.next.is_none() => 0,
            Symmetry::Precedence => self.colours.min(state.span + 1),
            _ => self.colours,
        };
        match self.has_guide() || matches!(self.symmetry, Symmetry::Kinds(_)) {
            true => self.reordered(state, end),
            false => Candidates { listed: Box::default(), places: 0..end },
        }
    }

    #[inline(always)]
    fn test(&self, state: &State, colour: usize) -> Result<(), Refusal> {
        let (constraints, vertex) = (&*self.constraints, state.next.unwrap_or(0));
        if state.counted_depth == 0 {
            let clashes = match colour {
                ..64 => state.clashing >> colour & 1 == 1,
                _ => self.clashes(state, colour).next().is_some(),
            };
            if clashes { Err(Refusal::Clash) } else { Ok(()) }
        } else if !state.partial.is_free(constraints, vertex, colour) {
            Err(if constraints.allows(vertex, colour) {
                Refusal::Clash
            } else {
                Refusal::NotAllowed
            })
        } else if constraints.has_capacities()
            && state.partial.load(colour) + constraints.size(vertex) > constraints.capacity(colour)
        {
            Err(Refusal::Full)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn choose(&self, state: &mut State, colour: usize) -> Self::Undo {
        let (vertex, span) = (state.next.expect("a vertex that had candidates"), state.span);
        state.partial.colour_of[vertex] = colour;
        if state.depth + 1 < state.counted_depth {
            self.recount(state, vertex, colour);
        }
        state.depth_of[vertex] = state.depth as u32;
        (state.depth, state.span) = (state.depth + 1, span.max(colour + 1));
        state.next = self.next_vertex(state);
        let before = state.clashing;
        if let Some(next) = state.next.filter(|_| state.counted_depth == 0) {
            let colours = self.constraints.neighbours(next).map(|it| state.partial.colour_of[it]);
            state.clashing = colours.fold(0, |mask, own| mask | u64::from(own < 64) << (own % 64));
        }
        (vertex, span, before)
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, colour: usize, (vertex, span, clashing): Self::Undo) {
        state.clashing = clashing;
        state.partial.colour_of[vertex] = UNCOLOURED;
        if state.depth < state.counted_depth {
            self.recount(state, vertex, colour);
        }
        state.depth_of[vertex] = 0;
        (state.depth, state.span, state.next) = (state.depth - 1, span, Some(vertex));
    }

    #[inline(always)]
    fn is_solution(&self, state: &State) -> bool {
        state.next.is_none()
    }

    #[inline(always)]
    fn backjumps(&self, state: &mut State) -> bool {
        self.backjumps && self.learn(state)
    }
}

impl Optimise for Dsatur {
    fn cost(&self, state: &State) -> Cost {
        state.span as Cost
    }

    fn lower_bound(&self, state: &State) -> Cost {
        state.span.max(self.lower_bound) as Cost
    }
}

impl Restart for Dsatur {
    fn revised(&self, abandoned: &State) -> Self {
        let first = || FailureWeights::new(self.constraints.vertices().len());
        let weights = self.weights.clone().unwrap_or_else(first);
        // The square root keeps one long attempt from outweighing all the others.
        let weights = weights.revised(&abandoned.dead_ends, 1.0, |count| count.sqrt() / 8.0);
        Self { weights: Some(weights), ..self.clone() }
    }
}
