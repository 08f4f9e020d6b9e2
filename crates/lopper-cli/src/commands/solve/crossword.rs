//! `lopper crossword`.

use super::{Flags, Formats, one};
use crate::files;
use crate::output::{Exit, Output, note};
use crate::problem::Problem;
use anyhow::ensure;
use lopper_problems::crossword::{Crossword, Export};
use lopper_problems::{Answer, Instance};
use std::path::PathBuf;

struct Grids<'a> {
    crossword: &'a Crossword,
    is_blank: bool,
}

impl Formats for Grids<'_> {
    const OTHERS: &'static [&'static str] = &["txt", "ipuz", "puz"];

    fn contents(&self, answer: &dyn Answer, extension: &str) -> anyhow::Result<Vec<u8>> {
        let fill = self.crossword.fill(&answer.json());
        let Export { bytes, warnings } = match extension {
            "txt" => fill.text(),
            "ipuz" => fill.ipuz(),
            "puz" => fill.puz()?,
            _ => fill.picture(self.is_blank)?,
        };
        warnings.iter().for_each(|warning| note(format_args!("warning: .{extension}: {warning}")));
        // A PNG or a PDF is drawn in the one font that lopper has with it.
        let is_foreign =
            |it: char| it.is_alphabetic() && matches!(it, '\u{700}'..'\u{1e00}' | '\u{2e80}'..);
        if matches!(extension, "png" | "pdf")
            && String::from_utf8_lossy(&bytes).contains(is_foreign)
        {
            note(format_args!("warning: .{extension}: its font may lack these letters; use .svg"));
        }
        match files::PICTURES.contains(&extension) {
            true => files::encode(extension, String::from_utf8(bytes)?),
            false => Ok(bytes),
        }
    }
}

pub fn run(problem: &Problem<Flags>, is_blank: bool, output: &mut Output) -> anyhow::Result<Exit> {
    let given = problem.load_with(|input| input)?;
    let is_picture = |path: &PathBuf| files::PICTURES.contains(&files::kind(path).as_str());
    ensure!(
        !is_blank || given.flags.output.iter().any(is_picture),
        "--blank is for a picture; add -o with a name that ends in .svg, .png or .pdf"
    );
    given.tell(output)?;
    let Instance::Crossword(crossword) = &given.instance else { unreachable!("it is a crossword") };
    one(|| given.flags.solver(&given.instance), given.flags, &Grids { crossword, is_blank }, output)
}
