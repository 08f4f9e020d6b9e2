//! Tables of domains, and a learner's own. The right one is Russell and Norvig's, for forward checking.

use crate::*;
use lopper_model::answer::Verdict;
use lopper_model::text::joined;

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
            BOOK.replace("After WA=red", "Assign WA := R")
                .replace('-', "✗")
                .replace("|NT|", "|D(NT)|"),
            format!(
                "\\begin{{tabular}}{{l|c}}\n{} \\\\\n\\end{{tabular}}",
                BOOK.replace('|', " & ")
                    .replace('\n', " \\\\ \\hline\n")
                    .replace("RGB", "$\\{R,G,B\\}$")
                    .replace('-', "$\\emptyset$")
            ),
            joined(
                BOOK.replace("After|", "|")
                    .replace('-', "")
                    .lines()
                    .map(|line| joined(line.split('|').map(|it| format!("{it:17}")), "")),
                "\n",
            ),
            BOOK.replace('\n', "|sure\n").replace('|', ","),
            joined(
                BOOK.lines()
                    .filter_map(|it| it.split_once('|'))
                    .map(|it| format!("{},{}", it.1.replace('|', ","), it.0.replace("After ", ""))),
                "\n",
            ),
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

#[test]
fn any_order_of_the_queue_will_do_at_a_dead_end_but_nothing_else() {
    let (first_rows, _) = BOOK.split_once("After Q").unwrap();
    for (row, is_right) in [
        ("R|-|G|RB|RGB|B|RGB", true),
        ("R|B|G|R|GB|-|RGB", true),
        ("R|B|G|RB|RGB|B|-", false),
        ("R|-|B|RB|RGB|B|RGB", false),
        ("R|-|G|RB|RGB|RB|RGB", false),
    ] {
        assert_eq!(
            marked(&format!("{first_rows}Q=green|{row}"), "arcs").unwrap().right,
            is_right,
            "{row}"
        );
    }
}

#[test]
fn a_table_may_show_only_what_ac_3_leaves() {
    let right = |rows: &str| {
        let (style, request) =
            (SPEC.heuristics.named("arcs").unwrap().into(), Request::new(Want::First));
        let instance = load(&input("X, Y in 0..9\nY = X*X"));
        instance
            .mark_domains(&format!("Step|X|Y\n{rows}"), Some(style), &request)
            .unwrap()
            .unwrap()
            .right
    };
    assert!(right("Initial|0-9|0..9\nAfter AC-3|0123|0,1,4,9") && right("AC-3|0–3|0 1 4 9"));
    assert!(right("Initial|all|all\nAfter AC-3|0..3|0149\nX ← 2|2|4"));
    assert!(
        !right("After AC-3|all|all")
            && !right("Initial|all|all\nAfter AC-3|0..3|0..9")
            && !right("Initial|all|all")
    );
}
