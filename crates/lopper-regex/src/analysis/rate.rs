//! Rates of growth, and how they are read off a count of steps.

/// How the steps grow with the length of a text. A greater one is worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rate {
    Power(u32),
    Exponential,
}

pub const LINEAR: Rate = Rate::Power(1);

/// The steps for the text with some copies of each pump.
#[derive(Clone, Copy)]
pub struct Point {
    pub copies: usize,
    pub length: usize,
    pub steps: u64,
}

/// Whether the steps for 1, 2, 3, … copies grow by a steady factor. Under a power, the factor sinks.
pub fn is_exponential(points: &[Point]) -> bool {
    // Two copies at a time, if there are enough, since the factor may swing between two values.
    let stride = if points.len() >= 8 { 2 } else { 1 };
    let gain = |back: usize| {
        let place = points.len().checked_sub(2 + back * stride)?;
        Some((points[place + 1].steps as f64 - points[place].steps as f64).max(0.5).ln())
    };
    let Some(((last, middle), first)) = gain(0).zip(gain(1)).zip(gain(2)) else { return false };
    let sinking = 0.5 * stride as f64 / points.len() as f64;
    last - middle >= 0.15 * stride as f64
        && last - middle >= (1.0 - sinking.min(0.04)) * (middle - first)
}

/// The power by which the steps for 1, 2, 4, … copies grow. Their constant and linear parts are taken out
/// first, as those can hide it for a long time.
pub fn power(points: &[Point]) -> f64 {
    let [.., a, b, c, d] = points[..] else { return 1.0 };
    let bend = |three: [Point; 3]| {
        let [first, second, third] = three.map(|it| it.steps as f64);
        third - 3.0 * second + 2.0 * first
    };
    let (earlier, later) = (bend([a, b, c]), bend([b, c, d]));
    if earlier > 0.0 && later > 0.01 * d.steps as f64 {
        (later / earlier).log2().max(1.0)
    } else {
        1.0
    }
}

/// Whether the steps for evenly spaced numbers of copies lie on a polynomial of just this degree. That
/// takes two points more than the degree.
pub fn has_degree(points: &[Point], degree: u32) -> bool {
    let differences = |all: Vec<i64>, _| all.windows(2).map(|it| it[1] - it[0]).collect();
    let last = (0..degree).fold(points.iter().map(|it| it.steps as i64).collect(), differences);
    matches!(last[..], [one, other] if one == other && one > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(copies: impl Iterator<Item = usize>, steps: fn(f64) -> f64) -> Vec<Point> {
        copies
            .map(|copies| Point { copies, length: copies, steps: steps(copies as f64) as u64 })
            .collect()
    }

    #[test]
    fn a_high_power_is_not_exponential() {
        for last in 5..30 {
            assert!(!is_exponential(&points(1..last, |n| n.powi(9))), "{last}");
            assert!(
                is_exponential(&points(1..last + 3, |n| 50.0 * 1.6f64.powf(n) + 9.0 * n)),
                "{last}"
            );
        }
    }

    #[test]
    fn differences_show_the_exact_degree() {
        let fits =
            |degree| has_degree(&points(2..4 + degree as usize, |n| n.powi(5) + 70.0 * n), degree);
        assert_eq!([4, 5, 6].map(fits), [false, true, false]);
    }

    #[test]
    fn a_large_linear_part_hides_no_power() {
        let doubling = || (0..8).map(|it| 1 << it);
        assert_eq!(power(&points(doubling(), |n| n * n + 900.0 * n + 70.0)), 2.0);
        assert_eq!(power(&points(doubling(), |n| 900.0 * n + 70.0)), 1.0);
    }
}
