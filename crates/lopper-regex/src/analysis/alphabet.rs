//! Sorts all characters into the kinds that a pattern can tell apart. One letter stands for each.

use super::budget::Budget;
use crate::case::{Case, FOLDING, FOLDING_TO_ASCII};
use crate::class::{Class, Member};
use crate::code_units;
use crate::syntax::Syntax;

/// Earlier characters are preferred, so that a witness is easy to read and to type.
const READABLE: &str = "abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ\
    ! _-.,:;=/@#%&+*<>?^~|()[]{}$'`\"\\\t\n\r";

/// A letter for each kind of character, the most readable first.
pub fn letters(syntax: &Syntax, budget: &Budget) -> Option<Vec<char>> {
    let mut candidates = Vec::from_iter(READABLE.chars().chain(('\0'..'\u{80}').rev()));
    candidates.extend(beyond_ascii(&syntax.classes));
    if syntax.has_code_units {
        candidates.retain(|&it| code_units::is_unit(it.into()));
    }
    // Each class splits every kind in two. The first candidate of a kind keeps its place.
    let (mut kinds, mut count) = (vec![0; candidates.len()], 1);
    for class in &syntax.classes {
        budget.spend(2 * candidates.len())?;
        let mut halves = vec![None; 2 * std::mem::take(&mut count)];
        for (kind, &candidate) in kinds.iter_mut().zip(&candidates) {
            let half = &mut halves[2 * *kind + usize::from(class.has(candidate))];
            *kind = *half.get_or_insert_with(|| (count, count += 1).0);
        }
    }
    let mut letters = Vec::new();
    for (kind, candidate) in kinds.into_iter().zip(candidates) {
        letters.extend((kind == letters.len()).then_some(candidate));
    }
    Some(letters)
}

/// The first character of each run that every class has or lacks as a whole.
fn beyond_ascii(classes: &[Class]) -> Vec<char> {
    let (mut codes, mut properties, mut folds) = (vec![0x80, 0xe9], Vec::new(), false);
    for class in classes {
        class.visit(&mut |member, case| match *member {
            Member::Range(low, high) => {
                codes.extend([low, high + 1]);
                folds |= high >= 0x80 && !matches!(case, Case::Exact | Case::AnyAscii);
            }
            Member::Property(property) if !properties.contains(&property) => {
                properties.push(property)
            }
            _ => {}
        });
    }
    let mut all =
        Vec::from_iter(codes.into_iter().map(|it| char::from_u32(it).unwrap_or('\u{e000}')));
    all.extend(FOLDING_TO_ASCII);
    properties.iter().for_each(|property| all.extend(property.boundaries().iter()));
    if folds {
        let with_neighbours = |it: char| [it, char::from_u32(it as u32 + 1).unwrap_or(it)];
        all.extend(
            FOLDING.iter().flat_map(|&it| [it, Case::Any.fold(it)]).flat_map(with_neighbours),
        );
    }
    all.retain(|it| !it.is_ascii());
    // Letters come first, as they can be seen.
    all.sort_unstable_by_key(|&it| (it != 'é', it < '\u{a1}', it));
    all.dedup();
    all
}
