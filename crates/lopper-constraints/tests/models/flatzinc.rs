//! FlatZinc, as MiniZinc hands it over and reads the answer.

use lopper_constraints::flatzinc::{Options, Session};
use lopper_model::{Request, Want};

fn printed_within(text: &str, options: Options, node_limit: u64) -> String {
    let (session, mut output) = (Session::new(text, options), Vec::new());
    let session = session.unwrap_or_else(|error| panic!("{error}\n{text}"));
    session.solve(&Request { node_limit, ..Request::new(Want::First) }, &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

pub fn printed(text: &str, options: Options) -> String {
    printed_within(text, options, u64::MAX)
}

fn first(text: &str) -> String {
    printed(text, Options::default())
}

const PAIR: &str = "% a comment
predicate fzn_all_different_int(array [int] of var int: x);
array [1..2] of int: ones = [1,1];
var 1..3: x :: output_var;
var 1..3: y;
var bool: big :: output_var;
array [1..2] of var int: grid :: output_array([0..0,1..2]) = [y,7];
constraint int_lin_eq(ones,[x,y],4);
constraint int_lt_reif(1,x,big) :: defines_var(big);
solve satisfy;";

#[test]
fn solutions_and_ends_are_printed_as_the_handbook_says() {
    let one = "x = 1;\nbig = false;\ngrid = array2d(0..0, 1..2, [3, 7]);\n----------\n";
    assert_eq!(first(PAIR), one);
    let lines = |text: &str, options| {
        Vec::from_iter(
            printed(text, options)
                .lines()
                .filter(|it| !it.starts_with(['b', 'g', '-']))
                .map(String::from),
        )
        .join(" ")
    };
    let all = Options { all: true, ..Options::default() };
    assert_eq!(lines(PAIR, all), "x = 1; x = 2; x = 3; ==========");
    assert_eq!(lines(PAIR, Options { most: Some(2), ..all }), "x = 1; x = 2;");
    let best =
        PAIR.replace("satisfy", ":: int_search([x],input_order,indomain_min,complete) maximize x");
    assert_eq!(lines(&best, Options::default()), "x = 3; ==========");
    assert_eq!(
        lines(&best, Options { intermediate: true, ..Options::default() }),
        "x = 1; x = 2; x = 3; =========="
    );
    assert_eq!(first(&PAIR.replace(",4)", ",9)")), "=====UNSATISFIABLE=====\n");
}

#[test]
fn a_search_that_is_stopped_is_unknown() {
    let text = "var 1..2: a; var 1..2: b; var 1..2: c;
        constraint int_ne(a,b); constraint int_ne(b,c); constraint int_ne(a,c); solve satisfy;";
    assert_eq!(printed_within(text, Options::default(), 1), "=====UNKNOWN=====\n");
    assert_eq!(first(text), "=====UNSATISFIABLE=====\n");
}

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    for text in
        [PAIR.replace('\n', "\r\n"), PAIR.replace(";\n", " ;\n\n\t"), PAIR.replace(";\n", ";")]
    {
        assert_eq!(first(&text), first(PAIR), "{text}");
    }
}

#[test]
fn the_search_annotation_decides_which_solution_comes_first() {
    for (split, value) in [
        ("indomain_min", 1),
        ("indomain_max", 20),
        ("indomain_median", 3),
        ("indomain_middle", 9),
        ("indomain_reverse_split", 20),
        ("outdomain_min", 20),
    ] {
        let text = format!(
            "var {{1,2,3,9,20}}: x :: output_var; solve :: int_search([x],input_order,{split},complete) satisfy;"
        );
        assert_eq!(first(&text), format!("x = {value};\n----------\n"), "{split}");
        assert!(printed(&text, Options { free: true, ..Options::default() }).starts_with("x = 1;"));
    }
    // Whichever is picked takes 3, so the other cannot.
    for (pick, takes_three) in
        [("input_order", "x"), ("first_fail", "y"), ("anti_first_fail", "x"), ("smallest", "x")]
    {
        let text = format!(
            "var 1..3: x :: output_var; var 2..3: y :: output_var; constraint int_ne(x,y);
            solve :: seq_search([int_search([x,y],{pick},indomain_max,complete)]) satisfy;"
        );
        assert!(first(&text).contains(&format!("{takes_three} = 3;")), "{pick}");
    }
}

#[test]
fn variables_with_no_bounds_are_solved_or_refuted() {
    let with = |rest: &str| first(&format!("var int: x :: output_var; var int: y; {rest}"));
    assert!(with("constraint int_lt(x,y); solve maximize x;").ends_with("range of 10^18.\n"));
    assert!(
        with("constraint int_times(x,x,y); constraint int_eq(y,49); solve minimize x;")
            .starts_with("x = -7;")
    );
    assert!(
        with("constraint int_lin_eq([3,-2],[x,y],1); constraint int_le(5,y); solve minimize x;")
            .starts_with("x = 5;")
    );
    assert!(
        with("constraint int_lt(x,y); constraint int_lt(y,x); solve satisfy;").contains("UNSAT")
    );
}

#[test]
fn what_cannot_be_solved_is_refused_with_its_line() {
    let nested = format!("solve :: {}{} satisfy;", "seq_search([".repeat(5000), "])".repeat(5000));
    for (text, expected) in [
        ("var 1..2: x;\nvar 0.0..1.5: f;\nsolve satisfy;", ["line 2", "float"]),
        ("var float: f;\nsolve satisfy;", ["line 1", "float"]),
        ("var set of 1..3: s;\nsolve satisfy;", ["line 1", "set"]),
        ("var 1..2: x;\nconstraint int_eq(x,z);\nsolve satisfy;", ["line 2", "\"z\""]),
        (
            "var 1..2: x;\nconstraint gecode_sort([x]);\nsolve satisfy;",
            ["line 2", "lopper minizinc"],
        ),
        (
            "var 1..2: x;\nconstraint int_lin_eq([1,2],[x],1);\nsolve satisfy;",
            ["line 2", "one length"],
        ),
        ("var 1..99999999999999999999: x;\nsolve satisfy;", ["line 1", "99999999999999999999"]),
        ("var 1..2: x;\nconstraint int_eq(x,1);", ["line", "solve"]),
        (&nested, ["line 1", "nest"]),
    ] {
        let error = Session::new(text, Options::default()).err().unwrap().to_string();
        assert!(expected.iter().all(|it| error.contains(it)), "{text:.80}\n{error}");
    }
}

#[test]
fn no_part_of_a_file_panics() {
    let without = |cut: usize| format!("{}{}", &PAIR[..cut], &PAIR[cut + 1..]);
    let damaged = (0..PAIR.len()).flat_map(|cut| [PAIR[..cut].to_string(), without(cut)]);
    let read = damaged.filter(|it| Session::new(it, Options::default()).is_ok());
    assert!(read.map(|text| first(&text)).filter(|it| it.contains("x = ")).count() > 10);
}
