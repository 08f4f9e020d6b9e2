//! The questions that follow the lesson's text.

use super::{Question, alternative, constraints, picture, question};
use crate::Setup;
use crate::search::search;
use lopper_model::input::Fault;
use lopper_model::text::grouped;
use lopper_view::StepKind;

fn diagonals() -> Question {
    let (row, column) = (2, 3);
    let square = |(other_row, other_column): (i32, i32)| {
        let (down, across) = ((other_row - row).abs(), (other_column - column).abs());
        let verdict = if down == across { "The same" } else { "Not the same" };
        let reason = format!(
            "The rows differ by {down}, and the columns by {across}. {verdict}: on a diagonal the two are equal."
        );
        alternative(format!("Row {other_row}, column {other_column}"), down == across, reason)
    };
    let prompt =
        "A queen stands at row 2, column 3. Which of these squares shares a diagonal with it?";
    question(prompt, [(4, 4), (5, 3), (4, 1), (3, 5)].map(square))
}

fn dead_end() -> Result<Question, Fault> {
    let replay = Setup::read(&search("queens n=4"))?.replay()?;
    let step = replay.steps_of(&[StepKind::DeadEnd]).next().unwrap_or(0);
    let alternatives = [
        alternative(
            "It reports that there is no solution",
            false,
            "Only these two queens have failed. Other places for them are still untried.",
        ),
        alternative(
            "It takes the queen off row 2, and tries that row's next square",
            true,
            "The call for row 3 returns. Its caller undoes its own choice, and its loop goes on.",
        ),
        alternative(
            "It clears the board and starts again",
            false,
            "That would repeat the same steps for ever. Only the latest choice is undone.",
        ),
        alternative(
            "It leaves row 3 empty and goes on to row 4",
            false,
            "Four queens need all four rows, so nothing below this board can be a solution.",
        ),
    ];
    let description =
        "Queens in column 1 of row 1 and column 3 of row 2. All of row 3 is crossed out.";
    Ok(Question {
        picture: Some(picture(&replay, step, description)),
        ..question("Row 3 has no safe square. What does backtracking do next?", alternatives)
    })
}

fn early_tests() -> Result<Question, Fault> {
    let tried =
        |line: &str| Ok::<_, Fault>(grouped(Setup::read(&search(line))?.work()?.stats.tried));
    let (few, many) = (tried("queens n=6 all=yes")?, tried("queens n=6 all=yes prune=no")?);
    Ok(question(
        "Why is it faster to test each queen as it is placed than to test whole boards?",
        [
            alternative(
                "The search skips some of the solutions",
                false,
                "It finds every one. A board with two queens that clash cannot grow into a solution.",
            ),
            alternative(
                "It makes the search take polynomial time",
                false,
                "The work still grows faster than any power of n, though far more slowly than before.",
            ),
            alternative(
                "One refusal rules out every board that begins the same way",
                true,
                format!(
                    "A pruned node has no subtree. For six queens that is {few} tries instead of {many}."
                ),
            ),
            alternative(
                "It needs less memory",
                false,
                "Both keep one board and one call for each row.",
            ),
        ],
    ))
}

fn arrays() -> Question {
    question(
        "Which number is the same for every square of a diagonal that falls to the right?",
        [
            alternative(
                "r + c",
                false,
                "That grows by two with each step down and right. It names the diagonals that rise to the right.",
            ),
            alternative(
                "r − c",
                true,
                "A step down and right adds one to both. Add n − 1, and it is an index that is never negative.",
            ),
            alternative(
                "r × c",
                false,
                "For (1, 1) it is 1 and for (2, 2) it is 4, though they share a diagonal.",
            ),
        ],
    )
}

fn forgotten_undo() -> Question {
    question(
        "A program marks a queen's column and diagonals as taken, but never clears them. What goes wrong?",
        [
            alternative(
                "It misses solutions",
                true,
                "Queens that are long gone still seem to attack, so safe squares are pruned.",
            ),
            alternative(
                "It reports boards on which queens clash",
                false,
                "Stale marks only make the test stricter. What passes is still safe.",
            ),
            alternative(
                "It never ends",
                false,
                "Each loop still moves on, and the tree only gets smaller.",
            ),
        ],
    )
}

fn e_nodes() -> Question {
    question(
        "When does a new child become the E-node in backtracking?",
        [
            alternative(
                "When all its siblings have been generated",
                false,
                "That is D-search, a branch and bound whose live nodes wait on a stack.",
            ),
            alternative(
                "When it has the least cost of all live nodes",
                false,
                "That is least-cost branch and bound.",
            ),
            alternative(
                "At once, unless the bounding function kills it",
                true,
                "That is what makes it depth first. Its parent stays live, and is the E-node again later.",
            ),
        ],
    )
}

/// In the order of the lesson.
///
/// # Errors
/// If one of the lesson's own searches is faulty, which a test rules out.
pub fn fixed() -> Result<Vec<Question>, Fault> {
    let first = [diagonals(), dead_end()?, early_tests()?, arrays(), forgotten_undo(), e_nodes()];
    Ok(first.into_iter().chain(constraints::questions()?).collect())
}
