//! A colour for each vertex, or a slot for each exam: as a list, as pairs, or class by class.

mod sheet;

use super::things::Things;
use super::{bound_pairs, groups, require_no_more};
use lopper_model::Error;
use lopper_model::answer::{Entry, Kind, Role, Token, Written};
use lopper_model::text::{joined, quoted};

const COLOURS: &str = "red green blue yellow orange purple violet pink brown black white grey gray \
                       cyan magenta";

pub(super) fn is_colour(word: &str) -> bool {
    COLOURS.split(' ').any(|own| own.eq_ignore_ascii_case(word))
}

/// The kind of class, such as a colour or a slot, that each thing is assigned to.
#[derive(Clone, Copy)]
pub(crate) struct Classes {
    /// What one is called, such as `colour`.
    pub noun: &'static str,
    /// Whether any word can name a class.
    pub are_colours: bool,
    /// Whether the classes are interchangeable.
    pub are_alike: bool,
}

/// A class, as it was written or by its place in a list of classes.
#[derive(Clone, Copy)]
enum Class<'a> {
    Written(Token<'a>),
    Listed(usize),
}

enum Form<'a> {
    /// A class for each thing, in their order.
    List,
    Pairs(Vec<(Token<'a>, Class<'a>)>),
}

/// Reads an assignment. It returns an entry for each thing in order, whose position is where that
/// thing stands in the answer.
pub(crate) fn read(
    answer: &Written,
    things: Things,
    classes: Classes,
) -> Result<Vec<Entry>, Error> {
    // One word may have a letter or a digit for each thing, as RGBR has.
    let word = answer.text.trim();
    let is_spelt = word.len() == things.count
        && word.chars().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit());
    let text = sheet::plain(answer.text, classes.are_colours);
    let sheet = sheet::as_pairs(&text, things, classes)?
        .or_else(|| is_spelt.then(|| joined(word.chars(), " ")));
    let mut answer = answer.with(sheet.as_deref().unwrap_or(&text));
    // Even in lopper's JSON, an object's keys are names.
    answer.by_number = false;
    let answer = &answer;

    let is_letter = |word: &str| word.chars().count() == 1;
    let is_whole = |(values, form): &(Vec<Token>, Form)| match form {
        Form::List => values.len() == things.count,
        Form::Pairs(pairs) => pairs.len() == things.count,
    };
    let attempt = |is_word: &dyn Fn(&str) -> bool| {
        let values = answer.values(things.names, |word| classes.are_colours && is_word(word))?;
        form(&values, answer, things).map(|form| (values, form))
    };
    // Other words are taken for colours only where that gives each vertex one.
    let (values, form) = match attempt(&is_colour) {
        Ok(read) if is_whole(&read) => read,
        first => {
            let by_letters =
                attempt(&|word| is_colour(word) || is_letter(word)).ok().filter(is_whole);
            let by_words = || attempt(&|word| !word.contains('\u{fffd}')).ok().filter(is_whole);
            by_letters.or_else(by_words).map_or(first, Ok)?
        }
    };
    let has_values = |line: usize| values.binary_search_by_key(&line, |value| value.line).is_ok();
    let mut rows = sheet.iter().flat_map(|rows| rows.lines().zip(1..));
    if let Some((row, line)) = rows.find(|&(row, line)| !row.is_empty() && !has_values(line)) {
        return Err(Error::Line(
            line,
            format!("{} gives no {} a {}", quoted(row), things.noun, classes.noun),
        ));
    }
    let number = |class: Class| match class {
        Class::Listed(place) => (place + 1).to_string(),
        Class::Written(value) => value
            .number()
            .map_or_else(|| answer.number_for(value.text).to_string(), |it| it.to_string()),
    };
    let Form::Pairs(pairs) = form else {
        require_no_more(&values, things.count..=things.count)?;
        if let ([only], 2..) = (&values[..], things.count) {
            let (class, thing) = (classes.noun, things.noun);
            return Err(
                only.fault(format!("expected a {class} for each {thing}, and not only one value"))
            );
        }
        return Ok(Entry::each(values.into_iter().map(|value| number(Class::Written(value)))));
    };
    let found = things.find(&Vec::from_iter(pairs.iter().map(|pair| pair.0)), answer)?;
    let mut given: Vec<Option<Entry>> = vec![None; things.count];
    for ((found, &(_, class)), position) in found.into_iter().zip(&pairs).zip(1..) {
        let fault = match found {
            Ok(thing) if given[thing].is_none() => {
                given[thing] = Some(Entry { position, value: Ok(number(class)) });
                continue;
            }
            Ok(thing) => {
                format!("{} is given a {} twice", things.describe(thing, answer.base), classes.noun)
            }
            Err(fault) => fault,
        };
        return Ok(vec![Entry::fault(position, fault)]);
    }
    let missing = |thing| {
        Entry::fault(
            pairs.len() + 1,
            format!("{} has no {}", things.describe(thing, answer.base), classes.noun),
        )
    };
    Ok(given
        .into_iter()
        .enumerate()
        .map(|(thing, entry)| entry.unwrap_or_else(|| missing(thing)))
        .collect())
}

/// What some entries would say if their classes counted from 0.
pub(crate) fn counted_from_zero(mut entries: Vec<Entry>) -> Vec<Entry> {
    for class in entries.iter_mut().flat_map(|entry| &mut entry.value) {
        *class = class.parse::<u32>().map_or(0, |class| u64::from(class) + 1).to_string();
    }
    entries
}

