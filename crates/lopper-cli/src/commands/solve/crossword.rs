//! `lopper crossword`.

use super::{Flags, Formats, one};
use crate::files;
use crate::output::{Exit, Output};
use crate::problem::Problem;
use lopper_problems::crossword::Crossword;
use lopper_problems::{Answer, Instance};

struct Grids<'a> {
    crossword: &'a Crossword,
    is_blank: bool,
}

impl Formats for Grids<'_> {
    const OTHERS: &'static [&'static str] = &["txt", "ipuz", "puz"];

    fn contents(&self, answer: &dyn Answer, extension: &str) -> anyhow::Result<Vec<u8>> {
        let fill = self.crossword.fill(&answer.json());
        Ok(match extension {
            "txt" => (fill.grid.rows().join("\n") + "\n").into(),
            "ipuz" => fill.grid.ipuz().into(),
            "puz" => fill.grid.puz()?,
            _ => files::encode(extension, fill.picture(self.is_blank)?)?,
        })
    }
}

pub fn run(problem: &Problem<Flags>, is_blank: bool, output: &mut Output) -> anyhow::Result<Exit> {
    let given = problem.load()?;
    given.tell(output)?;
    let Instance::Crossword(crossword) = &given.instance else { unreachable!("it is a crossword") };
    one(|| given.flags.solver(&given.instance), given.flags, &Grids { crossword, is_blank }, output)
}
