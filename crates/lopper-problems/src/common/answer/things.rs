//! Vertices, cities, items or exams, which an answer may call by their names or by their numbers.

use lopper_model::Error;
use lopper_model::answer::{Kind, Token, Written};
use lopper_model::escape::terminal;
use lopper_model::text::{grouped, quoted};
use rustc_hash::FxHashMap;

/// All the things of one kind that an instance has.
#[derive(Clone, Copy)]
pub(crate) struct Things<'a> {
    /// What one is called, such as `vertex`.
    pub noun: &'static str,
    pub count: usize,
    /// Their names. The list is empty if the file gave none.
    pub names: &'a [String],
}

/// The text of a name that stands for just one thing, even if others have that name.
const SETTLED: &str = "#";

/// The index of a thing, or the reason why a value names none.
pub(crate) type Found = Result<usize, String>;

impl Things<'_> {
    /// A thing as it is called in a sentence, such as `vertex 3`.
    pub fn describe(self, index: usize, base: usize) -> String {
        let name =
            self.names.get(index).map_or_else(|| (index + base).to_string(), |it| terminal(it));
        format!("{} {name}", self.noun)
    }

    /// The values of an answer that lists things, which it may also call `v1` or `x2`.
    pub fn listed<'w>(
        self,
        answer: &Written<'w>,
        is_word: fn(&str) -> bool,
    ) -> Result<Vec<Token<'w>>, Error> {
        fn subscript(word: &str) -> Option<i128> {
            word.strip_prefix(['v', 'w', 'x', 'V', 'W', 'X'])?.parse().ok()
        }
        let numbered = |value: Token<'w>| match subscript(value.text)
            .filter(|_| value.kind == Kind::Word)
        {
            Some(number) => Token { kind: Kind::Number(number), text: &value.text[1..], ..value },
            None => value,
        };
        let mut values = answer.values(self.names, is_word).or_else(|fault| {
            let values = answer.values(self.names, |word| subscript(word).is_some());
            Ok::<Vec<_>, Error>(values.map_err(|_| fault)?.into_iter().map(numbered).collect())
        })?;
        // In "rope #2", the number says which rope it is.
        values.dedup_by(|number, name| {
            let index =
                number.number().and_then(|it| usize::try_from(it).ok()?.checked_sub(answer.base));
            let is_its_own =
                |&index: &usize| self.names.get(index).is_some_and(|own| own == name.text);
            let index = index.filter(is_its_own).filter(|_| number.gap.numbers);
            index.inspect(|&index| (name.kind, name.text) = (Kind::Name(index), SETTLED)).is_some()
        });
        Ok(values)
    }

    /// Whether a number could be a name.
    pub fn have_numeric_names(self) -> bool {
        self.names.iter().any(|name| name.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// The thing that each value stands for. A number is a name where the file has such names, unless
    /// only counting makes sense of all the numbers.
    ///
    /// # Errors
    /// If a value is some other word, or a name that several things have and not all are meant.
    pub fn find(self, values: &[Token], answer: &Written) -> Result<Vec<Found>, Error> {
        let mut called: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        self.names
            .iter()
            .zip(0..)
            .for_each(|(name, index)| called.entry(name).or_default().push(index));
        let by_value: FxHashMap<i128, &str> = self
            .names
            .iter()
            .filter_map(|name| Some((name.parse().ok()?, name.as_str())))
            .collect();
        let name_of = |value: &Token| match value.kind {
            Kind::Name(index) => Some(self.names[index].as_str()),
            _ => called
                .get_key_value(value.text)
                .map(|(name, _)| *name)
                .or_else(|| by_value.get(&value.number()?).copied()),
        };
        let counted = |value: &Token| {
            let index = usize::try_from(value.number()?).ok()?.checked_sub(answer.base);
            index.filter(|&index| index < self.count)
        };
        let numbers = || values.iter().filter(|value| value.number().is_some());
        let counts = answer.by_number
            || by_value.is_empty()
            || numbers().any(|it| name_of(it).is_none())
                && numbers().all(|it| counted(it).is_some());

        let (noun, mut uses) = (self.noun, FxHashMap::<&str, usize>::default());
        let mut find = |value: &Token| match (value.kind, name_of(value)) {
            (Kind::Number(_), _) if counts => Ok(counted(value).ok_or_else(|| {
                let (count, base) = (grouped(self.count), answer.base);
                format!(
                    "there is no {noun} {}: there are {count}, counted from {base}",
                    value.number().unwrap_or(0)
                )
            })),
            (Kind::Name(index), _) if value.text == SETTLED => Ok(Ok(index)),
            (_, Some(name)) => {
                let (namesakes, used) = (&called[name], uses.entry(name).or_default());
                *used += 1;
                Ok(Ok(namesakes[(*used - 1) % namesakes.len()]))
            }
            (Kind::Word, _) => {
                Err(value.fault(format!("there is no {noun} called {}", quoted(value.text))))
            }
            _ => Ok(Err(format!("there is no {noun} called {}", value.number().unwrap_or(0)))),
        };
        let found: Vec<Found> = values.iter().map(&mut find).collect::<Result<_, _>>()?;
        match uses.iter().filter(|(name, used)| **used < called[**name].len()).min() {
            Some((name, _)) => Err(Error::Input(format!(
                "more than one {noun} is called {}; give their numbers",
                quoted(name)
            ))),
            None => Ok(found),
        }
    }
}
