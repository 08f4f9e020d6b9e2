//! The map of Australia, as Russell and Norvig search it.

use crate::*;
use lopper_model::Cursor;
use lopper_model::scene::Ground;

/// The variables are declared in the order in which the book assigns them.
const MAP: &str = "WA, Q, V, NT, NSW, SA, T in {red, green, blue}
    for r in [WA, NT, Q, NSW, V]: SA != r
    WA != NT; NT != Q; Q != NSW; NSW != V";

fn domains_after(cursor: &mut dyn Cursor, value: &str) -> String {
    assert!(cursor.choose_named(value).unwrap().is_ok());
    let Ground::Network { items, .. } = cursor.scene().unwrap().ground else { panic!("no cards") };
    Vec::from_iter(items.iter().map(|it| it.text.replace("red, green, blue", "all"))).join(" | ")
}

#[test]
fn forward_checking_leaves_the_books_values() {
    let model = model(MAP, "forward");
    let cursor = &mut *model.root(1);
    assert_eq!(
        domains_after(cursor, "red"),
        "red | all | all | green, blue | all | green, blue | all"
    );
    assert_eq!(domains_after(cursor, "green"), "red | green | all | blue | red, blue | blue | all");
    assert_eq!(domains_after(cursor, "blue"), "red | green | blue | blue | red | none | all");
    assert_eq!(cursor.candidates(), 0);
}

#[test]
fn arc_consistency_meets_the_dead_end_a_step_sooner() {
    let model = model(MAP, "arcs");
    let cursor = &mut *model.root(1);
    domains_after(cursor, "red");
    assert!(domains_after(cursor, "green").contains("none"));
}

#[test]
fn the_orderings_choose_as_the_book_does() {
    assert_eq!(model(MAP, "degree").root(1).variable(), "SA");
    let fewest = model(MAP, "fewest");
    let cursor = &mut *fewest.root(1);
    domains_after(cursor, "red");
    assert_eq!(cursor.variable(), "NT");

    // After WA = red and NT = green, blue for Q would take the last value of SA.
    let model = model(
        &MAP.replace("Q, V, NT,", "NT, Q, V,").replace("red, green, blue", "blue, red, green"),
        "forward,least-constraining",
    );
    let cursor = &mut *model.root(1);
    ["red", "green"].into_iter().for_each(|value| drop(domains_after(cursor, value)));
    assert_eq!([cursor.value(0), cursor.value(1)], ["red", "blue"]);
}
