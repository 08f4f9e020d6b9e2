//! Backjumping, restarts and weighted ordering, on a graph that defeats plain backtracking.

use lopper::{Blame, Conflicts, Kept, Problem, Restart, Search, Status, laws};
use std::cmp::Reverse;
use std::ops::Range;

#[derive(Clone)]
struct Colouring {
    edges: Vec<[usize; 2]>,
    /// The vertices, as they are coloured.
    order: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct State {
    colours: Vec<u8>,
    conflicts: Kept<Conflicts>,
    /// The vertex of each dead end so far.
    dead_ends: Kept<Vec<usize>>,
}

impl Colouring {
    /// The first choice that gave this colour to a neighbour of the next vertex.
    fn rival(&self, colours: &[u8], colour: u8) -> Option<usize> {
        let vertex = self.order[colours.len()];
        let joins =
            |other| [[vertex, other], [other, vertex]].iter().any(|it| self.edges.contains(it));
        (0..colours.len()).find(|&depth| colours[depth] == colour && joins(self.order[depth]))
    }
}

impl Problem for Colouring {
    type State = State;
    type Choice = u8;
    type Candidates = Range<u8>;
    type Refusal = usize;
    type Undo = ();

    fn start(&self) -> State {
        State::default()
    }

    fn candidates(&self, state: &State) -> Range<u8> {
        0..if self.is_solution(state) { 0 } else { 3 }
    }

    fn test(&self, state: &State, colour: u8) -> Result<(), usize> {
        self.rival(&state.colours, colour).map_or(Ok(()), Err)
    }

    fn choose(&self, state: &mut State, colour: u8) {
        state.colours.push(colour);
    }

    fn undo(&self, state: &mut State, _: u8, (): ()) {
        state.colours.pop();
    }

    fn is_solution(&self, state: &State) -> bool {
        state.colours.len() == self.order.len()
    }

    fn backjumps(&self, State { colours, conflicts, dead_ends }: &mut State) -> bool {
        conflicts.backjumps(colours.len(), || {
            let Some(&vertex) = self.order.get(colours.len()) else { return Blame::ALL };
            dead_ends.push(vertex);
            let mut blame = Blame::default();
            (0..3)
                .filter_map(|colour| self.rival(colours, colour))
                .for_each(|it| blame |= Blame::of(it));
            blame
        })
    }
}

impl Restart for Colouring {
    /// The vertices that failed most go first.
    fn revised(&self, abandoned: &State) -> Self {
        let mut order = self.order.clone();
        order.sort_by_key(|vertex| {
            Reverse(abandoned.dead_ends.iter().filter(|&it| it == vertex).count())
        });
        Self { edges: self.edges.clone(), order }
    }
}

/// Vertices with no edges, and then four that are all joined.
fn needle_in_hay(hay: usize) -> Colouring {
    let pairs = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
    Colouring {
        edges: pairs.map(|pair| pair.map(|end| hay + end)).into(),
        order: (0..hay + 4).collect(),
    }
}

fn main() {
    laws::check(&needle_in_hay(3));
    // Plain backtracking would colour the hay in all its 3^60 ways.
    let graph = needle_in_hay(60);
    let jumped = Search::new(&graph).first();
    let restarted = Search::new(&graph).first_with_restarts(100);
    assert_eq!([jumped.status, restarted.status], [Status::Impossible; 2]);
    println!("Backjumping tried {} candidates.", jumped.stats.tried);
    println!(
        "With restarts, {} in {} attempts.",
        restarted.stats.tried,
        restarted.value.restarts + 1
    );
}
