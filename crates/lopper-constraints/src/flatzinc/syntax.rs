//! What a FlatZinc file says, with each name replaced by its meaning.

use crate::propagators::Ranges;
use std::rc::Rc;

#[derive(Clone)]
pub(super) enum Value<'a> {
    /// False is 0, and true is 1.
    Integer(i64),
    /// By its place among the declarations.
    Variable(usize),
    Set(Ranges),
    Array(Rc<[Value<'a>]>),
    /// An annotation, or a name within one.
    Call(Rc<Call<'a>>),
    /// A float or a string within an annotation.
    Other,
}

pub(super) struct Call<'a> {
    pub name: &'a str,
    pub arguments: Vec<Value<'a>>,
}

pub(super) struct Variable<'a> {
    pub name: &'a str,
    pub line: usize,
    pub domain: Ranges,
    /// Whether flattening made it up, and whether a constraint then gives its value.
    pub is_introduced: bool,
    pub is_defined: bool,
}

/// A variable, or an array of them, that the model names.
pub(super) struct Named<'a> {
    pub name: &'a str,
    pub items: Rc<[Value<'a>]>,
    pub indices: Vec<(i64, i64)>,
    pub is_boolean: bool,
    pub is_output: bool,
}

pub(super) struct Constraint<'a> {
    pub call: Call<'a>,
    pub line: usize,
    /// Whether it asks to lose every value that has no support.
    pub wants_domains: bool,
}

#[derive(Default)]
pub(super) struct Model<'a> {
    pub variables: Vec<Variable<'a>>,
    pub named: Vec<Named<'a>>,
    pub constraints: Vec<Constraint<'a>>,
    pub annotations: Vec<Value<'a>>,
    /// What is optimised, and whether it is made greatest.
    pub objective: Option<(Value<'a>, bool)>,
    /// The line of `solve`.
    pub last_line: usize,
}

impl<'a> Value<'a> {
    pub fn call(&self) -> Option<&Call<'a>> {
        if let Self::Call(call) = self { Some(call) } else { None }
    }
}
