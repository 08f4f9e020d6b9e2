//! Counts the matcher's steps on the texts of an attack, with no memo.

use super::attack::Attack;
use super::budget::Budget;
use super::rate::{LINEAR, Point, Rate, has_degree, is_exponential, power};
use crate::Regex;
use lopper::{Search, Status};

/// A count ends once it has shown its growth and passed the first of these steps, or else at the second.
const ENOUGH: u64 = 20_000;
pub const MOST: u64 = 6_000_000;

/// What a step costs, in units of a budget.
const STEP: u64 = 4;

/// Steps that have been counted, and the growth that they show.
#[derive(Clone)]
pub struct Curve {
    pub attack: Attack,
    pub points: Vec<Point>,
    pub rate: Rate,
}

pub struct Meter<'a> {
    pub regex: &'a Regex,
    pub budget: &'a Budget<'a>,
}

impl Meter<'_> {
    /// The steps to search a text, or `None` if they are more than `limit`.
    pub fn steps(&self, text: Vec<char>, limit: u64) -> Option<u64> {
        self.budget.spend(100 + text.len())?;
        let matching = self.regex.in_characters(text, false);
        let report = Search::new(&matching).node_limit(limit).first();
        self.budget.spend((STEP * report.stats.tried) as usize)?;
        (!matches!(report.status, Status::Stopped(_))).then_some(report.stats.tried)
    }

    pub fn point(&self, attack: &Attack, copies: usize) -> Option<Point> {
        let text = attack.text(copies);
        Some(Point { copies, length: text.len(), steps: self.steps(text, MOST)? })
    }

    /// Counts with 1, 2, 3, … copies, for as long as the steps may be exponential.
    pub fn exponential(&self, attack: &Attack, enough: u64) -> Curve {
        let mut points = Vec::<Point>::new();
        while let Some(point) = self.point(attack, points.len() + 1) {
            let is_slow =
                points.len() >= 24 && point.steps < points[points.len() - 4].steps * 7 / 4;
            points.push(point);
            if is_slow || point.steps >= enough && is_exponential(&points) {
                break;
            }
        }
        let is_seen = is_exponential(&points)
            && points.last().is_some_and(|it| it.steps >= enough.min(MOST / 100));
        Curve {
            attack: attack.clone(),
            rate: if is_seen { Rate::Exponential } else { LINEAR },
            points,
        }
    }

    /// Counts with 1, 2, 4, … copies, until they show a power of `degree` at `reach` copies or more.
    pub fn polynomial(&self, attack: &Attack, degree: u32, reach: usize) -> Curve {
        // A high power needs too many steps to show in the ratios, but its differences show it at once.
        let near = (3..5 + degree.min(12) as usize).map_while(|copies| self.point(attack, copies));
        let is_seen = reach == 1 && has_degree(&Vec::from_iter(near), degree.min(13));
        let mut points = Vec::<Point>::new();
        while let Some(point) = self.point(attack, 1 << points.len()) {
            let before = power(&points);
            points.push(point);
            let (now, is_far) = (power(&points), point.copies >= reach);
            let has_settled =
                is_seen || (now - before).abs() < 0.02 || now > f64::from(degree) - 0.3;
            if is_far && (now < 1.2 && point.copies >= 64 || has_settled && point.steps >= ENOUGH)
                || point.copies > 1 << 14
            {
                break;
            }
        }
        let seen = if is_seen { degree } else { ((power(&points) + 0.6) as u32).clamp(1, degree) };
        Curve { attack: attack.clone(), rate: Rate::Power(seen), points }
    }

    /// The growth that an attack shows, up to what the automaton allows. A count in the pattern can look
    /// like a loop until the copies pass `reach`.
    pub fn curve(&self, attack: &Attack, bound: Rate, reach: usize) -> Curve {
        match bound {
            Rate::Power(degree) => self.polynomial(attack, degree, reach),
            Rate::Exponential => {
                Some(self.exponential(attack, if reach > 1 { 10 * ENOUGH } else { ENOUGH }))
                    .filter(|curve| curve.rate == Rate::Exponential)
                    .unwrap_or_else(|| self.polynomial(attack, u32::MAX, reach))
            }
        }
    }

    /// The same attack with the ending that makes it slowest. An ending must make every way fail.
    pub fn sharpened(&self, attack: &Attack, letters: &[char], copies: usize) -> Attack {
        let steps = |ending: &Vec<char>| {
            let text = Attack { ending: ending.clone(), ..attack.clone() }.text(copies);
            // A longer ending has to earn its place.
            self.steps(text, 2 * ENOUGH).unwrap_or(2 * ENOUGH) * 8 / (8 + ending.len() as u64)
        };
        let tails = letters.iter().take(48).flat_map(|&it| [vec![it], vec![it, '\n', it]]);
        let endings = Vec::from_iter([attack.ending.clone(), Vec::new()].into_iter().chain(tails));
        let mut best = (0, &attack.ending);
        for ending in &endings {
            best = std::cmp::max_by_key((steps(ending), ending), best, |it| it.0);
            if best.0 >= ENOUGH {
                break;
            }
        }
        Attack::new(attack.pumps.clone(), best.1.clone())
    }
}
