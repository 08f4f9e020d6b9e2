//! Searches that were stored in links of version 1, each with the number of solutions that it had.

use lopper_catalog::Marked;
use lopper_lesson::{Setup, link};
use lopper_model::input::Input;

fn stored(fields: &[(&str, &str)]) -> Input {
    fields.iter().fold(Input::default(), |input, (field, value)| input.with(field, value))
}

#[test]
fn a_text_with_two_readings_keeps_the_one_that_it_was_stored_with() {
    let sheet = |text| vec![("problem", "timetable"), ("slots", "3"), ("text", text)];
    let cases = [
        (vec![("problem", "knapsack"), ("text", "3 4\n2 2 4\n3 3 6")], "2"),
        (vec![("problem", "tsp"), ("text", "0 0 5\n2 0 1\n3 4 0")], "1"),
        (vec![("problem", "color"), ("colors", "3"), ("text", "1 2\n2 4\n4 1")], "18"),
        (vec![("problem", "color"), ("colors", "2"), ("text", "p edge 3 9\ne 1 2")], "4"),
        (vec![("problem", "subset-sum"), ("weights", "1,2 3"), ("target", "3")], "2"),
        (vec![("problem", "word-search"), ("word", "ate"), ("text", "ate\nx y z\np q r")], "1"),
        (vec![("problem", "crossword"), ("text", "......."), ("words", "cat,chat\ndog,loup")], "2"),
        (sheet("s1,Art\ns2,Art\ns3,Art\ns4,Art\ns4,Bio"), "6"),
        (sheet("Student,Subject,Level\nAda,Maths,HL\nAda,Art,SL\nBen,Maths,SL"), "6"),
        (sheet("Student,Exam,Status\nAda,Maths,Q\nAda,Art,Z\nBen,Maths,Q"), "6"),
        (
            [sheet("student,exam\nAda,Art\nAda,Bio"), vec![("seats", "80,120"), ("slots", "")]]
                .concat(),
            "2",
        ),
    ];
    for (fields, count) in cases {
        let input = stored(&fields);
        assert!(Setup::read(&input).is_err(), "{fields:?} needs no migration");
        let migrated = link::from_version_1(&input).unwrap_or_else(|it| panic!("{fields:?}: {it}"));
        assert_eq!(
            Setup::read(&migrated).unwrap().key(Marked::Count).unwrap(),
            count,
            "{fields:?}"
        );
    }
}

#[test]
fn a_seed_still_leaves_the_textbook_order_of_words_alone() {
    let grid = stored(&[("problem", "crossword"), ("text", "..."), ("words", "ant\nbee\ncat")]);
    assert_eq!(
        link::from_version_1(&grid.clone().with("seed", 5)).unwrap(),
        grid.clone().with("endings", "none")
    );
    let strong = grid.with("seed", 5).with("heuristics", "all");
    assert_eq!(link::from_version_1(&strong).unwrap(), strong.with("endings", "none"));
}

#[test]
fn a_damaged_search_keeps_its_own_fault() {
    let fault =
        link::from_version_1(&stored(&[("problem", "tsp"), ("text", "0 1\n1 0 2")])).unwrap_err();
    assert!(fault.to_string().starts_with("line 2"), "{fault}");
}

#[test]
fn a_timetable_that_is_now_in_doubt_keeps_its_reading() {
    for (text, rules, field, value) in [
        ("Student,Exam 1,Exam 2,Resit\na,Art,Bio,Chem", "exam,slot", "exam-column", "2,3"),
        ("Student,Exams\na,\"MA 101, 102\"", "exam,slot", "split", ","),
        ("Student,Exams\na,Art,a@x.org", "exam,slot", "exam-column", "Exams"),
        (
            "Student,Exams\na,Art,Bio",
            "exam,day,slot\nArt,1,1\nBio,2,2",
            "rules",
            "exam,notes,slot\nArt,1,1\nBio,2,2",
        ),
    ] {
        let fields = [("problem", "timetable"), ("text", text), ("rules", rules), ("slots", "3")];
        assert_eq!(link::from_version_1(&stored(&fields)).unwrap().get(field), value);
    }
}

#[test]
fn all_the_heuristics_of_color_are_those_that_version_1_had() {
    let input = stored(&[("problem", "color"), ("heuristics", "all"), ("text", "1 2\n2 3")]);
    assert_eq!(link::from_version_1(&input).unwrap().get("heuristics"), "fewest,clique,symmetry");
}
