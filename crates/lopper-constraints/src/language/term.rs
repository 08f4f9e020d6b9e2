//! An expression that is being built, with what is needed to keep it meaningful and safe to compute.

use crate::expression::Expression::{self, *};
use crate::store::LARGEST;
use lopper_model::text::grouped;

/// An expression may have this many levels. A product of many factors has one for each.
const DEEPEST: usize = 200;

/// Why a term cannot be built.
pub(super) type Built = Result<Term, String>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sort {
    /// 0 or 1, which serves as a number too.
    Truth,
    Number,
    /// A named value.
    Symbol,
}

#[derive(Clone)]
pub(super) struct Term {
    pub expression: Expression,
    pub sort: Sort,
    /// At least 1, and at least the size of any number that computing it can meet.
    magnitude: i64,
    /// The declared bounds, if it is a variable or a number.
    pub bounds: Option<(i64, i64)>,
    depth: usize,
    /// The number of its nodes, or more.
    pub size: usize,
}

impl Term {
    pub fn number(value: i64) -> Self {
        Self::leaf(Constant(value), (value, value))
    }

    pub fn leaf(expression: Expression, (min, max): (i64, i64)) -> Self {
        let sort = if min >= 0 && max <= 1 { Sort::Truth } else { Sort::Number };
        let magnitude = min.abs().max(max.abs()).max(1);
        Self { expression, sort, magnitude, bounds: Some((min, max)), depth: 1, size: 1 }
    }

    pub fn named(self) -> Self {
        Self { sort: Sort::Symbol, ..self }
    }

    pub fn constant(&self) -> Option<i64> {
        if let Constant(value) = self.expression { Some(value) } else { None }
    }

    /// Joins some parts, and computes the result at once if they are constants.
    fn join(
        parts: Vec<Self>,
        sort: Sort,
        magnitude: i128,
        form: impl FnOnce(Vec<Expression>) -> Expression,
    ) -> Built {
        let depth = 1 + parts.iter().map(|it| it.depth).max().unwrap_or(0);
        let size = 1 + parts.iter().map(|it| it.size).sum::<usize>();
        if magnitude > LARGEST.into() {
            return Err(format!(
                "this could pass {}; give its variables smaller ranges",
                grouped(LARGEST)
            ));
        } else if depth > DEEPEST {
            return Err(format!("this has more than {DEEPEST} operations within one another"));
        }
        let is_constant = parts.iter().all(|it| it.constant().is_some());
        let expression = form(parts.into_iter().map(|it| it.expression).collect());
        if is_constant {
            let own = Self::number(expression.value(&|_| 0));
            return Ok(if sort == Sort::Symbol { own.named() } else { own });
        }
        Ok(Self { expression, sort, magnitude: magnitude.max(1) as i64, bounds: None, depth, size })
    }

    fn wrap(self, sort: Sort, form: fn(Box<Expression>) -> Expression) -> Built {
        let magnitude = if sort == Sort::Truth { 1 } else { self.magnitude.into() };
        Self::join(vec![self], sort, magnitude, |mut parts| form(Box::new(parts.remove(0))))
    }

    fn numeric(self) -> Built {
        let why = "this is a named value, and arithmetic needs a number";
        if self.sort == Sort::Symbol { Err(why.into()) } else { Ok(self) }
    }

    pub fn truth(self) -> Built {
        let why = "this is a value, and not true or false; compare it with something, as in x = 3";
        if self.sort == Sort::Truth { Ok(self) } else { Err(why.into()) }
    }

    pub fn sum(terms: Vec<(i64, Self)>) -> Built {
        let weight =
            |(times, term): &(i64, Self)| i128::from(times.abs()) * i128::from(term.magnitude);
        let magnitude = terms.iter().map(weight).fold(0, i128::saturating_add);
        let (coefficients, parts): (Vec<_>, Vec<_>) = terms.into_iter().unzip();
        let parts = parts.into_iter().map(Self::numeric).collect::<Result<_, _>>()?;
        Self::join(parts, Sort::Number, magnitude, |it| {
            Expression::sum(coefficients.into_iter().zip(it), 0)
        })
    }

