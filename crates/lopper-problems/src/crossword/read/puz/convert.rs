//! Makes a `.puz` file of an ipuz one, which can say much more.

use super::bytes::Puz;
use super::{ABOUT, CIRCLE, EMPTY, byte, encoding};
use crate::crossword::grid::{Grid, Square};
use crate::crossword::read::ipuz::clues::{Clue, clues};
use crate::crossword::read::ipuz::{inner, plain, style, without_html};
use lopper_model::Error;
use lopper_model::text::{joined, listed, quoted};
use serde_json::Value;
use std::collections::BTreeSet;

/// The other fields that are carried over, or that say nothing of the puzzle.
const HELD: [&str; 13] = [
    "version",
    "kind",
    "origin",
    "dimensions",
    "block",
    "empty",
    "styles",
    "puzzle",
    "solution",
    "saved",
    "clues",
    "intro",
    "showenumerations",
];
const HELD_OF_A_CLUE: [&str; 7] =
    ["number", "numbers", "label", "clue", "enumeration", "continued", "see"];

fn says_something(value: &Value) -> bool {
    !matches!(value, Value::Null | Value::Bool(false)) && *value != ""
}

struct Conversion<'a> {
    file: &'a Value,
    grid: &'a Grid,
    lost: BTreeSet<String>,
}

impl Conversion<'_> {
    fn lose(&mut self, is_there: bool, what: &str) {
        self.lost.extend(is_there.then(|| what.into()));
    }

    fn text(&mut self, html: &Value) -> String {
        let (text, is_formatted) = without_html(html);
        self.lose(is_formatted, "italics and other formatting");
        text.replace('\0', " ")
    }

    /// By custom, an enumeration follows its clue in brackets.
    fn clue(&mut self, clue: &Clue) -> String {
        let members = clue.value.as_object().into_iter().flatten();
        for (key, _) in members
            .filter(|(key, it)| says_something(it) && !HELD_OF_A_CLUE.contains(&key.as_str()))
        {
            self.lose(true, &format!("the field {} of clues", quoted(key)));
        }
        let text = self.text(clue.text()).replace('\n', " ");
        let Some(enumeration) = plain(&clue.value["enumeration"]).filter(|it| !it.is_empty())
        else {
            return text;
        };
        let shown = format!(
            "({})",
            joined(
                enumeration.trim_matches(['(', ')']).split([' ', ',']).filter(|it| !it.is_empty()),
                ","
            )
        );
        let is_hidden = self.file["showenumerations"] == false;
        self.lose(is_hidden, "enumerations that are not shown");
        if is_hidden || text.is_empty() || text.ends_with(&shown) {
            text
        } else {
            format!("{text} {shown}")
        }
    }

    /// A clue for each slot, and a line for each clue that is left over.
    fn clues(&mut self) -> (Vec<String>, Vec<String>) {
        let (slots, usual) = (self.grid.slots(), self.grid.usual_numbers());
        let (mut texts, mut spare) = (vec![String::new(); slots.len()], Vec::new());
        let all = clues(self.file, &slots);
        for clue in &all {
            let text = self.clue(clue);
            match clue.slots.first().filter(|&&slot| texts[slot].is_empty()) {
                Some(&slot) => texts[slot] = text,
                None if text.is_empty() => {}
                None => {
                    let list = clue.list.rsplit(':').next().unwrap_or_default();
                    self.lose(
                        true,
                        &format!(
                            "some clues of the list {}, which go into the notes",
                            quoted(list)
                        ),
                    );
                    spare.push(
                        format!("{} {list}: {text}", clue.numbers().join("/")).trim_start().into(),
                    );
                }
            }
        }
        for clue in all.iter().filter(|clue| clue.slots.len() > 1) {
            self.lose(true, "links between clues, which become \"See\" clues");
            let first = &slots[clue.slots[0]];
            let see = format!(
                "See {} {}",
                usual[&first.squares[0]],
                if first.label.is_down { "Down" } else { "Across" }
            );
            for &slot in &clue.slots[1..] {
                if texts[slot].is_empty() {
                    texts[slot].clone_from(&see);
                }
            }
        }
        self.lose(
            *self.grid.numbers != usual,
            "its own numbering, so check any clue that cites a number",
        );
        (texts, spare)
    }

    fn squares(&mut self) {
        let file = self.file;
        for cell in
            file["puzzle"].as_array().into_iter().flatten().filter_map(Value::as_array).flatten()
        {
            let is_omitted = cell.is_null() || cell.get("cell").is_some_and(Value::is_null);
            self.lose(is_omitted, "omitted squares, which become blocks");
            self.lose(says_something(&cell["value"]), "letters that are given to the solver");
            let styles = style(file, cell).as_object().into_iter().flatten();
            for (key, value) in styles.filter(|it| says_something(it.1)) {
                match key.as_str() {
                    "shapebg" if value == "circle" => {}
                    "color" | "highlight" => self.lose(true, "shading"),
                    _ => self.lose(true, &format!("the style {} of squares", quoted(key))),
                }
            }
        }
    }
}

