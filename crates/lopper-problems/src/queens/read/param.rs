//! The `.param` files of CSPLib's problems 079 (queens completion) and 080 (blocked queens).

use crate::queens::puzzle::Puzzle;
use lopper_model::Error;
use lopper_model::text::{Line, quoted, uncommented};

/// A name, and the numbers after it.
struct Setting<'a> {
    name: String,
    line: Line<'a>,
    numbers: Vec<(Line<'a>, i64)>,
}

fn words<'a>(line: Line<'a>) -> impl Iterator<Item = &'a str> {
    let text = line.text.split('$').next().unwrap_or_default();
    text.split(|mark: char| !mark.is_alphanumeric() && !"-._".contains(mark))
        .filter(|word| !word.is_empty())
}

/// Whether a line sets something, as `letting n = 8` and `n = 8` do.
pub(super) fn is_setting(line: Line) -> bool {
    let is_name = |word: &str| {
        ["letting", "blocks", "init", "diags"].iter().any(|name| name.eq_ignore_ascii_case(word))
    };
    words(line).next().is_some_and(is_name) && line.text.contains(['=', '['])
        || words(line).next().is_some_and(|word| word.eq_ignore_ascii_case("letting"))
}

fn settings(text: &str) -> Result<Vec<Setting<'_>>, Error> {
    let is_n = |line: Line| words(line).next().is_some_and(|word| word.eq_ignore_ascii_case("n"));
    let mut settings: Vec<Setting> = Vec::new();
    for line in uncommented(text).skip_while(|&line| !is_setting(line) && !is_n(line)) {
        for word in words(line).map(str::to_lowercase) {
            match (word.as_str(), word.parse(), settings.last_mut()) {
                // A matrix may name its indices, as in `; int(1..2)`.
                ("letting" | "be" | "int", ..) => {}
                _ if word.contains("..") => {}
                ("n" | "blocks" | "init" | "diags" | "numdiags", ..) => {
                    settings.push(Setting { name: word, line, numbers: Vec::new() })
                }
                (_, Ok(number), Some(setting)) => setting.numbers.push((line, number)),
                _ => {
                    return Err(line.fault(format!(
                        "{} is no whole number, nor n, blocks, init or diags",
                        quoted(&word)
                    )));
                }
            }
        }
    }
    Ok(settings)
}

/// Reads a board. In CSPLib, `blocks` count from 1, and `init` and `diags` count from 0.
pub(super) fn read(text: &str) -> Result<Puzzle, Error> {
    let settings = settings(text)?;
    let mut sizes = settings.iter().filter(|setting| setting.name == "n");
    let size = sizes
        .next()
        .ok_or_else(|| Error::Input("it does not set n, the size of the board".into()))?;
    let (&[(_, n @ 0..)], None) = (&size.numbers[..], sizes.next()) else {
        return Err(size.line.fault("expected n to be set once, to a whole number"));
    };
    let mut puzzle = Puzzle::empty(n.try_into().unwrap_or(usize::MAX))
        .map_err(|error| size.line.fault(error))?;
    for Setting { name, numbers, .. } in
        settings.iter().filter(|it| it.name != "n" && it.name != "numdiags")
    {
        let (pairs, rest) = numbers.as_chunks();
        if let Some((line, _)) = rest.first() {
            return Err(line.fault(format!("{name} needs pairs of numbers, and one is left over")));
        }
        for &[(line, first), (_, second)] in pairs {
            let base = i64::from(name == "blocks");
            let square = |row: i64, column: i64| {
                let is_on = |line: i64| (base..n + base).contains(&line);
                (is_on(row) && is_on(column))
                    .then(|| ((row - base) as usize, (column - base) as usize))
            };
            match (name.as_str(), square(first, second)) {
                ("blocks", Some(square)) => puzzle.block(square),
                ("init", Some(square)) => puzzle.give(square),
                ("diags", _) if (0..2 * n - 1).contains(&first) && (0..2).contains(&second) => {
                    let column =
                        |row: i64| if second == 1 { first - row } else { row - first + n - 1 };
                    (0..n)
                        .filter_map(|row| square(row, column(row)))
                        .for_each(|square| puzzle.block(square));
                }
                _ => return Err(line.fault(format!(
                    "[{first}, {second}] is off the board: {name} count from {base}, and n is {n}"
                ))),
            }
        }
    }
    Ok(puzzle)
}
