//! What a constructor asks for besides a fill: the best one, a refill, or the words for a slot.

use crate::crossword::grid::{Grid, Slot};
use lopper_model::input::{Fault, Input, expected, size};
use lopper_model::text::quoted;
use lopper_model::{Error, within};

const USUAL_TOP: usize = 20;
const MOST_CANDIDATES: usize = 10_000;

#[derive(Clone, Debug, Default)]
pub struct Task {
    pub wants_the_best: bool,
    /// The entries that are to get other words.
    pub refill: Vec<Slot>,
    /// The slot whose words are to be ranked, and how many of them.
    pub candidates: Option<(Slot, usize)>,
}

/// The slots of a list such as `1a, 12-Down, 5 across`.
fn named(text: &str, grid: &Grid) -> Result<Vec<Slot>, Error> {
    let (slots, plain) =
        (grid.slots(), text.to_lowercase().replace("across", "a").replace("down", "d"));
    let plain = plain.replace(|it: char| !it.is_alphanumeric() && it != ',', "");
    let find = |name: &str| {
        let number = name.strip_suffix(['a', 'd']).filter(|it| !it.is_empty());
        let number = number.ok_or_else(|| expected("slots such as 1a or 12d", text))?;
        let is_down = name.ends_with('d');
        let own = slots
            .iter()
            .find(|it| it.label.is_down == is_down && it.label.number.eq_ignore_ascii_case(number));
        let direction = if is_down { "down" } else { "across" };
        own.cloned().ok_or_else(|| {
            Error::Input(format!(
                "the grid has no slot {}",
                quoted(&format!("{number} {direction}"))
            ))
        })
    };
    let names = plain.split(',').flat_map(|it| it.split_inclusive(['a', 'd']));
    let found: Vec<Slot> = names.map(find).collect::<Result<_, _>>()?;
    if found.is_empty() { Err(expected("slots such as 1a or 12d", text)) } else { Ok(found) }
}

impl Task {
    /// Whether a finished puzzle is to be changed only in part.
    pub fn is_partial(input: &Input) -> bool {
        ["refill", "candidates"].iter().any(|it| input.0.contains_key(*it))
    }

    pub fn read(input: &Input, grid: &Grid) -> Result<Self, Fault> {
        let slot = input.optional("candidates", |text| match &named(text, grid)?[..] {
            [only] => Ok(only.clone()),
            _ => Err(expected("one slot", text)),
        })?;
        let top = input.optional("top", |text| match size(text)? {
            0 => Err(expected("at least 1", text)),
            top => within(top, MOST_CANDIDATES, "candidates"),
        })?;
        Ok(Self {
            wants_the_best: input.switch("best")? == Some(true),
            refill: input.optional("refill", |text| named(text, grid))?.unwrap_or_default(),
            candidates: slot.map(|it| (it, top.unwrap_or(USUAL_TOP))),
        })
    }

    /// The squares whose letters may change. A slot that is only begun keeps its letters for its candidates.
    pub fn squares(&self, grid: &Grid) -> Vec<usize> {
        let asked = self.candidates.iter().map(|it| &it.0).filter(|it| grid.is_whole(it));
        self.refill.iter().chain(asked).flat_map(|it| &it.squares).copied().collect()
    }
}
