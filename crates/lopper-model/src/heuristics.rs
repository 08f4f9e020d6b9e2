//! The heuristics of a problem. Each problem declares its own, with [`heuristics!`](crate::heuristics).

use crate::Error;
use crate::text::{joined, quoted};
use std::fmt;

/// Something that a user can pick by name, such as a heuristic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switch {
    /// Its name on the command line and in a link.
    pub name: &'static str,
    /// What it does, in full sentences.
    pub about: &'static str,
}

/// Declares a problem's heuristics as an enum `Heuristic`.
///
/// ```
/// lopper_model::heuristics! {
///     Fewest "fewest": "Fill the row that has the fewest safe squares.",
///     DeadEnds "dead-ends": "Prune a move that strands a square.",
/// }
/// let some = Heuristic::ALL.but(Heuristic::Fewest);
/// assert!(some.has(Heuristic::DeadEnds));
/// assert_eq!(some.to_string(), "dead-ends");
/// ```
#[macro_export]
macro_rules! heuristics {
    ($($variant:ident $name:literal: $about:literal,)*) => {
        /// The heuristics of this problem.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Heuristic {
            $(#[doc = $about] $variant,)*
        }

        impl Heuristic {
            /// All of them, switched on.
            pub const ALL: $crate::Heuristics =
                $crate::Heuristics::all(&[$($crate::Switch { name: $name, about: $about }),*]);
        }

        impl From<Heuristic> for u32 {
            #[inline(always)]
            fn from(heuristic: Heuristic) -> Self {
                heuristic as Self
            }
        }
    };
}

/// Says which of a problem's heuristics are on. By default none is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Heuristics {
    own: &'static [Switch],
    /// A bit for each of `own`.
    on: u32,
}

impl Heuristics {
    /// Every one of these.
    pub const fn all(own: &'static [Switch]) -> Self {
        Self { own, on: (1 << own.len()) - 1 }
    }

    /// The heuristics that the problem has, whether they are on or off.
    pub fn switches(self) -> &'static [Switch] {
        self.own
    }

    /// Whether this one is on.
    #[inline(always)]
    pub fn has(self, heuristic: impl Into<u32>) -> bool {
        self.on >> heuristic.into() & 1 == 1
    }

    /// Whether none is on.
    pub fn is_empty(self) -> bool {
        self.on == 0
    }

    /// The same, with one switched on.
    pub fn with(self, heuristic: impl Into<u32>) -> Self {
        Self { on: self.on | 1 << heuristic.into(), ..self }
    }

    /// The same, with one switched off.
    pub fn but(self, heuristic: impl Into<u32>) -> Self {
        Self { on: self.on & !(1 << heuristic.into()), ..self }
    }

    /// The same, with those of another set switched off.
    pub fn without(self, others: Self) -> Self {
        Self { on: self.on & !others.on, ..self }
    }

    /// Those of the same problem that a list such as `fewest,guide`, `all` or `none` names.
    ///
    /// # Errors
    /// If the problem lacks one of them.
    pub fn named(self, list: &str) -> Result<Self, Error> {
        let mut on = 0;
        for name in list.to_lowercase().split(',').map(str::trim) {
            on |= match self.own.iter().position(|own| own.name == name) {
                Some(bit) => 1 << bit,
                None if name == "all" => Self::all(self.own).on,
                None if name == "none" || name.is_empty() => 0,
                None if self.own.is_empty() => {
                    return Err(Error::Input("this problem has no heuristics".into()));
                }
                None => {
                    let (name, own) =
                        (quoted(name), joined(self.own.iter().map(|it| it.name), ", "));
                    let why = format!("this problem has no heuristic called {name}: it has {own}");
                    return Err(Error::Input(why));
                }
            };
        }
        Ok(Self { on, ..self })
    }

    /// A sentence that names those that are on, if any is.
    pub fn remark(self) -> Option<String> {
        (!self.is_empty()).then(|| format!("Heuristics: {}.", self.to_string().replace(',', ", ")))
    }
}

impl fmt::Display for Heuristics {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let on = self.own.iter().zip(0u32..).filter(|&(_, bit)| self.has(bit));
        formatter.write_str(&joined(on.map(|(switch, _)| switch.name), ","))
    }
}
