//! Writes a fill to a file. It warns of anything in the puzzle's own file that the new format
//! cannot hold.

use super::Puzzle;
use super::fill::Fill;
use super::grid::{Grid, Slot};
use super::read::ipuz::clues::{self, clues};
use super::read::ipuz::{style, without_html};
use super::read::{across_lite, puz};
use lopper_model::text::{listed, quoted};
use lopper_model::{Error, Export};
use serde_json::Value;

/// The ipuz keys that a new fill makes out of date.
const OF_THE_FILL: [&str; 4] = ["saved", "checksum", "answer", "answers"];

fn cannot_hold(format: &str, lost: Vec<String>) -> Option<String> {
    (!lost.is_empty()).then(|| format!("{format} cannot hold {}", lost.join("; ")))
}

impl Puzzle {
    pub(super) fn can_export(&self, extension: &str) -> Result<(), Error> {
        match (extension, self.is_across_lite) {
            ("puz", _) | ("txt", true) if !self.grid.bars.is_empty() => {
                Err(Error::Input("Across Lite's formats have no bars; use .ipuz".into()))
            }
            _ => Ok(()),
        }
    }
}

impl Fill<'_> {
    pub(super) fn written(&self, extension: &str) -> Result<Export, Error> {
        self.puzzle.can_export(extension)?;
        Ok(match extension {
            "txt" if self.puzzle.is_across_lite => self.across_lite(),
            "txt" => self.text(),
            "ipuz" => self.ipuz(),
            "puz" => self.puz()?,
            _ => self.picture(),
        })
    }

    /// For each slot of the grid, whether the file had another answer for it.
    fn changes(&self) -> Vec<bool> {
        let original = &self.puzzle.original;
        let is_changed = |slot: &Slot| {
            !original.word(slot).contains('.') && original.word(slot) != self.grid.word(slot)
        };
        original.slots().iter().map(is_changed).collect()
    }

    /// The puzzle's ipuz file with this fill in it, and warnings about what the fill has made out
    /// of date.
    fn refilled(&self) -> (Value, Vec<String>) {
        let (original, changes) = (&self.puzzle.original, self.changes());
        let slots = original.slots();
        let changed =
            Vec::from_iter(slots.iter().zip(&changes).filter(|it| *it.1).map(|it| it.0.clone()));
        let (mut file, mut warnings) = (original.refilled(&self.grid, &changed), Vec::new());
        if file["clues"].is_null() {
            file["clues"] = clues::lists(&slots, |_| "".into());
        }
        if original.file.to_string().contains(char::REPLACEMENT_CHARACTER) {
            warnings
                .push("some of its text could not be decoded, and is lost; see --encoding".into());
        }
        if changed.is_empty() {
            return (file, warnings);
        }
        let all = clues(&original.file, &slots);
        let stale = || all.iter().filter(|clue| clue.slots.iter().any(|&slot| changes[slot]));
        stale().for_each(|clue| clues::empty(&mut file["clues"][clue.list][clue.place]));
        let emptied =
            listed(stale().filter(|it| it.is_written()).map(|it| &slots[it.slots[0]].label), 20);
        warnings.extend((!emptied.is_empty()).then(|| {
            format!("the answers have changed, so the clues are left empty for {emptied}")
        }));
        let mut unplaced = Vec::from_iter(
            all.iter().filter(|it| it.slots.is_empty() && it.is_written()).map(|it| it.list),
        );
        unplaced.dedup();
        warnings.extend(unplaced.into_iter().map(|list| {
            format!(
                "letters have changed, so some clues of the list {} may no longer fit",
                quoted(list)
            )
        }));
        let members = file.as_object_mut().into_iter();
        let removed = members
            .flat_map(|it| OF_THE_FILL.into_iter().filter(|&key| it.shift_remove(key).is_some()));
        let removed = listed(removed.map(quoted), OF_THE_FILL.len());
        warnings.extend(
            (!removed.is_empty())
                .then(|| format!("letters have changed, so {removed} is left out")),
        );
        (file, warnings)
    }

    /// Writes an `.ipuz` file.
    fn ipuz(&self) -> Export {
        let (mut file, mut warnings) = self.refilled();
        file.as_object_mut().into_iter().for_each(|members| _ = members.shift_remove(puz::SOURCE));
        let mut lost = puz::beyond_ipuz(&self.puzzle.original);
        let has_zero = self.grid.squares.iter().any(|square| square.sign() == '0');
        lost.extend(
            (has_zero && file["empty"].is_null())
                .then(|| "0 as a letter, which marks an empty square".into()),
        );
        warnings.extend(cannot_hold("an .ipuz file", lost));
        Export::bytes(format!("{file}\n")).warning(warnings)
    }

    /// Writes a `.puz` file of version 1.3, or of version 2.0 if its text needs UTF-8.
    ///
    /// # Errors
    /// If a square has a letter that the format lacks.
    fn puz(&self) -> Result<Export, Error> {
        let (file, mut warnings) = self.refilled();

        let mut grid = Grid::of_ipuz(&file.to_string())?;
        // ipuz cannot tell the digit 0 from an empty square.
        let pairs = grid.squares.iter_mut().zip(&self.grid.squares);
        pairs.filter(|it| it.0.letter().is_none()).for_each(|(read, own)| *read = *own);
        if let Some(bytes) = puz::refilled(&self.puzzle.original, &grid, &self.changes()) {
            return Ok(Export::bytes(bytes?).warning(warnings));
        }
        let (bytes, lost) = puz::of_ipuz(&file, &grid)?;
        warnings.extend(cannot_hold("a .puz file", lost));
        Ok(Export::bytes(bytes).warning(warnings))
    }

    fn across_lite(&self) -> Export {
        let (mut file, mut warnings) = self.refilled();
        file.as_object_mut().into_iter().for_each(|members| _ = members.shift_remove(puz::SOURCE));
        let texts = puz::texts(&file, &self.grid);
        let text = across_lite::written(&self.grid, &texts);
        let progress = (!file["saved"].is_null()).then(|| "a solver's letters".into());
        let lost =
            texts.lost.into_iter().chain(progress).chain(puz::beyond_ipuz(&self.puzzle.original));
        warnings.extend(cannot_hold("Across Lite's text", lost.collect()));
        Export::bytes(text).warning(warnings)
    }

    /// Writes plain text, with one row on each line.
    fn text(&self) -> Export {
        let file = &self.puzzle.original.file;
        let has_clues = clues(file, &[]).iter().any(|clue| clue.is_written());
        let has_notes = ["author", "copyright", "notes", "intro"]
            .iter()
            .any(|it| !without_html(&file[it]).0.is_empty());
        let lost = [
            (has_clues, "clues"),
            (has_notes, "the author and notes"),
            (
                self.cells()
                    .filter_map(|it| style(file, it).as_object())
                    .flatten()
                    .any(|it| it.0 != "barred"),
                "circles and shading",
            ),
            (self.cells().any(Value::is_null), "omitted squares, which become blocks"),
            (*self.grid.numbers != self.grid.usual_numbers(), "its own numbering"),
            (
                self.grid.squares.iter().any(|square| square.sign() == '*'),
                "* as a letter, which marks a block",
            ),
        ];
        let lost = lost.into_iter().filter(|it| it.0).map(|it| it.1.into()).collect();
        Export::bytes(self.grid.typed().join("\n") + "\n").warning(cannot_hold("a text grid", lost))
    }

    /// The numbered grid, with its letters or for a solver to fill in.
    fn picture(&self) -> Export {
        let file = &self.puzzle.original.file;
        let board = if self.puzzle.is_drawn_blank {
            self.grid.cleared(0..self.grid.squares.len()).board(|_| None)
        } else {
            self.board()
        };
        let title = Some(without_html(&file["title"]).0).filter(|title| !title.is_empty());
        let title = title.unwrap_or_else(|| self.puzzle.title());
        let is_shaded =
            |cell| ["color", "highlight"].iter().any(|it| style(file, cell).get(it).is_some());
        let warning = self.cells().any(is_shaded).then(|| "a picture does not show shading".into());
        Export::picture(self.grid.scene(board), title).warning(warning)
    }

    /// The cells of its file's puzzle.
    fn cells(&self) -> impl Iterator<Item = &Value> {
        let rows = self.puzzle.original.file["puzzle"].as_array().into_iter().flatten();
        rows.filter_map(Value::as_array).flatten()
    }
}
