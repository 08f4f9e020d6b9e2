//! The language of models. Text becomes tokens (`lexer`), then statements (`parser`), and then
//! variables and constraints (`builder`).

mod builder;
mod evaluate;
mod functions;
mod lexer;
mod parser;
mod syntax;
mod term;

pub(crate) use lexer::is_in_a_name;

use crate::csp::{Csp, Source};
use crate::store::LARGEST;
use builder::Builder;
use lexer::{Kind, Token};
use lopper_model::Error;
use lopper_model::input::{Fault, Input, TEXT, expected};
use lopper_model::text::{joined, quoted};
use parser::Parser;
use std::collections::HashMap;

/// The field whose values replace those of `let`.
pub(crate) const SET: &str = "set";

/// A message quotes at most this many characters of a statement.
const QUOTED: usize = 70;

/// An ending for a message that offers the known word that is most like `word`, if one is like it.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let most = word.chars().count().min(8) / 3;
    let distance = |it: &str| strsim::osa_distance(&word.to_lowercase(), &it.to_lowercase());
    let near =
        known.into_iter().filter(|it| it.len().abs_diff(word.len()) <= 8 && word.len() < 100);
    let nearest = near.map(|it| (distance(it), it)).min_by_key(|it| it.0).filter(|it| it.0 <= most);
    nearest.map_or(String::new(), |(_, it)| format!("; did you mean {it}?"))
}

fn overrides(text: &str) -> Result<HashMap<&str, i64>, Error> {
    fn pair(text: &str) -> Result<(&str, i64), Error> {
        let number =
            |it: &str| it.trim().parse().ok().filter(|it| (-LARGEST..=LARGEST).contains(it));
        let pair =
            text.split_once('=').and_then(|(name, value)| Some((name.trim(), number(value)?)));
        pair.ok_or_else(|| expected("a name and a whole number, as in n=12", text))
    }
    text.split([';', ',']).filter(|it| !it.trim().is_empty()).map(pair).collect()
}

/// A statement on one line, without its comments.
fn quotation(tokens: &[Token]) -> String {
    let touch =
        |a: &Token, b: &Token| a.text.as_ptr().addr() + a.text.len() == b.text.as_ptr().addr();
    let words = tokens[..tokens.len().min(QUOTED + 1)].chunk_by(touch);
    let text = joined(words.map(|word| joined(word.iter().map(|it| it.text), "")), " ");
    match text.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Refuses a statement that looks like a part of the one before. It takes the first token of each.
fn require_apart(before: Token, next: Token) -> Result<(), Error> {
    let why = match (before.kind, next.kind) {
        _ if next.place.column <= before.place.column => return Ok(()),
        (Kind::Sign("for"), _) => {
            "a for covers only one statement; repeat the for, or join the two with and"
        }
        (_, Kind::Sign("-")) if next.place.line > before.place.line => {
            "to go on from the line above, put brackets round the whole expression"
        }
        _ => return Ok(()),
    };
    Err(next.place.fault(why))
}

fn build<'a>(text: &'a str, builder: &mut Builder<'a>) -> Result<(), Error> {
    let tokens = lexer::tokens(text)?;
    let mut parser = Parser::new(&tokens);
    let mut before: Option<Token> = None;
    while let Some((statement, own)) = parser.next_statement()? {
        before.replace(own[0]).map_or(Ok(()), |before| require_apart(before, own[0]))?;
        let (line, text) = (own[0].place.line, quotation(own).into());
        builder.source = Source { line, text, indices: String::new() };
        builder.run(&statement)?;
    }
    Ok(())
}

/// The model, and any warnings about it.
pub(crate) fn read(input: &Input) -> Result<(Csp, Vec<Fault>), Fault> {
    let mut builder = Builder::default();
    builder.overrides = overrides(input.get(SET)).map_err(|error| Fault { field: SET, error })?;
    build(input.get(TEXT), &mut builder).map_err(|error| Fault { field: TEXT, error })?;
    if let Some(name) = builder.overrides.keys().min() {
        let error = Error::Input(format!("the model has no let for {}", quoted(name)));
        return Err(Fault { field: SET, error });
    }
    let in_the_text = |error| Fault { field: TEXT, error };
    let warnings = builder.likely_slips().into_iter().map(in_the_text).collect();
    Ok((builder.finish().map_err(in_the_text)?, warnings))
}
