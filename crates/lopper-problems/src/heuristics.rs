//! The heuristics that a model can be given, each with a switch of its own.

use lopper_view::Error;
use lopper_view::text::{joined, quoted};
use std::{fmt, str::FromStr};

/// A way to make a tree smaller, or to reach a solution in it sooner. What each does in a problem is
/// told by [`Instance::heuristics`](crate::Instance::heuristics).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Heuristic {
    Fewest,
    Columns,
    Singles,
    Locked,
    RarerEnd,
    Lookahead,
    Room,
    DeadEnds,
    Splits,
    Memo,
    Halves,
    Densest,
    Clique,
    Symmetry,
    OneTree,
    Guide,
    Likeliest,
    Backjump,
    Restarts,
    Strides,
}

/// In the order of [`Heuristic`].
const NAMES: [&str; 20] = [
    "fewest",
    "columns",
    "singles",
    "locked",
    "rarer-end",
    "lookahead",
    "room",
    "dead-ends",
    "splits",
    "memo",
    "halves",
    "densest",
    "clique",
    "symmetry",
    "one-tree",
    "guide",
    "likeliest",
    "backjump",
    "restarts",
    "strides",
];

impl Heuristic {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }
}

/// Some heuristics, written as `fewest,guide`, `all` or `none`. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Heuristics {
    on: u32,
    /// Those that were switched on or off by name, which the problem must therefore have.
    named: u32,
}

impl Heuristics {
    /// Every one that a problem has.
    pub const ALL: Self = Self { on: !0, named: 0 };

    /// Whether it is on.
    pub fn has(self, heuristic: Heuristic) -> bool {
        self.on >> heuristic as u32 & 1 == 1
    }

    /// These, less those.
    pub fn without(self, others: Self) -> Self {
        Self { on: self.on & !others.on, named: self.named | others.named }
    }

    pub(crate) fn but(self, heuristic: Heuristic) -> Self {
        Self { on: self.on & !(1 << heuristic as u32), ..self }
    }

    /// Only those of a problem.
    ///
    /// # Errors
    /// If another was named.
    pub fn among(self, own: &[(Heuristic, &str)]) -> Result<Self, Error> {
        let mask: u32 = own.iter().map(|&(heuristic, _)| 1 << heuristic as u32).sum();
        match NAMES.get((self.named & !mask).trailing_zeros() as usize) {
            None => Ok(Self { on: self.on & mask, named: 0 }),
            Some(_) if own.is_empty() => Err(Error::Input("this problem has no heuristics".into())),
            Some(name) => {
                let own = joined(own.iter().map(|(heuristic, _)| heuristic.name()), ", ");
                Err(Error::Input(format!(
                    "this problem has no heuristic called {name}: it has {own}"
                )))
            }
        }
    }

    /// Whether none is on.
    pub fn is_empty(self) -> bool {
        self.on == 0
    }

    /// A sentence that names them, if there are any.
    pub(crate) fn remark(self) -> Option<String> {
        (!self.is_empty()).then(|| format!("Heuristics: {}.", self.to_string().replace(',', ", ")))
    }
}

impl fmt::Display for Heuristics {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names = NAMES.iter().zip(0..).filter(|(_, bit)| self.on >> bit & 1 == 1);
        formatter.write_str(&joined(names.map(|(name, _)| name), ","))
    }
}

impl FromStr for Heuristics {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let add = |Self { on, named }, name: &str| match NAMES.iter().position(|own| *own == name) {
            Some(bit) => Ok(Self { on: on | 1 << bit, named: named | 1 << bit }),
            None if name == "all" => Ok(Self { on: !0, named }),
            None if name == "none" || name.is_empty() => Ok(Self { on, named }),
            None => Err(Error::Input(format!(
                "there is no heuristic called {}: expected all, none, or some of {}",
                quoted(name),
                NAMES.join(", ")
            ))),
        };
        text.to_lowercase().split(',').map(str::trim).try_fold(Self::default(), add)
    }
}