/// The plain texts of a puzzle, which are all that either of Across Lite's formats holds.
pub struct Texts {
    pub title: String,
    pub author: String,
    pub copyright: String,
    /// For each slot.
    pub clues: Vec<String>,
    pub notes: String,
    /// What else the puzzle has.
    pub lost: Vec<String>,
}

/// `grid` has the letters of `file`.
pub fn texts(file: &Value, grid: &Grid) -> Texts {
    let mut conversion = Conversion { file, grid, lost: BTreeSet::new() };
    conversion.squares();
    let (clues, spare) = conversion.clues();
    let [title, author, copyright, notes] = ABOUT.map(|key| conversion.text(&file[key]));
    let intro = conversion.text(&file["intro"]);
    conversion.lose(!intro.is_empty(), "the introduction (intro), which goes into the notes");
    let is_other = |key: &str| !HELD.contains(&key) && !ABOUT.contains(&key);
    let others = file
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, it)| is_other(key) && says_something(it));
    let others = listed(others.map(|(key, _)| quoted(key)), 40);
    conversion.lose(!others.is_empty(), &format!("the fields {others}"));

    let notes = joined([intro, notes].into_iter().chain(spare).filter(|it| !it.is_empty()), "\n");
    Texts { title, author, copyright, clues, notes, lost: conversion.lost.into_iter().collect() }
}

/// Returns the bytes of the `.puz` file, and a list of what it could not hold.
pub fn of_ipuz(file: &Value, grid: &Grid) -> Result<(Vec<u8>, Vec<String>), Error> {
    let Texts { title, author, copyright, clues, notes, lost } = texts(file, grid);
    let strings: Vec<String> =
        [title, author, copyright].into_iter().chain(clues).chain([notes]).collect();
    // Version 1.3 is read by the most programs, and only it can have an accent in a square.
    let is_latin = |it: char| it < '\u{80}' || ('\u{a0}'..='ÿ').contains(&it);
    let has_accent = grid.squares.iter().any(|square| !square.sign().is_ascii());
    let is_utf8 = strings.iter().any(|text| match has_accent {
        true => encoding(false).encode(text).2,
        false => !text.chars().all(is_latin),
    });
    let mut puz = Puz::new(grid.height() as u8, grid.columns as u8, is_utf8);
    puz.strings = strings.iter().map(|text| encoding(is_utf8).encode(text).0.into()).collect();
    puz.solution = grid.squares.iter().map(|&it| byte(it, is_utf8)).collect::<Result<_, _>>()?;
    let saved = |(place, &square): (usize, &Square)| {
        let cell = inner(&file["saved"][place / grid.columns][place % grid.columns], "value");
        let written =
            cell.as_str().filter(|_| *cell != file["empty"] && cell != "0").and_then(Square::read);
        let written = written.filter(|it| it.letter().is_some()).unwrap_or(Square::Empty);
        byte(if square == Square::Block { square } else { written }, is_utf8).unwrap_or(EMPTY)
    };
    puz.progress = grid.squares.iter().enumerate().map(saved).collect();
    if !grid.circled.is_empty() {
        let mut marks = vec![0; grid.squares.len()];
        grid.circled.iter().for_each(|&square| marks[square] = CIRCLE);
        puz.sections.push(("GEXT".into(), marks));
    }
    Ok((puz.bytes(), lost))
}
