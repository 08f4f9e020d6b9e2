//! The constraint graph: which variables each constraint has, and the reverse.

use crate::lists::Lists;
use crate::store::Var;

pub(crate) struct Graph {
    pub scopes: Lists<Var>,
    pub touching: Lists<usize>,
}

impl Graph {
    /// `edges` are each constraint with each of its variables.
    pub fn new(constraints: usize, variables: usize, edges: &[(usize, Var)]) -> Self {
        let reversed = Vec::from_iter(edges.iter().map(|&(constraint, var)| (var, constraint)));
        Self { scopes: Lists::new(constraints, edges), touching: Lists::new(variables, &reversed) }
    }

    /// The variables that share a constraint with one, each once.
    pub fn neighbours(&self, var: Var) -> Vec<Var> {
        let scopes = self.touching[var].iter().flat_map(|&it| &self.scopes[it]);
        let mut neighbours = Vec::from_iter(scopes.copied().filter(|&it| it != var));
        neighbours.sort_unstable();
        neighbours.dedup();
        neighbours
    }
}
