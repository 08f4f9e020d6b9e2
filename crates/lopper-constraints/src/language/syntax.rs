//! A model as it is written, before its names are looked up and its loops are run.

use super::lexer::Place;

pub(super) struct Phrase<'a> {
    pub place: Place,
    pub form: Form<'a>,
}

/// A chain of operators is a list, so that a long sum does not make a deep tree.
pub(super) enum Form<'a> {
    Number(i64),
    Name(&'a str),
    /// An array, and an index for each dimension.
    Indexed(Box<Phrase<'a>>, Vec<Phrase<'a>>),
    Call(&'a str, Box<Phrase<'a>>),
    /// Items in brackets of any kind.
    List(Vec<Phrase<'a>>),
    /// An item for each round of some loops.
    Each(Box<Phrase<'a>>, Loops<'a>),
    Prefixed(&'static str, Box<Phrase<'a>>),
    /// Operands that are joined by signs of one precedence.
    Chain(Box<Phrase<'a>>, Vec<(&'static str, Phrase<'a>)>),
}

pub(super) struct Loops<'a> {
    /// Each index, with the values that it takes.
    pub indices: Vec<(&'a str, Phrase<'a>)>,
    pub condition: Option<Box<Phrase<'a>>>,
}

pub(super) enum Statement<'a> {
    Let(&'a str, Place, Phrase<'a>),
    /// Things that must each be in a set. Those that are new names are declared by this.
    Members(Vec<Phrase<'a>>, Phrase<'a>),
    Holds(Phrase<'a>),
    For(Loops<'a>, Box<Statement<'a>>),
    /// With `true` it is to be made greatest.
    Optimise(bool, Phrase<'a>),
}
