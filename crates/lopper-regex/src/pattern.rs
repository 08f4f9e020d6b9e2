//! A pattern as its user gave it, with its language, flags and mode.

use crate::parse::{Flags, parse};
use crate::pasted::Pasted;
use crate::program::Program;
use crate::syntax::Syntax;
use crate::{Dialect, Mode};
use lopper_model::input::{Fault, Input};
use lopper_model::{Error, within};

const LONGEST: usize = 200_000;

#[derive(Clone)]
pub struct Pattern {
    pub pasted: Pasted,
    pub dialect: Dialect,
    pub mode: Mode,
    flags: Flags,
    /// What its user may have meant otherwise.
    pub doubt: Option<&'static str>,
}

impl Pattern {
    pub fn new(
        source: &str,
        flags: &str,
        dialect: Option<Dialect>,
        mode: Mode,
    ) -> Result<Self, Error> {
        within(source.chars().count(), LONGEST, "characters in a pattern")?;
        let (is_chosen, dialect) = (dialect.is_some(), dialect.unwrap_or_default());
        let pasted = Pasted::read(source, dialect)?;
        let flags = Flags::new(dialect, &format!("{flags}{}", pasted.flags))?;
        Ok(Self { doubt: pasted.doubt(dialect, is_chosen), pasted, dialect, mode, flags })
    }

    pub fn read(input: &Input) -> Result<Self, Fault> {
        let dialect = input.one_of("syntax", &Dialect::NAMED)?;
        let mode = input.one_of("mode", &Mode::NAMED)?.unwrap_or_default();
        input.read("flags", |flags| Flags::new(dialect.unwrap_or_default(), flags))?;
        input.read("pattern", |source| Self::new(source, input.get("flags"), dialect, mode))
    }

    pub fn characters(&self) -> &[char] {
        &self.pasted.pattern
    }

    /// Parses and compiles this pattern, or another with the same settings.
    pub fn compile(&self, characters: &[char]) -> Result<(Syntax, Program), Error> {
        let compiled = parse(characters, self.dialect, self.flags, self.mode)
            .and_then(|syntax| Program::compile(characters, &syntax).map(|it| (syntax, it)));
        compiled.map_err(|error| self.pasted.located(error))
    }
}
