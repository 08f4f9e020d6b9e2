//! Which vertices a list has, and in what order.

use super::List;
use crate::common::graph::read::{Asked, Layout, MOST_VERTICES};
use crate::common::read::number::whole;
use crate::common::read::{legible, refuse_lookalikes};
use lopper_model::text::{counted, quoted};
use lopper_model::{Error, within};
use rustc_hash::FxHashMap;

impl<'a> List<'a> {
    /// The vertices in order, and the place of each name. Numbers go by their size, and other names
    /// as they first appear.
    pub(super) fn vertices(
        &self,
        named: &[(usize, &'a str)],
        asked: Asked,
    ) -> Result<(Vec<String>, FxHashMap<&'a str, usize>), Error> {
        let numbers: Option<Vec<usize>> = named.iter().map(|(_, name)| whole(name)).collect();
        let is_as_listed =
            asked.layout == Some(Layout::Adjacency) && asked.fills_gaps == Some(false);
        let Some(numbers) = numbers.filter(|_| !is_as_listed) else {
            if let Some((size, line)) = self.size.filter(|&(size, _)| size != named.len()) {
                let found = counted(named.len(), "name");
                return Err(Error::Line(
                    line,
                    format!("it announces {size} vertices, but there are {found}"),
                ));
            } else if asked.fills_gaps == Some(true) {
                return Err(Error::Input("--vertices all is for vertices that are numbers".into()));
            }
            if asked.fills_gaps.is_none() {
                Self::refuse_syntax(named)?;
                Self::refuse_stray(named)?;
                refuse_lookalikes(named, "--vertices listed")?;
            }
            let names = named.iter().map(|&(_, name)| name);
            return Ok((names.clone().map(String::from).collect(), names.zip(0..).collect()));
        };
        let spellings: std::collections::BTreeMap<usize, &str> =
            numbers.iter().copied().zip(named.iter().map(|it| it.1)).collect();
        let base = usize::from(!spellings.contains_key(&0));
        let span = spellings.last_key_value().map_or(0, |(&last, _)| last.saturating_add(1) - base);
        let size = match (self.size, asked.fills_gaps) {
            (_, Some(false)) => None,
            (Some((size, _)), _) if span <= size => Some(size),
            (Some((size, line)), _) if spellings.len() != size => {
                return Err(Error::Line(
                    line,
                    format!("it announces {size} vertices, but they run up to {}", span + base - 1),
                ));
            }
            (None, Some(true)) => Some(span),
            // Where most numbers are missing, they are names, such as those of rooms.
            (None, None) if span > spellings.len() && span <= 2 * spellings.len() => {
                let missing = (base..).find(|it| !spellings.contains_key(it)).unwrap_or(0);
                let line = numbers.iter().position(|&it| it > missing).map_or(1, |at| named[at].0);
                let advice = "say whether it is a vertex with --vertices all or --vertices listed";
                return Err(Error::Line(
                    line,
                    format!("the numbers skip {missing}, which is in no edge; {advice}"),
                ));
            }
            _ => None,
        };
        let order: Vec<usize> = match size {
            Some(size) => (base..base + within(size, MOST_VERTICES, "vertices")?).collect(),
            None => spellings.keys().copied().collect(),
        };
        // A program that saves 1 as 1.0 means no other name by it.
        let spelling = |number: &usize| spellings.get(number).filter(|it| !it.contains('.'));
        let name =
            |number: &usize| spelling(number).map_or_else(|| number.to_string(), |&it| it.into());
        let place = |(&(_, name), number): (&(usize, &'a str), usize)| {
            (name, order.partition_point(|&it| it < number))
        };
        Ok((order.iter().map(name).collect(), named.iter().zip(numbers).map(place).collect()))
    }

    /// Refuses a name that looks like a fragment of another format, such as `edge(3` or `A = [0`.
    fn refuse_syntax(named: &[(usize, &str)]) -> Result<(), Error> {
        let is_syntax = |(_, name): &&(usize, &str)| {
            name.matches(['(', '[']).count() != name.matches([')', ']']).count()
                || name.contains(['=', '{', '}', '<', '>', ';'])
                || name.ends_with(':')
                || !name.contains(|it: char| it.is_alphanumeric() || !it.is_ascii())
        };
        named.iter().find(is_syntax).map_or(Ok(()), |&(line, name)| {
            let advice =
                "write an edge to a line, as in A B, or give --vertices listed if it is one";
            Err(Error::Line(line, format!("{} does not look like a name; {advice}", quoted(name))))
        })
    }

    /// Refuses a stray word among numbered vertices, which is likely to be a typing error or a
    /// remark.
    fn refuse_stray(named: &[(usize, &str)]) -> Result<(), Error> {
        let strays: Vec<_> = named.iter().filter(|(_, name)| whole(name).is_none()).collect();
        match strays[..] {
            [&(line, name), ..] if strays.len() <= 2 && named.len() > 2 * strays.len() => {
                let (name, advice) =
                    (quoted(legible(name, line)?), "if it is a vertex, give --vertices listed");
                Err(Error::Line(
                    line,
                    format!("{name} is not a whole number, as the other vertices are; {advice}"),
                ))
            }
            _ => Ok(()),
        }
    }
}
