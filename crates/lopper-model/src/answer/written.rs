//! One solution as somebody wrote it, for a problem to read.

use super::lexer::{Token, tokens};
use super::prose;
use crate::Error;
use std::cell::RefCell;
use std::collections::HashMap;

/// The words that a list of solutions uses in place of numbers, such as the names of colours.
pub type Glossary = RefCell<HashMap<String, usize>>;

/// A solution as it was written.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    /// Its text, without what lopper prints round a solution.
    pub text: &'a str,
    /// What rows, columns, items and vertices count from: 0 or 1.
    pub base: usize,
    /// Whether it comes in a format that never uses names, so that 7 is the seventh thing even if
    /// another is called 7.
    pub by_number: bool,
    /// The words that earlier solutions of the same list used.
    pub glossary: &'a Glossary,
}

impl<'a> Written<'a> {
    /// The same answer, with another text.
    pub fn with<'b>(&self, text: &'b str) -> Written<'b>
    where
        'a: 'b,
    {
        Written { text, ..*self }
    }

    /// Its numbers, its `names`, and the words that `is_word` picks out, in order.
    ///
    /// # Errors
    /// If anything else stands among them, or there is no answer at all. `{}` is an empty answer.
    pub fn values(
        &self,
        names: &[String],
        is_word: impl Fn(&str) -> bool,
    ) -> Result<Vec<Token<'a>>, Error> {
        values(self.text, names, &is_word)
    }

    /// Its numbers in order.
    ///
    /// # Errors
    /// As for [`values`](Self::values).
    pub fn numbers(&self) -> Result<Vec<i128>, Error> {
        numbers(self.text)
    }

    /// A number from 1 for a word. It is the same in each solution of a list.
    pub fn number_for(&self, word: &str) -> usize {
        let mut glossary = self.glossary.borrow_mut();
        let next = glossary.len() + 1;
        *glossary.entry(word.to_lowercase()).or_insert(next)
    }
}

fn values<'a>(
    text: &'a str,
    names: &[String],
    is_word: &dyn Fn(&str) -> bool,
) -> Result<Vec<Token<'a>>, Error> {
    let values = prose::values(tokens(text, names), !names.is_empty(), is_word)?;
    let bare: String =
        if values.is_empty() { text.split_whitespace().collect() } else { "{}".into() };
    match ["{}", "[]", "()", "<>", "⟨⟩"].iter().any(|empty| bare.contains(empty)) {
        true => Ok(values),
        false => Err(Error::Input("there is no answer in it".into())),
    }
}

/// Values in the order that they are meant. Those that are each given a place, as in `x2 = 4, x1 = 2`,
/// are sorted by it. What stands before a colon only labels a list, and one after `=` is its total.
///
/// # Errors
/// If places are given, but one is skipped or given twice.
pub fn in_order(mut values: Vec<Token>) -> Result<Vec<Token>, Error> {
    let is_placed = |[place, value]: &[Token; 2]| place.number().is_some() && value.gap.binds;
    if let (pairs @ [_, ..], []) = values.as_chunks::<2>()
        && pairs.iter().all(is_placed)
    {
        let mut pairs = pairs.to_vec();
        pairs.sort_by_key(|[place, _]| place.number());
        let follows =
            |a: Token, b: Token| a.number().and_then(|it| it.checked_add(1)) == b.number();
        if let Some([[before, _], [place, _]]) =
            pairs.windows(2).find(|it| !follows(it[0][0], it[1][0]))
        {
            let (before, own) = (before.text, place.text);
            return Err(place.fault(format!("place {before} is followed by place {own}")));
        }
        return Ok(pairs.into_iter().map(|[_, value]| value).collect());
    }
    let is_bound = |values: &[Token], index: usize| values[index].gap.binds && values.len() > 2;
    let mut bound = (1..values.len()).filter(|&index| is_bound(&values, index));
    let is_label = |&end: &usize| 2 * end < values.len() && values[0].number().is_some();
    values.drain(..bound.next().filter(is_label).unwrap_or(0));
    if let Some(last) = values.len().checked_sub(1).filter(|&last| is_bound(&values, last))
        && values[last].number().is_some()
    {
        values.pop();
    }
    match values.iter().skip(1).find(|value| value.gap.binds && !value.gap.breaks) {
        Some(value) => Err(value.fault("expected a list, or a place and a value for each entry")),
        None => Ok(values),
    }
}

