//! Reads tokens as statements, by recursive descent.

use super::lexer::{KEYWORDS, Kind, Token};
use super::suggestion;
use super::syntax::{Form, Loops, Phrase, Statement};
use lopper_model::Error;
use lopper_model::text::quoted;

/// Everything that works on an expression recurses on its depth, so that is limited.
pub(super) const DEEPEST: usize = 40;

pub(super) const COMPARISONS: &[&str] = &["=", "!=", "<", "<=", ">", ">="];

/// The signs of each precedence, from the loosest.
const LEVELS: [&[&str]; 8] = [
    &["implies"],
    &["or"],
    &["and"],
    &["in"],
    COMPARISONS,
    &[".."],
    &["+", "-"],
    &["*", "div", "mod"],
];

/// The level at which `not` may stand, and the first that `in` does not reach.
const NOT: usize = 3;
const OPERAND: usize = 4;

pub(super) struct Parser<'a, 't> {
    /// The last is an end.
    tokens: &'t [Token<'a>],
    next: usize,
    depth: usize,
}

impl<'a, 't> Parser<'a, 't> {
    pub fn new(tokens: &'t [Token<'a>]) -> Self {
        Self { tokens, next: 0, depth: 0 }
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[self.next.min(self.tokens.len() - 1)]
    }

    fn take(&mut self, signs: &[&'static str]) -> Option<&'static str> {
        let sign = signs.iter().copied().find(|&sign| self.peek().kind == Kind::Sign(sign));
        sign.inspect(|_| self.next += 1)
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let Token { kind, text, place } = self.peek();
        if kind == Kind::End {
            return place.fault(format!("the line ends where {wanted} should follow; a statement goes on to the next line only inside brackets"));
        }
        if kind == Kind::Sign("if") {
            return place.fault("\"if\" belongs to a loop; for “if A then B”, write A implies B");
        }
        // In "maximze x", the word at fault is the one before.
        let before = self.tokens[self.next.saturating_sub(1)];
        let misspelt =
            |it: Token| Some(suggestion(it.text, KEYWORDS)).filter(|_| it.kind == Kind::Name);
        let cut_short = ["min", "max"]
            .contains(&before.text)
            .then(|| format!("; did you mean {}imize?", before.text));
        let advice = cut_short.or_else(|| {
            [self.peek(), before].into_iter().filter_map(misspelt).find(|it| !it.is_empty())
        });
        place.fault(format!(
            "{} stands where {wanted} should be{}",
            quoted(text),
            advice.unwrap_or_default()
        ))
    }

    fn expect(&mut self, sign: &'static str) -> Result<(), Error> {
        self.take(&[sign]).map(drop).ok_or_else(|| self.unexpected(&format!("“{sign}”")))
    }

    fn name(&mut self) -> Result<&'a str, Error> {
        let name = Some(self.peek()).filter(|it| it.kind == Kind::Name);
        name.map(|it| it.text).ok_or_else(|| self.unexpected("a name")).inspect(|_| self.next += 1)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(self
                .peek()
                .place
                .fault(format!("this is nested more than {DEEPEST} deep")));
        }
        read(self).inspect(|_| self.depth -= 1)
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let mut items = vec![item(self)?];
        while self.take(&[","]).is_some()
            && !matches!(self.peek().kind, Kind::Sign(")" | "]" | "}"))
        {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// The next statement, with its tokens. The whole of the input may be empty.
    pub fn next_statement(&mut self) -> Result<Option<(Statement<'a>, &'t [Token<'a>])>, Error> {
        let Some(ends) = self.tokens[self.next..].iter().position(|it| it.kind != Kind::End) else {
            return Ok(None);
        };
        self.next += ends;
        let (first, statement) = (self.next, self.statement()?);
        match self.peek().kind {
            Kind::End => Ok(Some((statement, &self.tokens[first..self.next]))),
            _ => Err(self.unexpected("an operator or the end of the line")),
        }
    }

    fn statement(&mut self) -> Result<Statement<'a>, Error> {
        match self.take(&["let", "for", "minimize", "maximize"]) {
            Some("let") => {
                let (place, name) = (self.peek().place, self.name()?);
                self.expect("=")?;
                Ok(Statement::Let(name, place, self.phrase(0)?))
            }
            Some("for") => {
                let loops = self.loops()?;
                self.expect(":")?;
                Ok(Statement::For(loops, Box::new(self.nested(Self::statement)?)))
            }
            Some(goal) => Ok(Statement::Optimise(goal == "maximize", self.phrase(0)?)),
            None => {
                let (first, depth) = (self.next, self.depth);
                let things = self.list(|it| it.phrase(OPERAND));
                if let (Ok(things), Some(_)) = (things, self.take(&["in"])) {
                    let set = self.set()?;
                    if self.peek().kind == Kind::End {
                        return Ok(Statement::Members(things, set));
                    }
                }
                (self.next, self.depth) = (first, depth);
                self.phrase(0).map(Statement::Holds)
            }
        }
    }

    /// What follows "in". In mathematics [1, 9] is an interval, but in a program it is two values.
    fn set(&mut self) -> Result<Phrase<'a>, Error> {
        let (opening, set) = (self.peek(), self.phrase(OPERAND)?);
        let is_number = |it: &Phrase| matches!(it.form, Form::Number(_) | Form::Prefixed("-", _));
        match &set.form {
            Form::List(pair)
                if opening.text != "{" && pair.len() == 2 && pair.iter().any(is_number) =>
            {
                Err(opening
                    .place
                    .fault("write 1..9 for a range, or {1, 9} for just those two values"))
            }
            _ => Ok(set),
        }
    }

    fn loops(&mut self) -> Result<Loops<'a>, Error> {
        let index = |parser: &mut Self| {
            let name = parser.name()?;
            parser.expect("in")?;
            Ok((name, parser.set()?))
        };
        let mut indices = self.list(index)?;
        while self.take(&["for"]).is_some() {
            indices.extend(self.list(index)?);
        }
        if let Some((_, extra)) = indices.get(DEEPEST) {
            return Err(extra.place.fault(format!("a loop may have at most {DEEPEST} indices")));
        }
        let condition = self.take(&["if", "where"]).map(|_| self.phrase(0)).transpose()?;
        Ok(Loops { indices, condition: condition.map(Box::new) })
    }

    fn prefixed(&mut self, sign: &'static str, level: usize) -> Option<Result<Phrase<'a>, Error>> {
        let place = self.peek().place;
        self.take(&[sign])?;
        let operand = self.nested(|it| it.phrase(level));
        Some(operand.map(|it| Phrase { place, form: Form::Prefixed(sign, Box::new(it)) }))
    }

    fn phrase(&mut self, level: usize) -> Result<Phrase<'a>, Error> {
        let Some(signs) = LEVELS.get(level) else {
            return self.prefixed("-", level).unwrap_or_else(|| self.indexed());
        };
        if let Some(negated) = (level == NOT).then(|| self.prefixed("not", level)).flatten() {
            return negated;
        }
        let (first, mut rest) = (self.phrase(level + 1)?, Vec::new());
        if level == NOT && self.take(&["not"]).is_some() {
            self.expect("in")?;
            rest.push(("not in", self.set()?));
        }
        while let Some(sign) = self.take(signs) {
            rest.push((sign, if sign == "in" { self.set() } else { self.phrase(level + 1) }?));
        }
        let place = first.place;
        Ok(if rest.is_empty() {
            first
        } else {
            Phrase { place, form: Form::Chain(Box::new(first), rest) }
        })
    }

    fn indexed(&mut self) -> Result<Phrase<'a>, Error> {
        let (array, mut indices) = (self.atom()?, Vec::new());
        while self.take(&["["]).is_some() {
            indices.extend(self.nested(|it| it.list(|it| it.phrase(0)))?);
            self.expect("]")?;
        }
        let place = array.place;
        Ok(if indices.is_empty() {
            array
        } else {
            Phrase { place, form: Form::Indexed(Box::new(array), indices) }
        })
    }

    /// What stands between two brackets, after the first.
    fn items(&mut self, close: &'static str) -> Result<Form<'a>, Error> {
        if self.take(&[close]).is_some() {
            return Ok(Form::List(Vec::new()));
        }
        let mut items = self.nested(|it| it.list(|it| it.phrase(0)))?;
        let form = match items.len() == 1 && self.take(&["for"]).is_some() {
            true => Form::Each(Box::new(items.remove(0)), self.nested(Self::loops)?),
            false => Form::List(items),
        };
        self.expect(close).map(|()| form)
    }

    fn atom(&mut self) -> Result<Phrase<'a>, Error> {
        let Token { kind, text, place } = self.peek();
        self.next += 1;
        let form = match kind {
            Kind::Number(number) => Form::Number(number),
            Kind::Name if self.take(&["("]).is_some() => {
                Form::Call(text, Box::new(Phrase { place, form: self.items(")")? }))
            }
            Kind::Name => Form::Name(text),
            Kind::Sign("(") => match self.items(")")? {
                Form::List(mut items) if items.len() == 1 => return Ok(items.remove(0)),
                form => form,
            },
            Kind::Sign("[") => self.items("]")?,
            Kind::Sign("{") => self.items("}")?,
            _ => {
                self.next -= 1;
                return Err(self.unexpected("a name or a number"));
            }
        };
        Ok(Phrase { place, form })
    }
}