fn form<'a>(values: &[Token<'a>], answer: &Written, things: Things) -> Result<Form<'a>, Error> {
    let any = |kind: fn(&Token) -> bool| values.iter().any(kind);
    let is_name = |value: &Token| matches!(value.kind, Kind::Name(_));
    let tagged = values.iter().filter(|value| value.role == Some(Role::Class)).count();
    // In "A=R B=G C=B", the last B is a colour.
    let are_keyed = bound_pairs(values).is_some_and(|pairs| {
        let is_bare = |class: &Token| class.number().is_none();
        pairs.len() == things.count
            && pairs.iter().all(|[thing, class]| is_name(thing) && is_bare(class))
            && pairs.iter().any(|[_, class]| class.kind == Kind::Word)
    });
    let is_class: Option<fn(&Token) -> bool> = match () {
        () if are_keyed => None,
        () if tagged > 1 || tagged == 1 && values.len() != things.count => {
            Some(|value| value.role == Some(Role::Class))
        }
        () if any(|value| value.kind == Kind::Word) => Some(|value| value.kind == Kind::Word),
        () if any(is_name) && any(|it| it.number().is_some()) && !things.have_numeric_names() => {
            Some(|value| value.number().is_some())
        }
        () => None,
    };
    if let Some(is_class) = is_class {
        return if values.iter().all(is_class) {
            Ok(Form::List)
        } else {
            by_runs(values, is_class)
        };
    }
    let paired = |pairs: &[[Token<'a>; 2]]| {
        Form::Pairs(pairs.iter().map(|&[thing, class]| (thing, Class::Written(class))).collect())
    };
    if let Some(pairs) = bound_pairs(values) {
        return Ok(paired(pairs));
    } else if values.iter().skip(1).any(|value| value.gap.binds) {
        return by_headings(values);
    }
    let are_distinct = |values: &[Token]| {
        let mut found = things.find(values, answer).unwrap_or_default();
        found.sort_unstable();
        found.dedup();
        found.len() == values.len() && found.iter().all(Result::is_ok)
    };
    let has_brackets = values.iter().skip(1).any(|value| value.gap.opens.is_some());
    let (pairs, odd) = values.as_chunks::<2>();
    let is_in_twos = groups(values).all(|group| group.len() == 2) && pairs.len() > 1;
    let has_each_key = || {
        odd.is_empty()
            && pairs.len() == things.count
            && are_distinct(&Vec::from_iter(pairs.iter().map(|it| it[0])))
    };
    let (above, below) = values.split_at(values.len() / 2);
    let are_two_rows = groups(values).map(<[_]>::len).eq([things.count; 2]) && things.count > 2;
    Ok(match () {
        // A row of things above a row of classes.
        () if are_two_rows && !has_brackets && are_distinct(above) && !are_distinct(below) => {
            Form::Pairs(
                above.iter().zip(below).map(|(&it, &class)| (it, Class::Written(class))).collect(),
            )
        }
        () if (has_brackets || any(is_name)) && are_distinct(values) => {
            let members = groups(values).zip(0..).flat_map(|(group, class)| {
                group.iter().map(move |&thing| (thing, Class::Listed(class)))
            });
            Form::Pairs(members.collect())
        }
        () if is_in_twos && (has_brackets || values.len() != things.count) => paired(pairs),
        () if groups(values).count() == 1 && has_each_key() => paired(pairs),
        () => match values.iter().find(|value| is_name(value)) {
            Some(name) => return Err(unclear(name)),
            None => Form::List,
        },
    })
}

fn unclear(value: &Token) -> Error {
    value.fault("expected a list, pairs such as \"A: 1\", or classes such as \"1: A, B\"")
}

/// Reads an answer in which classes look different from things. Each class stands before its
/// things, or after them.
fn by_runs<'a>(values: &[Token<'a>], is_class: fn(&Token) -> bool) -> Result<Form<'a>, Error> {
    let runs: Vec<&[Token]> = values.chunk_by(|a, b| is_class(a) == is_class(b)).collect();
    let mut pairs = Vec::new();
    match runs[..] {
        // A row of things above a row of classes.
        [things, classes] if things.len() == classes.len() && !is_class(&things[0]) => {
            pairs.extend(
                things.iter().zip(classes).map(|(&thing, &class)| (thing, Class::Written(class))),
            );
        }
        _ => {
            for pair in runs.chunks(2) {
                let (things, class) = match *pair {
                    // A class may be empty, as a slot that is free is.
                    [[.., class], things] if is_class(class) => (things, class),
                    [[class, ..]] if is_class(class) => continue,
                    [things, [class]] => (things, class),
                    _ => return Err(unclear(&pair[pair.len() - 1][0])),
                };
                pairs.extend(things.iter().map(|&thing| (thing, Class::Written(*class))));
            }
        }
    }
    Ok(Form::Pairs(pairs))
}

/// Reads an answer in which only a colon marks a class, as in `1: 1, 4; 2: 2, 3`.
fn by_headings<'a>(values: &[Token<'a>]) -> Result<Form<'a>, Error> {
    let (mut pairs, mut class) = (Vec::new(), None);
    for (index, &value) in values.iter().enumerate() {
        if values.get(index + 1).is_some_and(|next| next.gap.binds) {
            class = value.number().map(|_| Class::Written(value));
        } else {
            pairs.push((value, class.ok_or_else(|| unclear(&value))?));
        }
    }
    Ok(Form::Pairs(pairs))
}