/// The numbers of an answer, in order.
///
/// # Errors
/// If anything but a title, labels and remarks stands with them, or there is no answer at all.
pub fn numbers(text: &str) -> Result<Vec<i128>, Error> {
    Ok(in_order(values(text, &[], &|_| false)?)?.iter().filter_map(Token::number).collect())
}

/// The same for the numbers of nodes, which have any size, and may have the B of a killed node.
pub fn node_numbers(text: &str) -> Result<Vec<Token<'_>>, Error> {
    let is_word = |word: &str| word == "B" || word.bytes().all(|byte| byte.is_ascii_digit());
    in_order(values(text, &[], &is_word)?.into_iter().filter(|it| it.text != "B").collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tuple_reads_the_same_however_it_is_typed() {
        let forms = [
            "<2,4,1,3>",
            "⟨2; 4; 1; 3⟩",
            "2 -> 4 → 1 => 3.",
            "2-4-1-3",
            "x1 = 2, x2=4, x[3] = 1, x_4 = 3",
            "x4 = 3, x3 = 1, x2 = 4, x1 = 2",
            "x = (02, 4, 1, 3)",
            "\u{feff}My 4 queens\r\n\r\nAnswer 1: 2\t4\r\n1 3 # sure\r\n",
            "2, 4, 1 and 3",
            "I think the answer is 2, then 4, then 1, and finally 3.",
            "One solution is two, four, one, three",
            "the 2nd, 4th, 1st and 3rd",
            "Solution #1: [2.0, 4.0, 1.0, 3.0]",
            "[np.int64(2), np.int64(4), np.int64(1), np.int64(3)]",
            "Best tour (length 28): 2 4 1 3",
            "Least cost: 2, 4, 1, 3",
            "n = 4: 2 4 1 3 (checked twice)",
            "2 → 4 → 1 → 3 = 28",
            "Running the solver...\n2 4 1 3\nTotal cost: 1,028.5 km\nTime: 0.02 s\nDone",
            "2 4 1 3, weight 14 of 15, value 10 + 28 = 38",
            "1) 2 4 1 3",
            "1. 2\n2. 4\n3. 1\n4. 3",
            "```python\n{1: 2, 2: 4, 3: 1, 4: 3}\n```",
        ];
        for text in forms {
            assert_eq!(numbers(text).map_err(|it| it.to_string()), Ok(vec![2, 4, 1, 3]), "{text}");
        }
        assert_eq!(numbers("(5, -3)").unwrap(), [5, -3]);
        assert!(numbers("{ }").unwrap().is_empty());
    }

    #[test]
    fn a_word_that_could_change_the_tuple_is_refused_with_its_line() {
        for (text, fault) in [
            ("2 4\n1 three", "line 2: \"three\" is not a number"),
            ("(2, four, 1)", "line 1: \"four\" is not a number"),
            ("(tow, 4, 1)", "line 1: \"tow\" is not a number"),
            ("2\n4\nthree", "line 3: \"three\" is not a number"),
            ("2, 4, 1.5\n3", "line 1: \"1.5\" is not a number"),
            ("all but 2 and 4", "line 1: \"but\" is not a number"),
            ("x1 = 2, x3 = 1", "line 1: place 1 is followed by place 3"),
            (" \n", "there is no answer in it"),
            ("(", "there is no answer in it"),
        ] {
            assert_eq!(numbers(text).map_err(|it| it.to_string()), Err(fault.into()), "{text}");
        }
    }
}
