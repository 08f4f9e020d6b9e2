//! Reads the items of a FlatZinc file, as the FlatZinc chapter of MiniZinc's handbook gives their grammar.

use super::lexer::{Kind, Lexer};
use super::syntax::{Call, Constraint, Model, Named, Value, Variable};
use crate::csp::length;
use crate::propagators::Ranges;
use crate::store::LARGEST;
use lopper_model::Error;
use lopper_model::text::{grouped, quoted};
use rustc_hash::FxHashMap;
use std::rc::Rc;

const DEEPEST: usize = 100;
const MOST_VARIABLES: usize = 50_000_000;

const FLOATS: &str = "this needs floats, and lopper has only whole numbers; write div in place of /, scale them up, or use another solver";

struct Parser<'a> {
    lexer: Lexer<'a>,
    meanings: FxHashMap<&'a str, Value<'a>>,
    model: Model<'a>,
    booleans: Ranges,
}

/// What stands before the colon of a declaration.
struct Type {
    length: Option<usize>,
    is_variable: bool,
    is_boolean: bool,
    /// `None` if it has no bounds.
    domain: Option<Ranges>,
}

impl<'a> Parser<'a> {
    /// Values up to a closing bracket.
    fn list(
        &mut self,
        close: &str,
        depth: usize,
        is_annotation: bool,
    ) -> Result<Vec<Value<'a>>, Error> {
        let mut items = Vec::new();
        while !self.lexer.takes(close)? {
            items.push(self.value(depth + 1, is_annotation)?);
            if !self.lexer.takes(",")? {
                return self.lexer.require(close).map(|()| items);
            }
        }
        Ok(items)
    }

    fn value(&mut self, depth: usize, is_annotation: bool) -> Result<Value<'a>, Error> {
        let kind = self.lexer.kind;
        match kind {
            _ if depth > DEEPEST => {
                Err(self.lexer.fault(format!("its brackets are nested more than {DEEPEST} deep")))
            }
            Kind::Name => self.named(depth, is_annotation),
            Kind::Integer(value) => {
                self.lexer.advance()?;
                Ok(if self.lexer.takes("..")? {
                    Value::Set(Ranges::between(value, self.lexer.integer()?))
                } else {
                    Value::Integer(value)
                })
            }
            Kind::Float | Kind::Text if is_annotation => {
                self.lexer.advance().map(|()| Value::Other)
            }
            Kind::Float => Err(self.lexer.fault(FLOATS)),
            _ if self.lexer.takes("[")? => {
                Ok(Value::Array(self.list("]", depth, is_annotation)?.into()))
            }
            _ if self.lexer.takes("{")? => {
                let integer =
                    |it: &Value| if let Value::Integer(value) = it { Some(*value) } else { None };
                let values: Option<_> = self.list("}", depth, false)?.iter().map(integer).collect();
                values
                    .map(|it| Value::Set(Ranges::of(it)))
                    .ok_or_else(|| self.lexer.fault("a set may have only whole numbers"))
            }
            _ => Err(self.lexer.expected("a value")),
        }
    }

    fn named(&mut self, depth: usize, is_annotation: bool) -> Result<Value<'a>, Error> {
        let (line, name) = (self.lexer.line, self.lexer.name()?);
        let call = |arguments| Value::Call(Rc::new(Call { name, arguments }));
        if is_annotation && self.lexer.takes("(")? {
            return self.list(")", depth, true).map(call);
        }
        match (self.meanings.get(name).cloned(), name) {
            (Some(Value::Array(items)), _) if self.lexer.takes("[")? => {
                let index = self.lexer.integer()?;
                let item = usize::try_from(index - 1).ok().and_then(|place| items.get(place));
                let item = item.ok_or_else(|| {
                    Error::Line(line, format!("{} has no item {index}", quoted(name)))
                })?;
                self.lexer.require("]").map(|()| item.clone())
            }
            (Some(meaning), _) => Ok(meaning),
            (_, "true" | "false") => Ok(Value::Integer((name == "true").into())),
            _ if is_annotation => Ok(call(Vec::new())),
            _ => Err(Error::Line(line, format!("{} is not declared", quoted(name)))),
        }
    }

    /// Hands over the name and the arguments of each annotation.
    fn annotations(&mut self, mut each: impl FnMut(&'a str, Vec<Value<'a>>)) -> Result<(), Error> {
        while self.lexer.takes("::")? {
            let name = self.lexer.text;
            self.lexer.advance()?;
            each(name, if self.lexer.takes("(")? { self.list(")", 0, true)? } else { Vec::new() });
        }
        Ok(())
    }

    fn kind(&mut self) -> Result<Type, Error> {
        let mut length = None;
        if self.lexer.takes("array")? {
            for word in ["[", "1", ".."] {
                self.lexer.require(word)?;
            }
            length = Some(usize::try_from(self.lexer.integer()?.max(0)).unwrap_or(usize::MAX));
            self.lexer.require("]")?;
            self.lexer.require("of")?;
        }
        let is_variable = self.lexer.takes("var")?;
        if self.lexer.takes("set")? {
            if is_variable {
                return Err(self.lexer.fault("this variable is a set; flatten the model with lopper's library, which lopper minizinc DIR writes"));
            }
            self.lexer.require("of")?;
        }
        let is_boolean = self.lexer.takes("bool")?;
        let domain = match (self.lexer.kind, self.lexer.text) {
            _ if is_boolean => Some(self.booleans.clone()),
            (_, "int") => self.lexer.advance().map(|()| None)?,
            (Kind::Float, _) | (_, "float") => return Err(self.lexer.fault(FLOATS)),
            (Kind::Integer(_), _) | (_, "{") => match self.value(0, false)? {
                Value::Set(set) => Some(set),
                _ => return Err(self.lexer.expected("\"..\"")),
            },
            _ => return Err(self.lexer.expected("a type, \"constraint\" or \"solve\"")),
        };
        Ok(Type { length, is_variable, is_boolean, domain })
    }

    fn declaration(&mut self) -> Result<(), Error> {
        let (line, Type { length: items, is_variable, is_boolean, domain }) =
            (self.lexer.line, self.kind()?);
        let fault = |why: String| Err(Error::Line(line, why));
        self.lexer.require(":")?;
        let (name, mut output, mut is_introduced, mut is_defined) =
            (self.lexer.name()?, None, false, false);
        self.annotations(|name, arguments| match (name, &arguments[..]) {
            ("output_var", _) => output = Some(Vec::new()),
            ("output_array", [Value::Array(ranges)]) => {
                let range = |it: &Value| {
                    if let Value::Set(set) = it { set.0.first().copied() } else { None }
                };
                output = Some(ranges.iter().map(|it| range(it).unwrap_or((1, 0))).collect());
            }
            ("var_is_introduced", _) => is_introduced = true,
            ("is_defined_var", _) => is_defined = true,
            _ => {}
        })?;
        let given = if self.lexer.takes("=")? { Some(self.value(0, false)?) } else { None };
        let (count, is_given) = (items.unwrap_or(1), given.is_some());
        if count > MOST_VARIABLES - self.model.variables.len() {
            return fault(format!(
                "a model may have at most {} variables",
                grouped(MOST_VARIABLES)
            ));
        }
        let mut declare = || {
            let domain = domain.clone().unwrap_or_else(|| Ranges::between(-LARGEST, LARGEST));
            self.model.variables.push(Variable { name, line, domain, is_introduced, is_defined });
            Value::Variable(self.model.variables.len() - 1)
        };
        let meaning = match (given, items) {
            (None, _) if !is_variable => return fault(format!("{} has no value", quoted(name))),
            (None, None) => declare(),
            (None, Some(count)) => Value::Array((0..count).map(|_| declare()).collect()),
            (Some(Value::Array(own)), Some(count)) if own.len() == count => Value::Array(own),
            (Some(_), Some(count)) => {
                return fault(format!("{} needs a list of {count} items", quoted(name)));
            }
            (Some(value), None) => value,
        };
        let is_named = is_variable && (items.is_some() || is_given) || output.is_some();
        if is_named {
            let own = if let Value::Array(own) = &meaning {
                own.clone()
            } else {
                [meaning.clone()].into()
            };
            for item in own.iter().filter(|_| is_given && is_variable && !is_boolean) {
                let call = |set: &Ranges| Call {
                    name: "set_in",
                    arguments: vec![item.clone(), Value::Set(set.clone())],
                };
                self.model.constraints.extend(domain.iter().map(|set| Constraint {
                    call: call(set),
                    line,
                    wants_domains: false,
                }));
            }
            let (is_output, indices) = (
                output.is_some(),
                output.unwrap_or_else(|| items.map(|it| (1, it as i64)).into_iter().collect()),
            );
            if indices.len() > DEEPEST
                || indices.iter().map(length).fold(1, usize::saturating_mul) != own.len()
                || indices.iter().any(|it| length(it) > MOST_VARIABLES)
            {
                return fault(format!(
                    "the indices of {} do not fit its {} items",
                    quoted(name),
                    own.len()
                ));
            }
            self.model.named.push(Named { name, items: own, indices, is_boolean, is_output });
        }
        match self.meanings.insert(name, meaning) {
            Some(_) => fault(format!("{} is declared twice", quoted(name))),
            None => Ok(()),
        }
    }

    fn constraint(&mut self) -> Result<(), Error> {
        let (line, name, mut wants_domains) = (self.lexer.line, self.lexer.name()?, false);
        if name.contains("float") {
            return Err(Error::Line(line, FLOATS.into()));
        }
        self.lexer.require("(")?;
        let call = Call { name, arguments: self.list(")", 0, false)? };
        self.annotations(|name, _| {
            wants_domains |= matches!(name, "domain" | "domain_propagation")
        })?;
        self.model.constraints.push(Constraint { call, line, wants_domains });
        Ok(())
    }

    fn solve(&mut self) -> Result<(), Error> {
        let mut annotations = Vec::new();
        self.model.last_line = self.lexer.line;
        self.annotations(|name, arguments| {
            annotations.push(Value::Call(Rc::new(Call { name, arguments })))
        })?;
        self.model.annotations = annotations;
        let is_maximised = self.lexer.takes("maximize")?;
        if is_maximised || self.lexer.takes("minimize")? {
            self.model.objective = Some((self.value(0, false)?, is_maximised));
        } else if !self.lexer.takes("satisfy")? {
            return Err(self.lexer.expected("satisfy, minimize or maximize"));
        }
        self.lexer.require(";")?;
        if self.lexer.kind == Kind::End {
            Ok(())
        } else {
            Err(self.lexer.fault("nothing may follow the solve item"))
        }
    }
}

pub(super) fn parse(text: &str) -> Result<Model<'_>, Error> {
    let (meanings, model) = Default::default();
    let mut parser =
        Parser { lexer: Lexer::new(text)?, meanings, model, booleans: Ranges::between(0, 1) };
    while !parser.lexer.takes("solve")? {
        if parser.lexer.takes("constraint")? {
            parser.constraint()?;
        } else if parser.lexer.takes("predicate")? {
            while parser.lexer.text != ";" && parser.lexer.kind != Kind::End {
                parser.lexer.advance()?;
            }
        } else {
            parser.declaration()?;
        }
        parser.lexer.require(";")?;
    }
    parser.solve().map(|()| parser.model)
}
