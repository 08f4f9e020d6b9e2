//! FlatZinc, which MiniZinc flattens its models to, and all else that makes lopper one of MiniZinc's solvers.

mod annotations;
mod build;
mod builtins;
mod flat;
mod globals;
mod lexer;
mod library;
mod open_ended;
mod parser;
mod poster;
mod protocol;
mod syntax;

pub(crate) use flat::{Flat, is_like};
pub use library::{configuration, library};
pub(crate) use open_ended::OpenEnded;
pub use protocol::{Options, Session};
