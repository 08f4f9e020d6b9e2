//! A constraint as the user wrote it.

use crate::expression::Expression;
use crate::store::Var;

pub(crate) enum Relation {
    /// The expression is true.
    Formula(Expression),
    AllDifferent(Vec<Expression>),
    /// The variables have the values of one of the rows, which stand one after another.
    Table(Vec<Var>, Vec<i64>),
}

/// The variables of some expressions, each once and in order.
pub(crate) fn scope<'a>(expressions: impl IntoIterator<Item = &'a Expression>) -> Vec<Var> {
    let mut scope = Vec::new();
    expressions.into_iter().for_each(|it| it.add_variables_to(&mut scope));
    scope.sort_unstable();
    scope.dedup();
    scope
}

impl Relation {
    pub fn scope(&self) -> Vec<Var> {
        match self {
            Self::Formula(formula) => scope([formula]),
            Self::AllDifferent(terms) => scope(terms),
            Self::Table(variables, _) => {
                scope(&Vec::from_iter(variables.iter().copied().map(Expression::Variable)))
            }
        }
    }
}
