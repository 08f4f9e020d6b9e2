//! An answer that is the number of solutions.

use lopper_model::Error;
use lopper_model::answer::{Submission, Token, Verdict, numbers, of_solutions, tokens, ungrouped};
use lopper_model::text::{counted, grouped};

/// The number of solutions that an answer gives, alone or in a sentence.
///
/// # Errors
/// If there is no one number that it could be.
pub fn read_count(text: &str) -> Result<u128, Error> {
    let submission = Submission::open(text)?;
    submission.require_finished()?;
    let text = ungrouped(&submission.text);
    let reported = submission.count.as_deref().map(ungrouped).or_else(|| of_solutions(&text));
    let digits: Vec<Token> =
        tokens(&text, &[]).into_iter().filter(|it| it.number().is_some()).collect();
    let count = match (reported, &digits[..]) {
        (Some(count), _) => count.parse().ok(),
        _ if submission.claims_none => Some(0),
        // As in "Q(8) = 92".
        (_, [_, last]) if last.gap.binds => last.text.parse().ok(),
        _ => match numbers(&text).as_deref() {
            Ok(&[count]) => u128::try_from(count).ok(),
            _ => None,
        },
    };
    count.ok_or_else(|| Error::Input("expected one whole number, such as 92".into()))
}

/// The mark for a count, which does not give the right one away.
pub fn count(given: u128, actual: u128) -> Verdict {
    match actual.cmp(&given) {
        std::cmp::Ordering::Equal => {
            Verdict::right(format!("The search finds {}.", counted(given, "solution")))
        }
        std::cmp::Ordering::Less => {
            Verdict::wrong(None, format!("There are fewer than {}.", grouped(given)))
        }
        std::cmp::Ordering::Greater => {
            Verdict::wrong(None, format!("There are more than {}.", grouped(given)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_the_same_however_it_is_written() {
        for text in [
            "14200\r\n",
            "14,200",
            "14 200",
            "There are 14,200 solutions to the 12 queens puzzle.",
            "Q(12) = 14200",
            "n = 12\nTotal: 14200\nTime: 0.52 s",
            "The answer is 14200.",
            "14,200 solutions (856,188 tried in 9.1 ms).",
            r#"{"n":12,"status":"solved","count":"14200","backend":"avx2"}"#,
            r#"{"count": 14200}"#,
        ] {
            assert_eq!(read_count(text).map_err(|it| it.to_string()), Ok(14_200), "{text}");
        }
        assert_eq!(read_count("none").unwrap(), 0);
        for text in ["", "92 or 12", "-3", "9.5", "2 4 1 3", r#"{"status":"stopped","count":"7"}"#]
        {
            assert!(read_count(text).is_err(), "{text}");
        }
    }
}
