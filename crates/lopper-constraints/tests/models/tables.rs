//! Tables of domains, and a learner's own. The right one is Russell and Norvig's, for forward checking.

use crate::*;
use lopper_model::answer::Verdict;

const MAP: &str = include_str!("../../../../samples/constraints/map.txt");

const BOOK: &str = "After|WA|NT|Q|NSW|V|SA|T
Initial domains|RGB|RGB|RGB|RGB|RGB|RGB|RGB
After WA=red|R|GB|RGB|RGB|RGB|GB|RGB
After Q=green|R|B|G|RB|RGB|B|RGB
After V=blue|R|B|G|R|B|-|RGB";

fn marked(table: &str, heuristics: &str) -> Result<Verdict, String> {
    let style = SPEC.heuristics.named(heuristics).unwrap().into();
    let verdict = load(&input(MAP)).mark_domains(table, Some(style), &Request::new(Want::First));
    verdict.unwrap().map_err(|it| it.to_string())
}

#[test]
fn the_books_table_is_right_however_it_is_written() {
    let without_labels = BOOK.lines().map(|it| it.split_once('|').unwrap().1);
    let in_words =
        BOOK.replace("RGB", "{red, green, blue}").replace("GB", "Green Blue").replace('-', "∅");
    for table in
        ["|", "\t", ";", ",", " & ", "   "].map(|it| BOOK.replace('|', it)).into_iter().chain([
            format!("\u{feff}My homework\r\n\r\n{}\r\n\r\n", BOOK.replace('\n', "\r\n")),
            format!("| {} |", BOOK.replace('\n', " |\n|---|---|\n| ")),
            BOOK.to_lowercase(),
            in_words,
        ])
    {
        let verdict = marked(&table, "forward").unwrap_or_else(|why| panic!("{why}\n{table}"));
        assert!(verdict.right, "{}\n{table}", verdict.reason);
    }
    // With no labels, the order is that of the declaration.
    let table = Vec::from_iter(without_labels).join("\n");
    assert!(marked(&table, "forward").unwrap().reason.contains("NT = green"));
}

#[test]
fn the_first_wrong_entry_is_named() {
    for (right, wrong, expected) in [
        (
            "R|GB|RGB|RGB|RGB|GB",
            "R|GB|RGB|RGB|RGB|RGB",
            "Row 2 (WA = red), under SA: red is not left; see line 3",
        ),
        (
            "G|RB|RGB|B|RGB",
            "G|B|GB|B|RGB",
            "Row 3 (Q = green), under NSW: red has not been ruled out",
        ),
        ("|-|RGB", "|pink|RGB", "under SA: \"pink\" is not one of its values"),
    ] {
        let verdict = marked(&BOOK.replace(right, wrong), "forward").unwrap();
        assert!(!verdict.right && verdict.reason.contains(expected), "{}", verdict.reason);
    }
    assert!(marked(BOOK, "arcs").unwrap().reason.starts_with("Row 3"));
    assert!(marked(&BOOK.replace("|SA|", "|NT|"), "forward").unwrap_err().starts_with("line 1"));
}

#[test]
fn each_table_that_is_printed_is_marked_right() {
    for heuristics in [
        "none",
        "forward",
        "arcs,fewest",
        "forward,degree,least-constraining",
        "bounds",
        "backjump",
    ] {
        let style = SPEC.heuristics.named(heuristics).unwrap().into();
        let sheet = load(&input(MAP))
            .domains(Some(style), &Request::new(Want::First))
            .unwrap()
            .unwrap()
            .domains;
        let rows = [sheet.headings].into_iter().chain(sheet.rows).map(|it| it.join("|"));
        let verdict = marked(&Vec::from_iter(rows).join("\n"), heuristics).unwrap();
        assert!(verdict.right, "{heuristics}: {}", verdict.reason);
    }
}
