//! The questions on the chapter about constraints.

use super::{Question, Reply, alternative, picture, question};
use crate::Setup;
use crate::search::search;
use lopper_catalog::Marked;
use lopper_model::input::{Fault, Input, TEXT};

/// A question about the map of Australia, after forward checking of one assignment or two.
fn about_the_map(assigned: &str, description: &str, own: Question) -> Result<Question, Fault> {
    let replay = Setup::read(&search("constraints heuristics=forward").with("assign", assigned))?
        .replay()?;
    Ok(Question {
        picture: Some(picture(&replay, assigned.split(',').count(), description)),
        ..own
    })
}

fn forward_checking() -> Result<Question, Fault> {
    let own = question(
        "Regions that are joined must differ, and WA is red. The search now makes Q green, and checks forward. Which colours has SA left?",
        [
            alternative("Green and blue", false, "SA is joined to Q too, so it also loses green."),
            alternative("Only blue", true, "It lost red to WA, and it loses green to Q."),
            alternative(
                "None",
                false,
                "NT has only blue too, but forward checking compares SA only with regions that are assigned. AC-3 would find this dead end.",
            ),
        ],
    );
    about_the_map(
        "WA=red",
        "WA is red. SA and NT have green and blue. SA is joined to WA, NT, Q, NSW and V.",
        own,
    )
}

fn fewest_values() -> Result<Question, Fault> {
    let own = question(
        "Which region does the rule of minimum remaining values assign next?",
        [
            alternative("Q", false, "Q has two colours left, and another region has fewer."),
            alternative(
                "T",
                false,
                "T has all three colours, and it can never fail. It can wait until last.",
            ),
            alternative(
                "SA",
                true,
                "It has only blue. If that is going to fail, it is best to find out now.",
            ),
        ],
    );
    about_the_map(
        "WA=red,NT=green",
        "WA is red and NT is green. SA has blue, Q has red and blue, and the rest have all three.",
        own,
    )
}

fn arcs() -> Question {
    question(
        "AC-3 revises the arc from X to Y, and X loses a value. Which arcs join the queue?",
        [
            alternative(
                "The arcs from X to its other neighbours",
                false,
                "The values that X has left keep the partners that they had.",
            ),
            alternative(
                "The arcs from its other neighbours to X",
                true,
                "A value of such a neighbour may have had no other partner than the one that X has lost.",
            ),
            alternative(
                "None, as each arc is revised only once",
                false,
                "One pass is not enough. A removal can spoil an arc that was consistent before.",
            ),
        ],
    )
}

fn by_hand() -> Result<Question, Fault> {
    let search =
        Input::of("constraints").with(TEXT, "A, B, C, D in 1..4\nA < B\nB < C\nA + D = C\nD > B");
    let task = Marked::Solution;
    Ok(Question {
        prompt: "A, B, C and D are each from 1 to 4. Find values with A < B, B < C, A + D = C and D > B. Begin by making the first two constraints arc consistent.".into(),
        picture: None,
        reply: Reply::Written {
            key: Setup::read(&search)?.key(task)?,
            form: "Each name with its value, as in A = 1, B = 1, C = 1, D = 1. If it cannot be done, write none.",
            search,
            task,
        },
    })
}

pub(super) fn questions() -> Result<[Question; 4], Fault> {
    Ok([forward_checking()?, fewest_values()?, arcs(), by_hand()?])
}