    /// `sign` is `*`, `div` or `mod`.
    pub fn times(self, sign: &str, other: Self) -> Built {
        let (a, b) = (self.numeric()?, other.numeric()?);
        let (form, factor): (fn(_) -> _, i64) = match (sign, a.constant(), b.constant()) {
            ("*", Some(times), _) => return Self::sum(vec![(times, b)]),
            ("*", _, Some(times)) => return Self::sum(vec![(times, a)]),
            ("*", ..) => (Product, b.magnitude),
            (_, _, Some(0)) => return Err("this divides by zero".into()),
            ("div", ..) => (Quotient, 1),
            _ => (Remainder, 1),
        };
        let magnitude = i128::from(a.magnitude) * i128::from(factor);
        let pair = |mut parts: Vec<Expression>| Box::new([parts.remove(0), parts.remove(0)]);
        Self::join(vec![a, b], Sort::Number, magnitude, |parts| form(pair(parts)))
    }

    pub fn abs(self) -> Built {
        self.numeric()?.wrap(Sort::Number, Abs)
    }

    /// The sort that some terms share.
    pub fn sort_of<'a>(terms: impl IntoIterator<Item = &'a Self>) -> Result<Sort, String> {
        let sorts = Vec::from_iter(terms.into_iter().map(|it| it.sort));
        match (sorts.iter().min(), sorts.iter().max()) {
            (Some(least), Some(Sort::Symbol)) if *least != Sort::Symbol => {
                Err("this mixes named values with numbers; use the names throughout".into())
            }
            (_, sort) => Ok(sort.copied().unwrap_or(Sort::Truth)),
        }
    }

    pub fn extreme(is_greatest: bool, items: Vec<Self>) -> Built {
        let magnitude = items.iter().map(|it| it.magnitude).max().ok_or("this list is empty")?;
        let sort = Self::sort_of(&items)?;
        Self::join(items, sort, magnitude.into(), |mut items| match (items.len(), is_greatest) {
            (1, _) => items.remove(0),
            (_, true) => Max(items),
            (_, false) => Min(items),
        })
    }

    /// Whether any of them is true or, without `is_any`, whether all are.
    pub fn logical(is_any: bool, items: Vec<Self>) -> Built {
        let mut items: Vec<Self> = items.into_iter().map(Self::truth).collect::<Result<_, _>>()?;
        items.retain(|it| it.constant() != Some((!is_any).into()));
        match items.iter().any(|it| it.constant().is_some()) {
            true => Ok(Self::number(is_any.into())),
            false if items.is_empty() => Ok(Self::number((!is_any).into())),
            false => Self::extreme(is_any, items),
        }
    }

    /// The item at a place that counts from 0.
    pub fn element(place: Self, items: Vec<Self>) -> Built {
        let magnitude = items.iter().map(|it| it.magnitude).max().ok_or("this list is empty")?;
        let sort = Self::sort_of(&items)?;
        let parts = [place].into_iter().chain(items).collect();
        Self::join(parts, sort, magnitude.into(), |mut it| Element(Box::new(it.remove(0)), it))
    }

    pub fn not(self) -> Built {
        self.truth()?.wrap(Sort::Truth, |part| match *part {
            Not(inner) => *inner,
            _ => Not(part),
        })
    }

    pub fn compare(self, sign: &str, other: Self) -> Built {
        Self::sort_of([&self, &other])?;
        let [a, b] = [self, other].map(|it| Self { sort: Sort::Number, ..it });
        let (less, more) = if sign.starts_with('>') { (b, a) } else { (a, b) };
        let gap = matches!(sign, "<" | ">").then(|| (1, Self::number(1)));
        let difference = Self::sum([(1, less), (-1, more)].into_iter().chain(gap).collect())?;
        match sign {
            "=" => difference.wrap(Sort::Truth, IsZero),
            "!=" => difference.wrap(Sort::Truth, IsZero)?.not(),
            _ => difference.wrap(Sort::Truth, IsAtMostZero),
        }
    }
}
