//! The small things that can be said of one variable.

use std::ops::{Neg, Not};

/// A variable, numbered from 0.
pub(crate) type Var = usize;

/// A variable or its negative. The upper bound of one side is the lower bound of the other, so a propagator
/// needs to reason in only one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Side(u32);

impl Side {
    #[inline(always)]
    pub fn of(var: Var) -> Self {
        Self(2 * var as u32)
    }

    #[inline(always)]
    pub fn var(self) -> Var {
        self.0 as usize / 2
    }

    /// 1 for the negative, and otherwise 0.
    #[inline(always)]
    pub fn sign(self) -> usize {
        self.0 as usize % 2
    }

    pub fn negated_if(self, negates: bool) -> Self {
        Self(self.0 ^ u32::from(negates))
    }
}

impl Neg for Side {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A variable that is 0 or 1, or its opposite. It becomes true when the lower bound of its side rises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Literal(pub Side);

impl Literal {
    pub fn of(var: Var) -> Self {
        Self(Side::of(var))
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(-self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sign {
    Equal,
    Unequal,
    AtMost,
    AtLeast,
}

/// A comparison of a variable with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Atom {
    var: u32,
    pub sign: Sign,
    pub value: i64,
}

impl Atom {
    pub fn new(var: Var, sign: Sign, value: i64) -> Self {
        Self { var: var as u32, sign, value }
    }

    pub fn equal(var: Var, value: i64) -> Self {
        Self::new(var, Sign::Equal, value)
    }

    pub fn at_least(side: Side, value: i64) -> Self {
        match side.sign() {
            0 => Self::new(side.var(), Sign::AtLeast, value),
            _ => Self::new(side.var(), Sign::AtMost, -value),
        }
    }

    #[inline(always)]
    pub fn var(self) -> Var {
        self.var as Var
    }
}

impl From<Literal> for Atom {
    fn from(Literal(side): Literal) -> Self {
        Self::equal(side.var(), 1 - side.sign() as i64)
    }
}

impl Not for Atom {
    type Output = Self;

    fn not(self) -> Self {
        let (sign, step) = match self.sign {
            Sign::Equal => (Sign::Unequal, 0),
            Sign::Unequal => (Sign::Equal, 0),
            Sign::AtMost => (Sign::AtLeast, 1),
            Sign::AtLeast => (Sign::AtMost, -1),
        };
        Self { sign, value: self.value + step, ..self }
    }
}
