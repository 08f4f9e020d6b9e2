//! What the language takes, and what it says of a mistake.

use crate::*;
use lopper::{Status, Stop};
use serde_json::json;

fn fault(text: &str) -> String {
    (SPEC.load)(&input(text)).err().unwrap_or_else(|| panic!("{text}")).error.to_string()
}

#[test]
fn a_model_reads_the_same_however_it_is_typed() {
    for text in [
        "x, y in 1..3\nx < y\nx + 1 != y",
        "\u{feff}# Two numbers\r\n\r\nx,y in 1..3 # small\r\n\tx<y\r\nx+1<>y\r\n",
        "x ∈ {1, 2, 3}; y ∈ 1…3; x ≤ y − 1 ∧ ¬(x + 1 == y);",
        "```\nx, y in {\n  3, # the largest\n  1, 2,\n}\n1 <= x < y - 1 <= 2\n```",
        "let top = 3\rlet all = 1..top\rx, y in all\rfor k in 0..5 where k < 2:\r  y - x not in {k, -k}\rx < y",
        "x, y in 1..3\nAllDifferent(x, y, 2)\nx = 3 -> y = 2",
    ] {
        assert_eq!(solve(text, Want::All).0, [json!({"x": 1, "y": 3})], "{text}");
    }
}

#[test]
fn arrays_have_any_indices_and_values_may_be_names() {
    let text = "let shade = [dark, light]
        g[0..1, 1..2] in shade
        OR, IN in {dark, light}
        for i in 0..1, j in 1..2: g[i][j] = shade[1 + (i + j) mod 2]
        OR = g[0, 1] and IN != OR
        none[1..0] in 1..2";
    let grid = [["light", "dark"], ["dark", "light"]];
    assert_eq!(
        solve(text, Want::All).0,
        [json!({"g": grid, "OR": "light", "IN": "dark", "none": []})]
    );
    let far = solve("x in {-5, 7, 1000000000}\nx > 7", Want::All).0;
    assert_eq!(far, [json!({"x": 1_000_000_000})]);
}

#[test]
fn a_mistake_gets_its_line_its_column_and_a_likely_correction() {
    for (statement, expected) in [
        ("x < z", "line 2: column 5: \"z\" is not declared; declare it on an earlier line"),
        ("x < totl", "column 5: \"totl\" is not declared; did you mean total?"),
        ("X < 2", "did you mean x?"),
        ("c = gren", "did you mean green?"),
        ("maximze x", "did you mean maximize?"),
        ("x = 1 AND x = 2", "did you mean and?"),
        ("all_diferent(q)", "did you mean all_different?"),
        ("2x = 4", "write 2*x"),
        ("x / 2 = 1", "write div"),
        ("x <= 2.5", "only whole numbers"),
        ("x + total", "not true or false"),
        ("x + = 2", "column 5: \"=\" stands where a name or a number should be"),
        ("x <", "the line ends where"),
        ("(x < 2\nx = 1", "line 2: column 1: this \"(\" is never closed"),
        ("x != 1 != total", "use all_different"),
        ("c = 1", "mixes named values with numbers"),
        ("c + 1 = 2", "arithmetic needs a number"),
        ("q = 1", "this is a list"),
        ("for i in 1..3: q[i] < q[i+1]", "column 25: the index is 4 here, but it runs from 1 to 3"),
        ("for i in 1..x: q[i] = 1", "known before the search"),
        ("(x, total) in {(1, 2), (3)}", "row 2 has 1"),
        ("x = 2 or 1", "column 10: a number is not true or false"),
        ("y in [1, 9]", "write 1..9 for a range"),
        ("for i in [1, 3]: q[i] = 1", "write 1..9 for a range"),
        ("x, y in 1..3", "already declared"),
        ("d in {red, amber, green}\nd > amber", "line 2 gives them in a second order"),
        ("x = 3\n  - total <= 2", "line 3: column 3: to go on from the line above"),
        ("for i in 1..3:\n  q[i] > 1\n  x < 3", "line 4: column 3: a for covers only one"),
        ("if x > 2 then x = 3", "write A implies B"),
        ("sum(q[i] for i in 1..3 if q[i] > 1) = 2", "cannot depend on a variable"),
        ("y in 5..1", "no value"),
        ("let x = 2", "already has a meaning"),
        ("x div 0 = 1", "divides by zero"),
        ("minimize x\nmaximize x", "line 2 already has an objective"),
        ("y in 0..9999999999\ny * y = 4", "line 3: column 5: this could pass"),
        ("y[1..1000, 1..1000] in 0..1", "at most 100,000 variables"),
        ("for i in 1..999999999999: x != i", "too large"),
        (
            &"(".repeat(100).chars().chain(")".repeat(100).chars()).collect::<String>(),
            "nested more than 40 deep",
        ),
    ] {
        let said = fault(&format!("x, total, q[1..3] in 1..3; c in {{red, green}}\n{statement}"));
        assert!(said.contains(expected), "{statement}: {said}");
    }
    assert!(fault("# nothing").contains("no variable"));
}

#[test]
fn set_replaces_a_let_and_nothing_else() {
    let queens = SPEC.inputs().next_back().unwrap();
    let count =
        |set| solve_input(&queens.clone().with("set", set), &Request::new(Want::Count)).1.count;
    assert_eq!(["", "n=6", " n = 8 "].map(count), [2, 4, 92]);
    for set in ["m=3", "n", "n=two"] {
        assert_eq!((SPEC.load)(&queens.clone().with("set", set)).err().unwrap().field, "set");
    }
}

#[test]
fn damaged_models_never_panic() {
    let random = &mut fastrand::Rng::with_seed(5);
    let mut read = 0;
    for (_, text) in examples::ALL.repeat(150) {
        let mut characters = Vec::from_iter(text.chars());
        let [from, to] = [0; 2].map(|_| random.usize(..characters.len()));
        match random.u8(..3) {
            0 => characters.swap(from, to),
            1 => characters.truncate(to),
            _ => characters.insert(to, characters[from]),
        }
        let input = input(&String::from_iter(characters));
        if (SPEC.load)(&input).is_ok() {
            let summary =
                solve_input(&input, &Request { node_limit: 20, ..Request::new(Want::First) }).1;
            assert!(summary.stats.tried <= 20);
            read += 1;
        }
    }
    assert!(read > 100, "{read}");
}

#[test]
fn bounds_that_creep_are_refuted_or_can_be_stopped() {
    let status = |constraints: &str| {
        let text = format!("x, y in 0..1000000000000\n{constraints}");
        solve_input(&input(&text), &Request { node_limit: 3, ..Request::new(Want::First) }).1.status
    };
    assert_eq!(status("x < y\ny < x"), Status::Impossible);
    assert_eq!(status("2*x < 3*y\n3*y < 2*x"), Status::Stopped(Stop::Nodes));
}
